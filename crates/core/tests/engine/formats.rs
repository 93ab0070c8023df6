//! A store that a release wrote opens, whole, in every later one.

use std::fs;

use serde_json::json;

use crate::desk::Desk;

const CODE: &str = "def one():\n    return 1\n\n\ndef two():\n    return 2\n";
const GBK: &[u8] = b"// \xc4\xe3\xba\xc3\n";

fn desk() -> Desk {
    Desk::configured(|config| config.clock = || 1_800_000_000)
}

/// Leaves every kind of entry in the store.
fn play() -> Desk {
    let mut desk = desk();
    desk.put("code.py", CODE);
    desk.read(json!({ "file_path": "code.py", "outline": true })).unwrap();
    desk.put("gbk", GBK);
    desk.read(json!({ "file_path": "gbk", "encoding": "gbk" })).unwrap();
    desk.open("long", format!("{}\nend\n", "x".repeat(2500)));
    desk.read(json!({ "file_path": "long", "column": 2001, "limit": 1 })).unwrap();
    desk.open("replaced", "\u{feff}old\r\n");
    desk.write("replaced", "new\n").unwrap();
    let at = desk.open("f", "a\nb\nc\nd\n");
    desk.put("f", "theirs\na\nb\nc\nd\n");
    desk.set("f", &at[0], "A").unwrap();
    let edits = json!([{ "op": "move", "anchor": at[1], "after": at[3] }, { "op": "move", "anchor": at[2], "to_file": "g", "after": "end" }]);
    desk.edit(json!({ "file_path": "f", "edits": edits })).unwrap();
    desk
}

#[test]
#[ignore = "writes the file to check in for a new format"]
fn write_a_store_in_todays_format() {
    let desk = play();
    desk.store.close();
    fs::copy(desk.folder.path().join("store/history.sqlite"), concat!(env!("CARGO_TARGET_TMPDIR"), "/store.sqlite"))
        .unwrap();
}

#[test]
fn format_1_keeps_its_anchors_its_history_and_its_encodings() {
    let mut desk = Desk { files: play().files, ..desk() };
    fs::create_dir(desk.folder.path().join("store")).unwrap();
    fs::write(desk.folder.path().join("store/history.sqlite"), include_bytes!("format-1.sqlite")).unwrap();
    desk.call.message = 100;

    desk.set("f", "2pdf", "B").unwrap();
    assert_eq!(desk.text("f"), "theirs\nA\nd\nB\n");
    desk.undo(json!({ "steps": 4 })).unwrap();
    assert_eq!([desk.text("f"), desk.text("replaced")], ["theirs\na\nb\nc\nd\n", "\u{feff}old\r\n"]);
    assert!(!desk.files.contains_key("g"));
    desk.set("long", "1cin", "short").unwrap();
    desk.edit(json!({ "file_path": "code.py", "anchor": "1ugo", "block": true, "new_string": "" })).unwrap();
    assert!(desk.read(json!({ "file_path": "gbk" })).unwrap().text.contains("你好"));
}
