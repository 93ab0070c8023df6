//! A document holds any bytes, and a change between two of them inverts.

use hashline_core::Document;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::json;

use crate::desk::Desk;

/// Few distinct pieces, so that lines repeat and endings, BOMs and broken characters all turn up.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: [&[u8]; 11] =
        [b"a", b"b", b" ", b"\n", b"\n", b"a\n", b"\r\n", b"\r", b"\xe4\xb8\xad", b"\xd6", &[b'x'; 70]];
    const STARTS: [&[u8]; 5] = [b"", b"", b"", b"\xef\xbb\xbf", b"\xff\xfe"];
    (select(&STARTS), vec(select(&PIECES), 0..40)).prop_map(|(start, pieces)| [start, &pieces.concat()].concat())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_lines_are_all_the_bytes_after_the_bom(bytes in bytes()) {
        let document = Document::new(bytes.clone(), None);
        let lines: Vec<u8> = (0..document.len()).flat_map(|line| document.raw(line..line + 1).to_vec()).collect();
        prop_assert!(bytes.ends_with(&lines));
        prop_assert!([&b""[..], b"\xef\xbb\xbf", b"\xff\xfe"].contains(&&bytes[..bytes.len() - lines.len()]));
    }

    #[test]
    fn undo_after_any_write_brings_back_every_byte(old in bytes(), new in bytes()) {
        let mut desk = Desk::new();
        desk.put("f", old.clone());
        desk.write("f", &String::from_utf8_lossy(&new)).unwrap();
        desk.undo(json!({})).unwrap();
        prop_assert_eq!(&desk.files["f"], &old);
    }
}
