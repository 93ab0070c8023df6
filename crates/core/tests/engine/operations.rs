//! Batches of every operation over two files, against a model that is a list of lines.

use std::ops::Range;

use encoding_rs::GBK;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::desk::Desk;

const PATHS: [&str; 2] = ["one", "two"];
const TEXTS: [&str; 7] = ["a", "}", "\t}", "", "\tx = 1", "\t\t中文", "a|b"];

#[derive(Clone, Copy, Debug)]
enum Saved {
    Utf8,
    Utf8WithBom,
    Utf16,
    Gbk,
}

#[derive(Clone, Debug)]
struct Line {
    text: String,
    ending: &'static str,
}

#[derive(Clone, Debug)]
struct File {
    lines: Vec<Line>,
    saved: Saved,
    final_newline: bool,
}

impl File {
    fn bytes(&self) -> Vec<u8> {
        let mut text: String = self.lines.iter().flat_map(|line| [&line.text, line.ending]).collect();
        // A blank line is nothing but its ending.
        if let Some(last) = self.lines.last().filter(|last| !self.final_newline && !last.text.is_empty()) {
            text.truncate(text.len() - last.ending.len());
        }
        match self.saved {
            Saved::Utf8 => text.into(),
            Saved::Utf8WithBom => format!("\u{feff}{text}").into(),
            Saved::Utf16 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Saved::Gbk => GBK.encode(&text).0.into(),
        }
    }
}

