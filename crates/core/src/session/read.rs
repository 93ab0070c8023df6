//! The `read` tool.

use std::ops::Range;

use serde_json::{Value, json};

use super::{Session, records::Tolerance};
use crate::{
    call::{Call, Refusal, Reply},
    encoding::Charset,
    file::{Input, OpenFile},
    page::{Focus, Page, Rows},
    problem::{Fault, Problem},
    request::ReadRequest,
    wording::Voice,
};

/// One call of `read` on its way to a reply.
pub(super) struct Reading<'a> {
    pub call: &'a Call,
    pub request: &'a ReadRequest,
    pub file: &'a mut OpenFile,
    pub page: Page<'a>,
}

impl Session {
    pub fn read(&mut self, call: &Call, request: &ReadRequest, input: Input) -> Result<Reply, Refusal> {
        let tolerance = Tolerance { charset: request.charset, ..Tolerance::default() };
        let mut file = match self.records.open(input, tolerance, call) {
            Ok(file) => file,
            Err(fault) => return Err(self.refuse(call, vec![*fault], Vec::new(), &[])),
        };
        let notes = self.interruptions(call, [&file], false).notes;
        let mut page = Page::new(self.viewer(call));
        notes.iter().for_each(|note| page.line(note));
        page.line(&format!("<path>{}</path>\n<type>file</type>\n<content>", file.path));
        match self.answer(Reading { call, request, file: &mut file, page }) {
            Ok(reply) => {
                file.record.observe();
                self.close(call, vec![file]);
                Ok(reply)
            }
            Err(fault) => Err(self.refuse(call, vec![*fault], vec![file], &notes)),
        }
    }

    fn answer(&self, mut reading: Reading) -> Result<Reply, Box<Fault>> {
        let Reading { call, request, .. } = reading;
        let (offset, lines) = (request.offset.unwrap_or(1), reading.file.document.len());
        if offset > lines.max(1) {
            return Err(Problem::OffsetPastEnd { offset, lines }.in_file(0).into());
        }
        if request.outline || request.symbol.is_some() {
            return self.read_definitions(reading);
        }
        let (shown, card) = reading.window(offset - 1..lines);
        if call.tools.edit.is_some() {
            self.syntax.warm(reading.file.source());
        }
        let wanted_all = offset == 1 && request.limit.is_none();
        let offers_outline = wanted_all && shown.end < lines && self.syntax.knows(reading.file.source());
        let footer = Voice::of(call).read_footer(&reading.file.document, shown, offers_outline);
        Ok(reading.finish(&footer, card))
    }
}

impl Reading<'_> {
    pub fn limit(&self) -> usize {
        self.request.limit.unwrap_or(self.call.settings.read_limit)
    }

    /// Shows as many of `lines` as the limit and the page allow. Returns those, and the card for them.
    pub fn window(&mut self, lines: Range<usize>) -> (Range<usize>, Value) {
        let focus = self.request.column.map_or(Focus::Start, |column| Focus::From(column - 1));
        let (start, end) = (lines.start, lines.end.min(lines.start + self.limit()));
        let rows_start = self.page.text().len();
        let end = self.page.rows(self.file, start..end, Rows { focus, ..Rows::default() });
        (start..end, self.card(start, &self.page.text()[rows_start..]))
    }

    pub fn card(&self, start: usize, rows: &str) -> Value {
        let (path, lines) = (&self.file.path, self.file.document.len());
        let mut card =
            json!({ "path": path, "offset": start + 1, "totalLines": lines, "rows": rows.trim_end_matches('\n') });
        let charset = self.file.document.format().charset;
        if charset != Charset::UTF_8 {
            card["encoding"] = charset.name().into();
        }
        card
    }

    pub fn finish(mut self, footer: &str, card: Value) -> Reply {
        let gap = if card["rows"] == "" { "" } else { "\n" };
        self.page.closing(&format!("{gap}{footer}\n</content>"));
        Reply { text: self.page.finish(), card }
    }
}
