//! Times the syntax check of one-line edits: `cargo run --release -p hashline-syntax --example edit_cost -- FILE...`
//!
//! Each file is repeated until it has 3,000 and 30,000 lines, so it must stay valid when it follows itself.

use std::{fs, io, sync::Arc, time::Instant};

use hashline_core::{
    Document, between,
    syntax::{Source, Syntax},
};
use hashline_syntax::TreeSitter;

const EDITS: usize = 101;

fn main() -> io::Result<()> {
    for path in std::env::args().skip(1) {
        let text = fs::read_to_string(&path)?;
        for lines in [3_000usize, 30_000] {
            let syntax = TreeSitter::default();
            let mut before = Arc::new(Document::new(text.repeat(lines.div_ceil(text.lines().count())).into(), None));
            let mut times = Vec::new();
            for edit in 0..=EDITS {
                let (len, line) = (before.len(), before.len() * edit / (EDITS + 1));
                let changed = format!("{} \n", before.line(line));
                let bytes = [before.raw(0..line), changed.as_bytes(), before.raw(line + 1..len)].concat();
                let after = Arc::new(Document::new(bytes, None));
                let change = between(&before, &after);
                let start = Instant::now();
                syntax.new_error(Source { path: &path, document: &before }, &change, &after);
                times.push(start.elapsed());
                before = after;
            }
            let first = times.remove(0);
            times.sort();
            println!("{path}, {} lines: first {first:.1?}, then a median of {:.2?}", before.len(), times[EDITS / 2]);
        }
    }
    Ok(())
}
