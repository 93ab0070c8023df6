//! Walks a PowerShell script. Cmdlets are judged here, and other programs as in any shell.

use tree_sitter::Node;

use crate::{
    Effect, Shell,
    inspector::{Inspector, Verdict},
    listed, programs,
    tree::{self, children, source},
    workspace::UNKNOWN,
};

/// Parameters that take no value.
const SWITCHES: &str = "-append -force -recurse -nonewline -noclobber -passthru -whatif -confirm -verbose \
    -asbytestream -notypeinformation -container";

pub fn inspect(inspector: &mut Inspector, text: &str) -> Verdict {
    let text = &format!("{text}\n");
    let tree = tree::parse(tree_sitter_powershell::LANGUAGE.into(), &masked(text))
        .filter(|tree| !tree.root_node().has_error());
    let Some(tree) = tree else { return inspector.flag(Effect::Unknown, text) };
    tree::descendants(tree.root_node()).try_for_each(|node| {
        let part = source(text, node);
        match (node.kind(), &children(node)[..]) {
            ("command", _) => command(inspector, text, node),
            ("redirection", [_, file]) => {
                inspector.flag_paths(Effect::Content, part, [value(inspector, source(text, *file))])
            }
            ("assignment_expression", [name, _, assigned]) => {
                let assigned = value(inspector, source(text, *assigned));
                inspector.assign(&variable_name(source(text, *name).trim().trim_start_matches('$')), assigned);
                Ok(())
            }
            ("invokation_expression", [class, method, arguments]) => {
                let arguments = source(text, *arguments).trim_start_matches('(').trim_end_matches(')');
                let paths = Vec::from_iter(arguments.split(',').take(2).map(|path| value(inspector, path)));
                let method = source(text, *method).to_ascii_lowercase();
                match source(text, *class).to_ascii_lowercase().trim_start_matches('[').trim_start_matches("system.") {
                    "io.file]" | "io.directory]" => file_method(inspector, &method, &paths, part),
                    _ => Ok(()),
                }
            }
            _ => Ok(()),
        }
    })
}

/// The grammar cannot read `1MB`, `./program` or a bare `$env:TEMP\log`. It gets words that it can read, of the same
/// length, and their text is taken from the original.
fn masked(text: &str) -> String {
    let text = text.to_ascii_lowercase().replace("../", "vv/").replace("./", "v/");
    let mut pieces = text.split('$');
    let start = String::from(pieces.next().unwrap_or_default());
    pieces.fold(start, |masked, piece| {
        let (name, rest) = split_name(piece);
        masked + if !name.is_empty() && rest.starts_with(['\\', '/']) { "v" } else { "$" } + piece
    })
}

/// A variable's name, and what follows it.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)).unwrap_or(text.len()))
}

fn file_method(inspector: &Inspector, method: &str, paths: &[String], part: &str) -> Verdict {
    match method {
        "delete" | "move" => inspector.flag_removal(part, paths),
        "copy" => inspector.flag_paths(Effect::Files, part, paths.last()),
        _ if method.starts_with("write")
            || method.starts_with("append")
            || listed("create createtext openwrite", method) =>
        {
            inspector.flag_paths(Effect::Content, part, paths.first())
        }
        _ => Ok(()),
    }
}

/// The words of a command. The grammar splits some into several nodes.
fn words<'t>(text: &'t str, command: Node) -> Vec<&'t str> {
    let elements = command.child_by_field_name("command_elements").map_or_else(Vec::new, children);
    let pieces = command.child_by_field_name("command_name").into_iter().chain(elements);
    let mut words: Vec<std::ops::Range<usize>> = Vec::new();
    for piece in pieces.filter(|piece| !listed("command_argument_sep redirection comment", piece.kind())) {
        match words.last_mut() {
            Some(word) if word.end == piece.start_byte() => word.end = piece.end_byte(),
            _ => words.push(piece.byte_range()),
        }
    }
    words.into_iter().filter_map(|word| text.get(word)).collect()
}

