//! Files with errors, in odd formats, or past a limit.

#![allow(clippy::unwrap_used)]

mod support;

use hashline_core::syntax::{Obstacle, Syntax};
use hashline_syntax::MAX_BYTES;
use support::file;

const FUNCTIONS: &str = "function a() {\n  one()\n}\n\nfunction b() {\n  two()\n}\n\nfunction c() {\n  three()\n}\n";

#[test]
fn an_old_error_stays_silent_wherever_it_moves() {
    let mut js = file("f.js", FUNCTIONS.replace("two()", "two(= 1)"));
    assert_eq!(js.edit("  one()\n", "  one()\n  more()\n"), None);
    assert_eq!(js.edit("two(= 1)", "second(= 2)"), None);
    assert_eq!(js.edit("  three()\n", "  three()\n}\n"), Some(13));
}

#[test]
fn an_error_is_reported_once_and_its_repair_is_silent() {
    let mut js = file("f.js", FUNCTIONS);
    assert!(js.edit("  one()\n}\n", "  one()\n").is_some());
    assert_eq!(js.edit("three()", "third()"), None);
    assert_eq!(js.edit("  one()\n", "  one()\n}\n"), None);
}

#[test]
fn wrong_indentation_is_an_error_in_python() {
    let text = "def a():\n    if x:\n        one()\n    two()\n\ndef b():\n    three()\n";
    assert!(file("f.py", text).edit("        one()\n", "").is_some());
    assert_eq!(file("f.py", text).edit("    three()\n", "    three()\n      four()\n"), Some(8));
    assert!(file("f.py", text).edit("    three()", "three()").is_some());
    assert_eq!(file("f.py", text).edit("    two()\n", "    two(); more(\n  1)\n  # note\n"), None);
}

#[test]
fn an_edit_that_is_valid_alone_can_still_break_its_neighbour() {
    // Only in a larger file is an excerpt tried first.
    for padding in [String::new(), "\nz = 0;\n".repeat(200)] {
        let mut python = file("f.py", format!("x = 1\nif x:\n    a()\nelse:\n    b()\n{padding}"));
        assert!(python.edit("if x:\n    a()\n", "").is_some());
        let mut unindented = file("f.cpp", format!("namespace a {{\n\nint b;\n\nint c;\n}}\n\nint d;\n{padding}"));
        assert!(unindented.edit("}\n", "").is_some());
        let mut js = file("f.js", format!("{FUNCTIONS}{padding}"));
        assert_eq!(js.edit("two()", "second()"), None);
        assert!(js.edit("three()", "three(").is_some());
    }
}

#[test]
fn a_macro_that_the_grammar_cannot_read_is_no_error() {
    assert_eq!(file("f.c", "int a(void);\n").edit("int a(void)", "API int CALL a(void) NONNULL(1, 2) OF((x))"), None);
}

#[test]
fn a_block_is_refused_where_an_error_leaves_its_end_in_doubt() {
    let in_doubt = |text: String, line| matches!(file("f.js", text).block(line), Err(Obstacle::InDoubt(_)));
    assert!(in_doubt(FUNCTIONS.replace("two()", "two(= 1)"), "function b"));
    assert!(in_doubt(FUNCTIONS.replace("  one()\n", "  one()\n  }\n  more()\n"), "function a"));
    assert!(in_doubt(FUNCTIONS.replace("  one()\n", "  if (x) {\n    one()\n"), "if (x)"));
    let elsewhere = file("f.js", FUNCTIONS.replace("three()", "three(= 1)"));
    assert_eq!(elsewhere.block("function a").unwrap(), "function a() {\n  one()\n}\n");
}

#[test]
fn endings_and_encodings_make_no_difference() {
    let formats: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let text = FUNCTIONS.replace("one", "总计");
    for format in formats {
        let mut js = file("f.js", format(&text));
        assert_eq!(js.outline(), ["a@1 1-3", "b@5 5-7", "c@9 9-11"]);
        assert_eq!(js.write(format(&text.replace("two()", "é()\n  b()"))), None);
        assert_eq!(js.outline(), ["a@1 1-3", "b@5 5-8", "c@10 10-12"]);
        assert_eq!(js.write(format(&text.replace("three()", "three())"))), Some(10));
    }
}

#[test]
fn a_kept_tree_follows_edits_and_outside_changes() {
    let mut js = file("f.js", FUNCTIONS);
    js.syntax.warm(js.source());
    let both_ends = FUNCTIONS.replace("function a", "let x\n\nfunction first").replace("  three()\n", "");
    assert_eq!(js.write(both_ends.into()), None);
    assert_eq!(js.outline(), ["first@3 3-5", "b@7 7-9", "c@11 11-12"]);
    js.document = file("f.js", FUNCTIONS.replace("function b", "function other")).document;
    assert_eq!(js.outline(), ["a@1 1-3", "other@5 5-7", "c@9 9-11"]);
    assert_eq!(js.write(Vec::new()), None);
    assert!(js.outline().is_empty());
}

#[test]
fn other_languages_and_large_files_are_declined() {
    let mut unknown = file("notes.txt", "{\n");
    assert!(!unknown.syntax.knows(unknown.source()));
    assert_eq!(unknown.block("{"), Err(Obstacle::UnknownLanguage));
    assert_eq!(unknown.edit("{", "{{"), None);
    let large = file("f.json", "1\n".repeat(MAX_BYTES / 2 + 1));
    assert!(!large.syntax.knows(large.source()));
    assert_eq!(large.block("1"), Err(Obstacle::TooLarge(MAX_BYTES)));
}

#[test]
fn text_that_takes_too_much_work_is_declined() {
    let unclosed_comments = file("f.js", "a /* b\n".repeat(20_000));
    assert_eq!(unclosed_comments.block("a"), Err(Obstacle::TooLarge(MAX_BYTES)));
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let depth = 20_000;
    let mut json = file("f.json", format!("{{\"a\":\n{}1\n{}}}\n", "[\n".repeat(depth), "]\n".repeat(depth)));
    assert_eq!(json.outline().len(), 1);
    assert_eq!(json.block("1").unwrap(), "1\n");
    assert!(json.edit("1\n", "1 2\n").is_some());
}
