//! Snapshots of all that a model reads, in both languages. `INSTA_UPDATE=always cargo test` rewrites them.

use std::fmt::Write;

use hashline_core::{
    Access, Content, Document, FileState, Findings, GrepRequest, Hit, Input, Prepared, ReadRequest, Settings, Style,
    Toolset, guidance, schemas,
};
use serde_json::{Value, json};

use crate::desk::{Answer, Desk, rows, text_of};

const PYTHON: &str = "import os\n\n\nclass Cart:\n    @cached\n    def total(self):\n        if self.items: log(); go()\n        return 0\n\n\nclass Bill:\n    def total(self): pass\n";

struct Transcript {
    desk: Desk,
    text: String,
}

impl Transcript {
    fn note(&mut self, title: &str, text: &str) {
        let shortened = |line: &str| match line.char_indices().nth(400) {
            Some(_) if line.contains("aaaa") => line.replace(&"a".repeat(50), ""),
            _ => line.into(),
        };
        writeln!(self.text, "# {title}\n{}\n", text.split('\n').map(shortened).collect::<Vec<_>>().join("\n")).unwrap();
    }

    fn answer(&mut self, title: &str, answer: Answer) -> Vec<String> {
        self.note(title, text_of(&answer));
        rows(text_of(&answer)).into_iter().map(|row| row.anchor).collect()
    }

    fn read(&mut self, title: &str, arguments: Value) -> Vec<String> {
        let answer = self.desk.read(arguments);
        self.answer(title, answer)
    }

    fn edit(&mut self, title: &str, path: &str, mut arguments: Value) {
        arguments["file_path"] = path.into();
        let answer = self.desk.edit(arguments);
        self.answer(title, answer);
    }

    fn undo(&mut self, title: &str, arguments: Value) {
        let answer = self.desk.undo(arguments);
        self.answer(title, answer);
    }
}

fn set(anchor: &str, text: &str) -> Value {
    json!({ "anchor": anchor, "new_string": text })
}

fn numbered(count: usize) -> String {
    (1..=count).map(|number| format!("line {number}\n")).collect()
}

fn prompts(log: &mut Transcript) {
    let names = ["hashline_read", "hashline_edit", "hashline_grep", "hashline_undo"].map(|name| Some(name.to_owned()));
    let [read, edit, grep, undo] = names;
    let beside = Toolset { takeover: false, read, edit, grep, undo, host_edit: true, host_write: true };
    for (title, tools, style) in [("in place", Toolset::full(), Style::Word), ("beside, hex", beside, Style::Hex(4))] {
        let mut call = log.desk.call.clone();
        (call.tools, call.settings.style) = (tools, style);
        let (schemas, guidance) = (schemas(&call, &["workspace-write".into()]), guidance(&call));
        for (schema, section) in [
            (schemas.read, guidance.read),
            (schemas.edit, guidance.edit),
            (schemas.grep, guidance.grep),
            (schemas.undo, guidance.undo),
        ] {
            log.note(title, &format!("{}\n{}\n{}", section.unwrap(), schema.description, schema.parameters));
        }
    }
}

