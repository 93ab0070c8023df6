//! What the store keeps, for how long, and what becomes of one that cannot be used.

use std::{
    fs,
    path::PathBuf,
    sync::atomic::{AtomicI64, Ordering},
};

use hashline_core::{Access, Prepared};
use rusqlite::Connection;
use serde_json::json;

use crate::desk::Desk;

const DAY: i64 = 24 * 60 * 60;

fn place(desk: &Desk, name: &str) -> PathBuf {
    desk.folder.path().join("store").join(name)
}

fn seed_store(desk: &Desk, bytes: &[u8]) {
    fs::create_dir(place(desk, "")).unwrap();
    fs::write(place(desk, "history.sqlite"), bytes).unwrap();
}

fn assert_edits_and_undoes(desk: &mut Desk) {
    let at = desk.open("f", "a\nb\n");
    desk.set("f", &at[0], "A").unwrap();
    desk.restart();
    desk.undo(json!({})).unwrap();
    assert_eq!(desk.text("f"), "a\nb\n");
}

fn stored_bytes(desk: &Desk) -> Vec<u8> {
    let files = fs::read_dir(place(desk, "")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    files.flat_map(|path| fs::read(path).unwrap()).collect()
}

fn holds(desk: &Desk, text: &str) -> bool {
    memchr::memmem::find(&stored_bytes(desk), text.as_bytes()).is_some()
}

#[test]
fn a_corrupt_store_is_set_aside_and_a_new_one_starts() {
    let (mut desk, garbage) = (Desk::new(), b"not a database ".repeat(1000));
    seed_store(&desk, &garbage);
    assert_edits_and_undoes(&mut desk);
    assert_eq!(fs::read(place(&desk, "history.sqlite.corrupt-1")).unwrap(), garbage);
}

#[test]
fn a_store_with_damaged_pages_is_set_aside_too() {
    let mut desk = Desk::new();
    assert_edits_and_undoes(&mut desk);
    desk.restart();
    let mut bytes = fs::read(place(&desk, "history.sqlite")).unwrap();
    bytes[4096..].fill(0x55);
    fs::write(place(&desk, "history.sqlite"), bytes).unwrap();
    assert_edits_and_undoes(&mut desk);
    assert!(place(&desk, "history.sqlite.corrupt-1").exists());
}

#[test]
fn a_store_from_a_newer_release_is_left_untouched() {
    let mut desk = Desk::new();
    seed_store(&desk, b"");
    let path = place(&desk, "history.sqlite");
    Connection::open(&path).unwrap().execute_batch("CREATE TABLE future (x); PRAGMA user_version = 99").unwrap();
    let before = fs::read(&path).unwrap();
    assert_edits_and_undoes(&mut desk);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn nothing_is_written_when_history_cannot_be_saved() {
    let mut desk = Desk::new();
    fs::write(desk.folder.path().join("store"), "a file where the folder belongs").unwrap();
    let at = desk.open("f", "a\nb\n");
    assert_eq!(desk.set("f", &at[0], "A").unwrap_err().code, "HASHLINE_UNDO_UNAVAILABLE");
    fs::remove_file(desk.folder.path().join("store")).unwrap();
    desk.set("f", &at[0], "A").unwrap();
}

#[test]
fn only_removed_text_is_stored_and_none_for_a_denied_edit() {
    let mut desk = Desk::new();
    let at = desk.open("f", "kept secret\nremoved secret\ndenied secret\n");
    desk.set("f", &at[1], "new secret").unwrap();
    desk.access = Access::Denied;
    assert_eq!(desk.set("f", &at[2], "x").unwrap_err().code, "FS_SANDBOX_DENIED");
    assert!(holds(&desk, "removed secret"));
    for text in ["kept secret", "new secret", "denied secret"] {
        assert!(!holds(&desk, text), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn the_store_is_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let mut desk = Desk::new();
    assert_edits_and_undoes(&mut desk);
    let paths = fs::read_dir(place(&desk, "")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.chain([place(&desk, "")]) {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn history_expires_after_its_days_and_its_text_goes() {
    static NOW: AtomicI64 = AtomicI64::new(1000 * DAY);
    let mut desk = Desk::configured(|config| config.clock = || NOW.load(Ordering::Relaxed));
    let at = desk.open("f", "old secret\nb\n");
    desk.set("f", &at[0], "A").unwrap();
    NOW.fetch_add(6 * DAY, Ordering::Relaxed);
    desk.set("f", &at[1], "B").unwrap();
    NOW.fetch_add(2 * DAY, Ordering::Relaxed);
    assert_eq!(desk.undo(json!({ "steps": 2 })).unwrap_err().code, "HASHLINE_UNDO_UNAVAILABLE");
    desk.undo(json!({})).unwrap();
    assert_eq!(desk.text("f"), "A\nb\n");
    desk.restart();
    assert!(!holds(&desk, "old secret"));
}

#[test]
fn the_size_cap_drops_the_oldest_calls_and_keeps_the_newest() {
    const CAP: usize = 1 << 20;
    let mut desk = Desk::configured(|config| config.max_bytes = CAP as u64);
    let version = |number: usize| format!("{number:04} ").repeat(10_000);
    for number in 0..100 {
        desk.write("f", &version(number)).unwrap();
    }
    desk.restart();
    assert!(stored_bytes(&desk).len() < CAP + CAP / 4, "{}", stored_bytes(&desk).len());
    desk.undo(json!({ "steps": 10 })).unwrap();
    assert_eq!(desk.text("f"), version(89));
    assert!(desk.undo(json!({ "steps": 50 })).is_err());
}

#[test]
fn a_call_that_died_after_any_of_its_writes_is_reported_and_undone() {
    for written in 0..=3 {
        let mut desk = Desk::new();
        let at = desk.open("a", "stays\nmoves\n");
        let other = desk.open("b", "x\ny\n");
        let original = desk.files.clone();
        let edits = json!([
            { "file_path": "a", "op": "move", "anchor": at[1], "after": "end", "to_file": "new" },
            { "file_path": "b", "op": "set_line", "anchor": other[0], "new_text": "X" },
        ]);
        let Ok(Prepared::Writes(plan)) = desk.plan(json!({ "edits": edits })) else { panic!("no plan") };
        desk.write_out(&plan, written);
        assert!(desk.files.values().any(|bytes| bytes.ends_with(b"moves\n")), "text lost after {written}");
        desk.restart();
        assert!(desk.read(json!({ "file_path": "b" })).unwrap().text.contains("interrupted"));
        desk.undo(json!({ "file_path": "b" })).unwrap();
        assert_eq!(desk.files, original, "after {written} writes");
    }
}
