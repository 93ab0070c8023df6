//! The `read` tool.

use serde_json::json;

use super::{Session, records::Tolerance};
use crate::{
    call::{Call, Refusal, Reply},
    file::{Input, OpenFile},
    page::{Focus, Page, Rows},
    problem::Problem,
    request::ReadRequest,
    wording::Voice,
};

impl Session {
    pub fn read(&mut self, call: &Call, request: &ReadRequest, input: Input) -> Result<Reply, Refusal> {
        let tolerance = Tolerance { charset: request.charset, ..Tolerance::default() };
        let mut file = match self.records.open(input, tolerance, call) {
            Ok(file) => file,
            Err(fault) => return Err(self.refuse(call, vec![*fault], Vec::new(), &[])),
        };
        let notes = self.interruptions(call, [&file], false).notes;
        let (offset, lines) = (request.offset.unwrap_or(1), file.document.len());
        if offset > lines.max(1) {
            return Err(self.refuse(
                call,
                vec![Problem::OffsetPastEnd { offset, lines }.in_file(0)],
                vec![file],
                &notes,
            ));
        }
        file.record.observe();
        let reply = self.window(call, request, &mut file, &notes);
        self.close(call, vec![file]);
        Ok(reply)
    }

    fn window(&self, call: &Call, request: &ReadRequest, file: &mut OpenFile, notes: &[String]) -> Reply {
        let voice = Voice::of(call);
        let start = request.offset.unwrap_or(1) - 1;
        let limit = request.limit.unwrap_or(call.settings.read_limit);
        let focus = request.column.map_or(Focus::Start, |column| Focus::From(column - 1));
        let mut page = Page::new(self.viewer(call));
        notes.iter().for_each(|note| page.line(note));
        page.line(&format!("<path>{}</path>\n<type>file</type>\n<content>", file.path));
        let rows_start = page.text().len();
        let end = page.rows(file, start..start + limit, Rows { focus, ..Rows::default() });
        let rows = page.text()[rows_start..].trim_end_matches('\n').to_owned();
        let gap = if rows.is_empty() { "" } else { "\n" };
        page.closing(&format!("{gap}{}\n</content>", voice.read_footer(&file.document, start..end)));
        let card = json!({ "path": file.path, "offset": start + 1, "totalLines": file.document.len(), "rows": rows });
        Reply { text: page.finish(), card }
    }
}