fn reads(log: &mut Transcript) {
    log.desk.put("ten", numbered(10));
    log.read("a window", json!({ "file_path": "ten", "offset": 2, "limit": 2 }));
    log.read("the end", json!({ "file_path": "ten", "offset": 10 }));
    log.read("past the end", json!({ "file_path": "ten", "offset": 11 }));
    for (path, bytes) in [
        ("empty", &b""[..]),
        ("windows", b"\xef\xbb\xbf\ta\r\nb"),
        ("mixed", b"a\r\nb\n"),
        ("latin", b"caf\xe9 cr\xe8me\r"),
        ("binary", b"\0"),
    ] {
        log.desk.put(path, bytes);
        log.read(path, json!({ "file_path": path }));
    }
    log.read("missing", json!({ "file_path": "missing" }));
    log.read("an unknown encoding", json!({ "file_path": "ten", "encoding": "klingon" }));
    log.read("a bad offset", json!({ "file_path": "ten", "offset": 0 }));
    let call = log.desk.next_call();
    let request = ReadRequest::parse(r#"{"file_path":"huge"}"#, &call).unwrap();
    let answer = log.desk.session.read(&call, &request, Input::with("huge", Content::TooLarge));
    log.answer("too large", answer);

    log.desk.put("long", format!("{}\nend\n", "a".repeat(2500)));
    let at = log.read("a long line", json!({ "file_path": "long" }));
    log.edit("a line that was cut", "long", set(&at[0], "short"));
    log.read("its next window", json!({ "file_path": "long", "limit": 1, "column": 2001 }));
    log.read("past its end", json!({ "file_path": "long", "limit": 1, "column": 3000 }));
}

fn syntax(log: &mut Transcript) {
    log.desk.put("cart.py", PYTHON);
    let outline = log.read("an outline", json!({ "file_path": "cart.py", "outline": true }));
    log.read("part of an outline", json!({ "file_path": "cart.py", "outline": true, "limit": 1 }));
    log.read("several symbols", json!({ "file_path": "cart.py", "symbol": "total" }));
    log.read("no such symbol", json!({ "file_path": "cart.py", "symbol": "totals" }));
    log.read("no language", json!({ "file_path": "ten", "outline": true }));
    log.edit("replacing an unseen block", "cart.py", json!({ "anchor": outline[1], "block": true, "new_string": "x" }));
    log.read("a symbol", json!({ "file_path": "cart.py", "symbol": "Cart.total", "limit": 3 }));
    log.edit("a block", "cart.py", json!({ "edits": [{ "op": "delete", "anchor": outline[2], "block": true }] }));
    log.desk.call.settings.read_limit = 2;
    let at = log.read("more than a page", json!({ "file_path": "cart.py" }));
    log.desk.call.settings.read_limit = Settings::default().read_limit;
    log.edit("no block", "cart.py", json!({ "anchor": at[1], "block": true, "new_string": "" }));
    log.edit("a syntax error", "cart.py", set(&at[0], "import ("));

    let at = log.desk.open("two.js", "a(); b(\n)\nfunction f() {\n  g(\n}\n");
    log.edit("a shared line", "two.js", json!({ "anchor": at[0], "block": true, "new_string": "" }));
    log.edit("a block in doubt", "two.js", json!({ "anchor": at[2], "block": true, "new_string": "" }));
    log.desk.put("big.js", "a\n".repeat(3 << 20));
    log.read("too large to parse", json!({ "file_path": "big.js", "outline": true }));
}

fn edits(log: &mut Transcript) {
    let at = log.desk.open("f", "one\n\ttwo\nthree\nfour\nfive\n");
    log.edit("a line", "f", set(&at[0], "ONE"));
    log.edit("the same call again", "f", set(&at[0], "ONE"));
    log.edit("slips", "f", set(&at[1], "  two\nthree"));
    log.desk.put("f", format!("new\n{}", log.desk.text("f")));
    let insert = json!({ "insert_after": { "anchor": at[4], "new_string": numbered(20) } });
    log.edit("a dialect, a long run and a moved anchor", "f", json!({ "edits": insert.to_string() }));
    for _ in 0..3 {
        log.edit("no change", "f", set(&at[3], "four"));
    }
    log.edit("a move", "f", json!({ "edits": [{ "op": "move", "anchor": at[3], "to_file": "made", "after": "end" }] }));
    log.undo("its undo", json!({}));
    let answer = log.desk.write("f", "written\n");
    log.answer("a write", answer);
    log.desk.put("f", "theirs\n");
    log.undo("a stale undo", json!({}));
    log.desk.put("f", "written\n");
    log.undo("several steps", json!({ "steps": 2 }));
    log.undo("too many steps", json!({ "steps": 99 }));
    log.undo("no history", json!({ "file_path": "ten" }));

    let at = log.desk.open("g", "a\nb\n");
    let edits = json!([{ "op": "move", "anchor": at[0], "to_file": "h", "after": "end" }]);
    let Ok(Prepared::Writes(plan)) = log.desk.plan(json!({ "file_path": "g", "edits": edits })) else { panic!() };
    log.desk.write_out(&plan, 1);
    log.read("after a crash", json!({ "file_path": "g" }));
    for states in [[FileState::Changed, FileState::Untouched], [FileState::Restored; 2]] {
        let report = log.desk.session.abandon(&log.desk.call, &plan, &states);
        log.note("a failed write", &report);
    }
}

fn refusals(log: &mut Transcript) {
    let at = log.desk.open("r", numbered(9));
    let range = |first: usize, last: usize| format!("{}-{}", at[first], at[last]);
    let item = |op: &str, anchor: &str| json!({ "op": op, "anchor": anchor, "new_text": "x" });
    for (title, arguments) in [
        ("nothing to do", json!({})),
        ("no text", json!({ "anchor": at[0], "new_string": null })),
        ("an unknown op", json!({ "edits": [item("swap", &at[0])] })),
        ("a field of no use", json!({ "anchor": at[0], "new_string": "x", "line": 3 })),
        ("two paths", json!({ "path": "other", "anchor": at[0], "new_string": "x" })),
        ("a range to insert at", json!({ "edits": [item("insert_after", &range(0, 1))] })),
        ("an empty insert", json!({ "edits": [{ "op": "insert_after", "anchor": at[0], "new_text": "" }] })),
        ("no levels", json!({ "edits": [{ "op": "indent", "anchor": at[0], "by": 0 }] })),
        ("past the margin", json!({ "edits": [{ "op": "indent", "anchor": at[0], "by": -1 }] })),
        ("too many items", json!({ "edits": vec![item("set_line", &at[0]); 1001] })),
        ("too much text", set(&at[0], &"x".repeat(9 << 20))),
        ("an unknown anchor", set("1zzz", "x")),
        ("a line number", set("5", "x")),
        ("a misquoted row", set(&format!("{}|other", at[0]), "x")),
        ("several anchors", json!({ "edits": [item("set_line", "2zzz"), item("set_line", "8zzz")] })),
        ("no match", json!({ "old_string": "line 3 and more", "new_string": "x" })),
        ("no match at the anchor", json!({ "anchor": at[0], "old_string": "nine", "new_string": "x" })),
        ("several matches", json!({ "anchor": range(0, 1), "old_string": "line", "new_string": "x" })),
        ("an overlap", json!({ "edits": [item("replace_lines", &range(0, 2)), item("set_line", &at[1])] })),
        ("a move into itself", json!({ "edits": [{ "op": "move", "anchor": range(0, 2), "after": at[1] }] })),
        ("a pasted row", set(&at[0], &format!("{}|line 1", at[0]))),
        ("nothing left", set(&range(0, 8), "")),
    ] {
        log.edit(title, "r", arguments);
    }
    for access in [Access::ReadOnly, Access::Denied] {
        log.desk.access = access;
        log.edit("no access", "r", set(&at[0], "x"));
    }
    log.desk.access = Access::Full;
    log.desk.put("r", numbered(9).replace("line 5", "theirs"));
    log.edit("a stale range", "r", set(&range(3, 5), "x"));
    log.edit("a stale anchor", "r", set(&at[4], "x"));
    log.edit("a stale literal", "r", json!({ "old_string": "line 5", "new_string": "x" }));

    log.desk.put("unread", numbered(9));
    log.edit("an unread file", "unread", json!({ "old_string": "line 1", "new_string": "x" }));
    let [first, last] = [1, 4].map(|offset| {
        let page = log.desk.read(json!({ "file_path": "unread", "offset": offset, "limit": 1 })).unwrap();
        rows(&page.text).remove(0).anchor
    });
    log.edit("an unseen range", "unread", set(&format!("{first}-{last}"), "x"));

    let at = log.desk.open("latin", &b"caf\xe9 cr\xe8me\nb\n"[..]);
    log.edit("a missing character", "latin", set(&at[1], "中"));
    log.desk.access = Access::TextOnly;
    log.edit("bytes on a remote backend", "latin", set(&at[1], "c"));
    log.desk.call.settings.anchors_only = true;
    log.edit("a literal under anchorsOnly", "r", json!({ "old_string": "line 1", "new_string": "x" }));
}

fn searches(log: &mut Transcript) {
    log.desk.put("ten", numbered(10));
    log.desk.put("binary", "\0");
    for (title, paths, total) in
        [("no matches", &[][..], 0), ("matches", &["ten"], 2), ("overflow", &["ten", "binary"], 300)]
    {
        let call = log.desk.next_call();
        let request = GrepRequest::parse(r#"{"pattern":"2|8","context":1}"#, &call).unwrap();
        let mut inputs = paths.iter().map(|path| (log.desk.input(path), 2)).collect::<Vec<_>>().into_iter();
        let findings = Findings { next_file: &mut |_| inputs.next(), total, stored_at: None };
        let find = |_: &Document| [1, 7].map(|line| Hit { line, column: 5 }).into();
        let reply = log.desk.session.grep(&call, &request, findings, &find);
        log.note(title, &reply.text);
    }
    let refusal = GrepRequest::parse(r#"{"pattern":"a","include":"!b"}"#, &log.desk.call).unwrap_err();
    log.note("a bad glob", &refusal.text);
    log.note("a bad pattern", &GrepRequest::rejected("unclosed group".into(), &log.desk.call).text);
}

fn transcript(chinese: bool) -> String {
    let mut log = Transcript { desk: Desk::new(), text: String::new() };
    log.desk.call.settings.chinese = chinese;
    for part in [prompts, reads, syntax, edits, searches, refusals] {
        part(&mut log);
    }
    log.text
}

#[test]
fn english() {
    insta::assert_snapshot!(transcript(false));
}

#[test]
fn chinese() {
    insta::assert_snapshot!(transcript(true));
}
