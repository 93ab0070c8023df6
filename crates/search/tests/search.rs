#![allow(clippy::unwrap_used)]

use std::{fs, path::Path, sync::atomic::AtomicBool};

use hashline_core::{Document, Hit};
use hashline_search::{Pattern, Rules, walk};
use tempfile::TempDir;

const TREE: [(&str, &[u8]); 10] = [
    (".git/HEAD", b"needle\n"),
    (".gitignore", b"built/\n*.log\n!keep.log\n"),
    (".hidden", b"needle\n"),
    ("a.js", b"needle\n"),
    ("binary", b"needle\0\n"),
    ("built/b.js", b"needle\n"),
    ("keep.log", b"needle\n"),
    ("skip.log", b"needle\n"),
    ("src/c.ts", b"x\r\nneedle\r\n"),
    ("src/wide.txt", b"\xff\xfen\0e\0e\0d\0l\0e\0\n\0"),
];

fn found(pattern: &str, include: Option<&str>, cancelled: bool) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("tree");
    for (path, bytes) in TREE {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), bytes).unwrap();
    }
    let files =
        walk(&Pattern::new(pattern).unwrap(), (&root, &root), include, &|_, _| None, &AtomicBool::new(cancelled));
    let name = |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
    files.unwrap().iter().map(|file| format!("{}:{}", name(&file.path), file.lines[0].number)).collect()
}

#[test]
fn a_walk_skips_what_ripgrep_skips_and_reads_other_encodings() {
    assert_eq!(found("^needle$", None, false), ["a.js:1", "keep.log:1", "src/c.ts:2", "src/wide.txt:1"]);
}

#[test]
fn include_narrows_the_walk() {
    assert_eq!(found("needle", Some("*.{js,ts}"), false), ["a.js:1", "src/c.ts:2"]);
}

#[test]
fn a_pattern_can_ask_for_a_carriage_return() {
    assert_eq!(found(r"needle\r", None, false), ["src/c.ts:2"]);
}

#[test]
fn a_cancelled_walk_stops() {
    assert_eq!(found("needle", None, true), [""; 0]);
}

#[test]
fn rules_for_a_listed_tree_agree_with_the_walk() {
    let rules = Rules::new(None).unwrap().with(Path::new(""), str::from_utf8(TREE[1].1).unwrap());
    let admitted = |names: &[&'static str], is_folder| -> Vec<&str> {
        names.iter().copied().filter(|name| rules.admits(Path::new(name), is_folder)).collect()
    };
    assert_eq!(admitted(&[".git", "built", "src"], true), ["src"]);
    assert_eq!(admitted(&[".hidden", "a.js", "keep.log", "skip.log"], false), ["a.js", "keep.log"]);
}

#[test]
fn a_hit_gives_its_column_in_characters() {
    let document = Document::new("x\r中文 needle\r".into(), None);
    assert_eq!(Pattern::new("needle").unwrap().hits(&document), [Hit { line: 1, column: 3 }]);
}
