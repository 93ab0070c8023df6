//! No anchor ever resolves to another line. The model gives each line a serial number that the engine cannot see.

use std::collections::BTreeMap;

use hashline_core::{FileState, Prepared, Style};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde_json::json;

use crate::desk::{Answer, Desk, rows, text_of};

const TEXTS: [&str; 6] = ["}", "  }", "", "return", "a", "b"];
const MARK: &str = "probe";

#[derive(Clone, Debug)]
enum Step {
    Read(Index, usize),
    /// Another program adds lines that may be twins of those around them.
    Adds(Vec<(Index, Vec<&'static str>)>),
    /// Another program removes lines, and may put lines of its own in their place.
    Rewrites(Vec<(Index, usize, usize)>),
    Replace(Index, Vec<&'static str>),
    Move(Index, Index),
    EditAndUndo(Index),
    Restart,
    Rest,
}

fn step() -> impl Strategy<Value = Step> {
    let texts = || vec(select(&TEXTS), 1..4);
    prop_oneof![
        (any::<Index>(), 1..20usize).prop_map(|(start, limit)| Step::Read(start, limit)),
        vec((any::<Index>(), texts()), 1..4).prop_map(Step::Adds),
        vec((any::<Index>(), 1..4usize, 0..3usize), 1..4).prop_map(Step::Rewrites),
        (any::<Index>(), texts()).prop_map(|(line, texts)| Step::Replace(line, texts)),
        (any::<Index>(), any::<Index>()).prop_map(|(line, to)| Step::Move(line, to)),
        any::<Index>().prop_map(Step::EditAndUndo),
        Just(Step::Restart),
        Just(Step::Rest),
    ]
}

struct World {
    desk: Desk,
    lines: Vec<(usize, String)>,
    serials: usize,
    /// Every anchor that was ever shown, with the serial of its line.
    shown: BTreeMap<String, usize>,
}

impl World {
    fn new_lines(&mut self, texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<(usize, String)> {
        let numbered = |text| {
            self.serials += 1;
            (self.serials, Into::<String>::into(text))
        };
        texts.into_iter().map(numbered).collect()
    }

    fn text(&self) -> String {
        self.lines.iter().flat_map(|(_, text)| [text, "\n"]).collect()
    }

    fn note(&mut self, answer: &Answer) {
        for row in rows(text_of(answer)) {
            let serial = self.lines[row.line].0;
            assert_eq!(
                *self.shown.entry(row.anchor.clone()).or_insert(serial),
                serial,
                "{} went to two lines",
                row.anchor
            );
        }
    }

    fn read(&mut self, start: usize, limit: usize) -> String {
        let answer = self.desk.read(json!({ "file_path": "f", "offset": start + 1, "limit": limit }));
        self.note(&answer);
        rows(text_of(&answer)).remove(0).anchor
    }

    /// Each outside change is seen before the next. Two that cancel out would leave no trace in the file.
    fn save(&mut self) {
        self.desk.put("f", self.text());
        self.read(0, 1);
    }

    fn take(&mut self, step: Step) {
        let len = self.lines.len();
        match step {
            Step::Read(start, limit) => _ = self.read(start.index(len), limit),
            Step::Adds(runs) => {
                for (at, texts) in runs {
                    let (at, new) = (at.index(len + 1), self.new_lines(texts));
                    self.lines.splice(at..at, new);
                }
                self.save();
            }
            Step::Rewrites(runs) => {
                for (at, removed, added) in runs {
                    let (at, serial) = (at.index(self.lines.len()), self.serials);
                    let added = added.max(usize::from(removed >= self.lines.len()));
                    let new = self.new_lines((0..added).map(|offset| format!("theirs {}", serial + offset)));
                    self.lines.splice(at..self.lines.len().min(at + removed), new);
                }
                self.save();
            }
            Step::Replace(line, mut texts) => {
                let line = line.index(len);
                texts.push("own");
                if texts == [self.lines[line].1.as_str()] {
                    return;
                }
                let anchor = self.read(line, 1);
                let answer = self.desk.set("f", &anchor, &texts.join("\n"));
                let new = self.new_lines(texts);
                self.lines.splice(line..=line, new);
                self.note(&answer);
            }
            Step::Move(line, to) => {
                let (line, to) = (line.index(len), to.index(len));
                let (anchor, after, before) = (self.read(line, 1), self.read(to, 1), self.lines.clone());
                let answer =
                    self.desk.edit(json!({ "file_path": "f", "op": "move", "anchor": anchor, "after": after }));
                let moved = self.lines.remove(line);
                self.lines.insert(if to < line { to + 1 } else { to }, moved);
                // A move past nothing but twins changes no byte.
                if before.iter().map(|line| &line.1).eq(self.lines.iter().map(|line| &line.1)) {
                    self.lines = before;
                }
                self.note(&answer);
            }
            Step::EditAndUndo(line) => {
                let anchor = self.read(line.index(len), 1);
                self.desk.set("f", &anchor, "soon\nundone").unwrap();
                let answer = self.desk.undo(json!({}));
                self.note(&answer);
            }
            Step::Restart => self.desk.restart(),
            Step::Rest => self.desk.session.rest(),
        }
        assert_eq!(self.desk.text("f"), self.text());
    }

    /// The line that an edit with this anchor would replace.
    fn probe(&mut self, anchor: &str) -> Option<usize> {
        let prepared = self.desk.plan(json!({ "file_path": "f", "anchor": anchor, "new_string": MARK })).ok()?;
        let Prepared::Writes(plan) = prepared else { panic!("the probe changed nothing") };
        self.desk.session.abandon(&self.desk.call, &plan, &[FileState::Untouched]);
        str::from_utf8(plan.writes[0].after()?.bytes()).unwrap().lines().position(|line| line == MARK)
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_anchor_reaches_its_own_line_or_none(
        texts in vec(select(&TEXTS), 1..30),
        steps in vec(step(), 1..12),
        style in select(&[Style::Word, Style::Hex(2)]),
    ) {
        let mut world = World { desk: Desk::new(), lines: Vec::new(), serials: 0, shown: BTreeMap::new() };
        world.desk.call.settings.style = style;
        world.lines = world.new_lines(texts);
        world.save();
        world.read(0, 100);
        let only_own_changes = !steps.iter().any(|step| matches!(step, Step::Adds(_) | Step::Rewrites(_)));
        steps.into_iter().for_each(|step| world.take(step));
        for (anchor, serial) in world.shown.clone() {
            let (reached, own) = (world.probe(&anchor), world.lines.iter().position(|line| line.0 == serial));
            prop_assert!(reached == own || (reached.is_none() && !only_own_changes), "{anchor}: {reached:?}, not {own:?}");
        }
    }
}
