//! Splits a program's arguments into options and operands, in the manner of `getopt`.

use crate::listed;

#[derive(Default)]
pub struct Arguments<'w> {
    options: Vec<(String, &'w str)>,
    pub operands: Vec<&'w str>,
}

impl<'w> Arguments<'w> {
    /// `valued` lists the options that take a value. Options may follow operands.
    pub fn parse(words: &[&'w str], valued: &str) -> Self {
        Self::split(words, valued, true)
    }

    /// Everything from the first operand on is an operand, as for a program that runs another.
    pub fn leading(words: &[&'w str], valued: &str) -> Self {
        Self::split(words, valued, false)
    }

    fn split(words: &[&'w str], valued: &str, interleaved: bool) -> Self {
        let mut parsed = Self::default();
        let mut words = words.iter().copied();
        while let Some(word) = words.next() {
            if word == "--" {
                break;
            } else if word.starts_with("--") {
                let (name, value) = match word.split_once('=') {
                    Some(pair) => pair,
                    None if listed(valued, word) => (word, words.next().unwrap_or_default()),
                    None => (word, ""),
                };
                parsed.options.push((name.into(), value));
            } else if let Some(letters) = word.strip_prefix('-').filter(|letters| !letters.is_empty()) {
                for (at, letter) in letters.char_indices() {
                    let name = format!("-{letter}");
                    if listed(valued, &name) {
                        let attached = Some(&letters[at + letter.len_utf8()..]).filter(|rest| !rest.is_empty());
                        parsed.options.push((name, attached.or_else(|| words.next()).unwrap_or_default()));
                        break;
                    }
                    parsed.options.push((name, ""));
                }
            } else {
                parsed.operands.push(word);
                if !interleaved {
                    break;
                }
            }
        }
        parsed.operands.extend(words);
        parsed
    }

    pub fn values(&self, names: &str) -> impl Iterator<Item = &'w str> {
        self.options.iter().filter(move |(name, _)| listed(names, name)).map(|&(_, value)| value)
    }

    pub fn value(&self, names: &str) -> Option<&'w str> {
        self.values(names).last()
    }

    pub fn has(&self, names: &str) -> bool {
        self.value(names).is_some()
    }

    /// The operands after the first `count`.
    pub fn after(&self, count: usize) -> &[&'w str] {
        self.operands.get(count..).unwrap_or_default()
    }
}
