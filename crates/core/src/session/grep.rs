//! The `grep` tool's result. The caller finds the files; rows come from matching again in the bytes that are
//! recorded, so a file that changed in between cannot give a wrong row.

use serde_json::{Value, json};

use super::{Session, records::Tolerance};
use crate::{
    anchor::Anchor,
    call::{Call, Reply},
    conversation::Viewer,
    document::Document,
    file::{Input, OpenFile},
    limits::{MAX_GREP_MATCHES, MAX_RESULT_BYTES},
    page::{Focus, Page, Rows, merged, widened},
    request::GrepRequest,
    wording::Voice,
};

/// Room for the count that goes in front of the rows.
const HEADING_BYTES: usize = 100;
/// The search card shows this much of a line.
const CARD_LINE_CHARS: usize = 240;

/// The text of a larger file is let go at once, so that a search holds one of them at a time.
const KEPT_FILE_BYTES: usize = 256 << 10;

/// A matching line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub line: usize,
    /// The character at which its first match starts.
    pub column: usize,
}

pub struct Findings<'a> {
    /// Loads the next file with matches, and gives how many matching lines the search found in it.
    pub next_file: &'a mut dyn FnMut(&Session) -> Option<(Input, usize)>,
    /// The matching lines in all files.
    pub total: usize,
    /// The host's words on where it stored the whole list.
    pub stored_at: Option<String>,
}

impl Session {
    pub fn grep(
        &mut self,
        call: &Call,
        request: &GrepRequest,
        findings: Findings,
        find: &dyn Fn(&Document) -> Vec<Hit>,
    ) -> Reply {
        let voice = Voice::of(call);
        let conversation = std::mem::take(&mut self.conversation);
        let mut page = Page::within(Viewer { call, conversation: &conversation }, MAX_RESULT_BYTES - HEADING_BYTES);
        let (mut total, mut shown) = (findings.total, 0);
        let (mut files, mut cards) = (Vec::<OpenFile>::new(), Vec::new());
        while shown < MAX_GREP_MATCHES
            && !page.is_full()
            && let Some((input, expected)) = (findings.next_file)(self)
        {
            let path = input.path.clone();
            let index = files.iter().position(|file| file.key == input.key).or_else(|| {
                files.push(self.records.open(input, Tolerance::default(), call).ok()?);
                Some(files.len() - 1)
            });
            let Some(file) = index.map(|index| &mut files[index]) else {
                shown += expected.min(MAX_GREP_MATCHES - shown);
                page.line(&format!("\n{}", voice.not_shown(&path, expected)));
                continue;
            };
            let mut hits = find(&file.document);
            total = total + hits.len() - expected;
            hits.truncate(MAX_GREP_MATCHES - shown);
            if !hits.is_empty() {
                page.line("");
                self.interruptions(call, [&*file], false).notes.iter().for_each(|note| page.line(note));
                page.line(&path);
                let matches = show_hits(&mut page, file, &hits, request.context);
                shown += matches.len();
                cards.extend((!matches.is_empty()).then(|| json!({ "path": path, "matches": matches })));
            }
            if file.document.bytes().len() > KEPT_FILE_BYTES {
                file.record.drop_text();
                file.document = Document::new(Vec::new(), None).into();
            }
        }
        if shown < total {
            page.closing(&format!("\n{}", voice.grep_overflow(findings.stored_at.as_deref())));
        }
        let text = format!("{}\n{}", voice.grep_heading(shown, total), page.finish()).trim_end_matches('\n').to_owned();
        self.conversation = conversation;
        self.close(call, files);
        Reply { text, card: json!({ "shape": "matches", "files": cards, "truncated": shown < total, "total": total }) }
    }
}

/// Returns the card's entry for each hit that fitted.
fn show_hits(page: &mut Page, file: &mut OpenFile, hits: &[Hit], context: usize) -> Vec<Value> {
    let spot = |line| hits.binary_search_by_key(&line, |hit| hit.line).map_or(0, |index| hits[index].column);
    let mut reached = 0;
    for (index, lines) in
        merged(hits.iter().map(|hit| widened(hit.line..hit.line + 1, context)).collect()).into_iter().enumerate()
    {
        if index > 0 && context > 0 {
            page.line("…");
        }
        let end = page.rows(file, lines.clone(), Rows { focus: Focus::Around(&spot), ..Rows::default() });
        reached = if end > lines.start { end } else { reached };
    }
    let entry = |hit: &Hit| {
        let number = hit.line as u32 + 1;
        let anchor = file.record.tag_at(hit.line).map(|(tag, style)| Anchor { number, tag }.spelled(style).to_string());
        let start = if hit.column < CARD_LINE_CHARS { 0 } else { hit.column - CARD_LINE_CHARS / 3 };
        let line: String = file.document.line(hit.line).chars().skip(start).take(CARD_LINE_CHARS).collect();
        json!({ "lineNumber": number, "line": line, "anchor": anchor })
    };
    hits.iter().filter(|hit| hit.line < reached).map(entry).collect()
}