fn command(inspector: &mut Inspector, text: &str, node: Node) -> Verdict {
    let (words, part) = (words(text, node), source(text, node));
    let [program, arguments @ ..] = &words[..] else { return Ok(()) };
    // The grammar takes `>file` with no space for a word.
    let redirected = arguments.iter().filter_map(|word| word.trim_start_matches(['*', '1', '2']).strip_prefix('>'));
    let files = redirected.filter(|file| !file.starts_with('&')).map(|file| file.trim_start_matches('>'));
    inspector.flag_paths(Effect::Content, part, files.map(|file| value(inspector, file)))?;
    let (mut named, mut positional) = (Vec::new(), Vec::new());
    let mut rest = arguments.iter().copied();
    while let Some(word) = rest.next() {
        let name = word.to_ascii_lowercase();
        match name.as_str() {
            "-whatif" => return Ok(()),
            "$true" | "$false" => {}
            // A parameter may be shortened.
            _ if name.starts_with('-')
                && (name == "-rf" || SWITCHES.split(' ').any(|full| full.starts_with(&name))) => {}
            _ if name.starts_with('-') => named.push((name, rest.next().unwrap_or_default())),
            _ => positional.push(word),
        }
    }
    let mut positional = positional.into_iter();
    let mut parameter = |names: &str, default: &str| {
        let is_named = |name: &str| names.split(' ').any(|full| full.starts_with(name));
        let word = named.iter().find(|(name, _)| is_named(name)).map(|(_, word)| *word).or_else(|| positional.next());
        word.map_or_else(|| vec![default.into()], |word| word.split(',').map(|each| value(inspector, each)).collect())
    };
    // With no path, a cmdlet takes its files from the pipeline.
    let paths = parameter("-path -literalpath -filepath", UNKNOWN);
    let destination = parameter("-destination", ".");
    let has = |names| named.iter().any(|(name, _)| listed(names, name));
    let creates_directory = named.iter().any(|(_, word)| word.to_ascii_lowercase().contains("directory"));
    match programs::name_of(program).as_str() {
        "tee-object" | "tee" if has("-variable") => Ok(()),
        "set-content" | "add-content" | "ac" | "clear-content" | "clc" | "out-file" | "tee-object" | "tee"
        | "export-csv" | "export-clixml" => inspector.flag_paths(Effect::Content, part, paths),
        "new-item" | "ni" if creates_directory => Ok(()),
        "new-item" | "ni" => {
            inspector.flag_paths(if has("-value") { Effect::Content } else { Effect::Files }, part, paths)
        }
        "remove-item" | "ri" | "rm" | "rmdir" | "rd" | "del" | "erase" | "rename-item" | "ren" | "rni" => {
            inspector.flag_removal(part, &paths)
        }
        "move-item" | "mi" | "mv" | "move" => {
            inspector.flag_removal(part, &paths).and(inspector.flag_paths(Effect::Files, part, destination))
        }
        "copy-item" | "cpi" | "cp" | "copy" => inspector.flag_paths(Effect::Files, part, destination),
        "invoke-expression" | "iex" => {
            let script = arguments.last().map_or_else(String::new, |script| value(inspector, script));
            if script == UNKNOWN { Ok(()) } else { inspector.script(Shell::PowerShell, &script) }
        }
        name => {
            let words = match name {
                "set-location" | "sl" | "cd" | "chdir" => [vec!["cd".into()], paths].concat(),
                "push-location" => [vec!["pushd".into()], paths].concat(),
                "pop-location" => vec!["popd".into()],
                _ => words.iter().map(|word| value(inspector, word)).collect(),
            };
            programs::inspect(inspector, &Vec::from_iter(words.iter().map(String::as_str)), None)
        }
    }
}

fn variable_name(name: &str) -> String {
    name.to_ascii_uppercase().trim_start_matches("ENV:").into()
}

/// The string that a word gives, as far as its text tells.
fn value(inspector: &Inspector, word: &str) -> String {
    let word = word.trim();
    let within = |open, close| word.strip_prefix(open)?.strip_suffix(close);
    if let Some(literal) = within("'", "'").or(within("@'", "'@")) {
        return literal.replace("''", "'");
    }
    let expression = within("(", ")").unwrap_or(word).to_ascii_lowercase();
    if expression == "$null" {
        return String::new();
    } else if ["new-temporaryfile", "gettempfilename", "join-path $env:temp"]
        .iter()
        .any(|call| expression.contains(call))
    {
        return inspector.temporary_file();
    } else if word.starts_with(['(', '[', '@', '{']) {
        return UNKNOWN.into();
    }
    let text = within("\"", "\"").unwrap_or(word).replace("`\"", "\"");
    let text = text.strip_prefix('~').map_or(text.clone(), |rest| format!("$HOME{rest}"));
    let mut pieces = text.split('$');
    let mut value = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (name, rest) = split_name(piece);
        value += inspector.variable(&variable_name(name));
        value += rest;
    }
    value
}