#[derive(Clone, Debug)]
enum Op {
    Keep,
    Replace(Vec<&'static str>),
    Delete,
    InsertAfter(Vec<&'static str>),
    InsertBefore(Vec<&'static str>),
    Within,
    Wrap,
    /// To after or before the first line of a file, which no other operation touches.
    Transfer {
        keeps_source: bool,
        file: usize,
        after: bool,
    },
}

fn op() -> impl Strategy<Value = Op> {
    let texts = || vec(select(&TEXTS), 1..4).prop_map(|texts| [texts, vec!["new"]].concat());
    prop_oneof![
        3 => Just(Op::Keep),
        1 => texts().prop_map(Op::Replace),
        1 => Just(Op::Delete),
        1 => texts().prop_map(Op::InsertAfter),
        1 => texts().prop_map(Op::InsertBefore),
        1 => Just(Op::Within),
        1 => Just(Op::Wrap),
        2 => (any::<bool>(), 0..2usize, any::<bool>())
            .prop_map(|(keeps_source, file, after)| Op::Transfer { keeps_source, file, after }),
    ]
}

/// A file, cut into runs of lines that each get one operation.
type Case = (File, Vec<(Range<usize>, Op)>);

fn case() -> impl Strategy<Value = Case> {
    let endings = select(&[["\n", "\n"], ["\r\n", "\r\n"], ["\r", "\r"], ["\n", "\r\n"]]);
    let saved = select(&[Saved::Utf8, Saved::Utf8WithBom, Saved::Utf16, Saved::Gbk]);
    let runs = vec((vec((select(&TEXTS), 0..2usize), 1..4), op()), 1..8);
    (endings, saved, any::<bool>(), runs).prop_map(|(endings, saved, final_newline, runs)| {
        let mut lines = vec![Line { text: "\tfirst".into(), ending: endings[0] }];
        let mut ops = Vec::new();
        for (run, op) in runs {
            ops.push((lines.len()..lines.len() + run.len(), op));
            lines.extend(run.into_iter().map(|(text, pick)| Line { text: text.into(), ending: endings[pick] }));
        }
        let last = lines.len() - 1;
        let final_newline = final_newline || lines[last].text.is_empty();
        if !final_newline {
            // The ending that it would get, should it stop being last.
            lines[last].ending = lines[last - 1].ending;
        }
        (File { lines, saved, final_newline }, ops)
    })
}

/// The batch for `cases`, and the files that it should leave.
fn model(cases: &[Case], anchors: &[Vec<String>]) -> (Vec<Value>, Vec<File>) {
    let mut items = Vec::new();
    let mut bodies = [Vec::new(), Vec::new()];
    let mut arrivals = [[Vec::new(), Vec::new()], [Vec::new(), Vec::new()]];
    // Items for the head of a file go first, so that inserts at one place have a known order.
    let mut transfers = Vec::new();
    for (index, (File { lines, .. }, ops)) in cases.iter().enumerate() {
        for (run, op) in ops {
            let (old, body) = (&lines[run.clone()], &mut bodies[index]);
            let (first, last) = (&anchors[index][run.start], &anchors[index][run.end - 1]);
            let range = format!("{first}-{last}");
            let typed = |texts: &[&str], ending: &dyn Fn(usize) -> &'static str| -> Vec<Line> {
                texts.iter().zip(0..).map(|(text, at)| Line { text: (*text).into(), ending: ending(at) }).collect()
            };
            let (top, bottom) = (old[0].ending, old[old.len() - 1].ending);
            let mut add = |mut item: Value| {
                item["file_path"] = PATHS[index].into();
                if item.get("to_file").is_some() { transfers.push(item) } else { items.push(item) }
            };
            match op {
                Op::Keep => body.extend_from_slice(old),
                Op::Replace(texts) => {
                    add(json!({ "op": "replace_lines", "anchor": range, "new_text": texts.join("\n") }));
                    body.extend(typed(texts, &|at| old[at.min(old.len() - 1)].ending));
                }
                Op::Delete => add(json!({ "op": "delete", "anchor": range })),
                Op::InsertAfter(texts) => {
                    add(json!({ "op": "insert_after", "anchor": last, "new_text": texts.join("\n") }));
                    body.extend([old, &typed(texts, &|_| bottom)].concat());
                }
                Op::InsertBefore(texts) => {
                    add(json!({ "op": "insert_before", "anchor": first, "new_text": texts.join("\n") }));
                    body.extend([&typed(texts, &|_| top), old].concat());
                }
                Op::Within => {
                    if old.iter().any(|line| line.text.contains('a')) {
                        let (from, to) = ("a", "文a文");
                        add(
                            json!({ "op": "replace_within", "anchor": range, "old_text": from, "new_text": to, "replace_all": true }),
                        );
                    }
                    body.extend(old.iter().map(|line| Line { text: line.text.replace('a', "文a文"), ..*line }));
                }
                Op::Wrap => {
                    add(json!({ "op": "insert_before", "anchor": first, "new_text": "try {" }));
                    add(json!({ "op": "indent", "anchor": range, "by": 2 }));
                    add(json!({ "op": "insert_after", "anchor": last, "new_text": "}" }));
                    let indent = |text: &str| if text.is_empty() { String::new() } else { format!("\t\t{text}") };
                    body.extend(typed(&["try {"], &|_| top));
                    body.extend(old.iter().map(|line| Line { text: indent(&line.text), ..*line }));
                    body.extend(typed(&["}"], &|_| bottom));
                }
                Op::Transfer { keeps_source, file, after } => {
                    let (name, side) =
                        (if *keeps_source { "copy" } else { "move" }, if *after { "after" } else { "before" });
                    add(json!({ "op": name, "anchor": range, side: anchors[*file][0], "to_file": PATHS[*file] }));
                    let ending = cases[*file].0.lines[0].ending;
                    arrivals[*file][usize::from(*after)].extend(old.iter().map(|line| Line { ending, ..line.clone() }));
                    body.extend(old.iter().filter(|_| *keeps_source).cloned());
                }
            }
        }
    }
    let expected = cases.iter().zip(arrivals).zip(bodies).map(|(((file, _), [above, below]), body)| File {
        lines: [above, vec![file.lines[0].clone()], below, body].concat(),
        ..*file
    });
    ([transfers, items].concat(), expected.collect())
}

#[test]
fn deleting_an_open_last_line_after_a_change_within_leaves_the_file_open() {
    let mut desk = Desk::new();
    let at = desk.open("f", "a\nb");
    let within = json!({ "op": "replace_within", "anchor": at[0], "old_text": "a", "new_text": "A" });
    desk.edit(json!({ "file_path": "f", "edits": [within, { "op": "delete", "anchor": at[1] }] })).unwrap();
    assert_eq!(desk.text("f"), "A");
}

#[test]
fn undo_brings_back_cr_lines_after_the_last_ending_went() {
    let mut desk = Desk::new();
    let at = desk.open("f", "a\rb");
    desk.set("f", &at[1], "").unwrap();
    desk.restart();
    desk.undo(json!({})).unwrap();
    desk.set("f", &at[1], "B").unwrap();
    assert_eq!(desk.text("f"), "a\rB");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_batch_gives_the_models_bytes_and_undo_gives_the_old_ones(cases in vec(case(), 2), restarts: bool) {
        let mut desk = Desk::new();
        let mut anchors = Vec::new();
        for (path, (file, _)) in PATHS.iter().zip(&cases) {
            desk.put(path, file.bytes());
            // A few characters are too little to guess from.
            let encoding = matches!(file.saved, Saved::Gbk).then_some("gbk");
            let page = desk.read(json!({ "file_path": path, "encoding": encoding })).unwrap();
            anchors.push(crate::desk::rows(&page.text).into_iter().map(|row| row.anchor).collect());
        }
        let (items, expected) = model(&cases, &anchors);
        prop_assume!(!items.is_empty());
        let original = desk.files.clone();

        desk.edit(json!({ "edits": items })).map_err(|refusal| TestCaseError::fail(refusal.text))?;
        for (path, file) in PATHS.iter().zip(&expected) {
            prop_assert_eq!(desk.files[*path].escape_ascii().to_string(), file.bytes().escape_ascii().to_string());
        }
        prop_assume!(desk.files != original);
        let edited = desk.files.clone();

        if restarts {
            desk.restart();
        }
        desk.undo(json!({})).map_err(|refusal| TestCaseError::fail(refusal.text))?;
        prop_assert_eq!(&desk.files, &original);
        // The old anchors work again.
        desk.edit(json!({ "edits": items })).map_err(|refusal| TestCaseError::fail(refusal.text))?;
        prop_assert_eq!(&desk.files, &edited);
    }
}
