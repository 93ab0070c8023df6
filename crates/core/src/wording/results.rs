//! The prose around the rows of a result. It is paid for on every call, so it is short.

use std::{collections::BTreeSet, ops::Range};

use super::Voice;
use crate::{
    document::Document, encoding::Charset, plan::Remark, record::Columns, request::Dialect, session::FileState,
    store::Deed,
};

const MOVES_NAMED: usize = 3;
const FILES_NAMED: usize = 50;

/// Each has the index of the new line that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    RepeatsNeighbour(usize),
    SpacesForTabs(usize),
    TabsForSpaces(usize),
    Syntax(usize),
}

impl Voice<'_> {
    pub fn cut_marker(self, columns: &Columns) -> String {
        let (first, last, total, next) =
            (columns.shown.start + 1, columns.shown.end, columns.total, columns.shown.end + 1);
        match (columns.shown.is_empty(), last < total) {
            (true, _) => say!(self, "…[line ends at column {total}]", "…[该行止于第 {total} 列]"),
            (_, true) => say!(
                self,
                "…[cut: {first}-{last} of {total} chars; next column={next}]",
                "…[已截断：第 {first}-{last} 字符，共 {total}；继续用 column={next}]"
            ),
            (_, false) => {
                say!(self, "…[cut: {first}-{last} of {total} chars]", "…[已截断：第 {first}-{last} 字符，共 {total}]")
            }
        }
    }

    pub fn read_footer(self, document: &Document, shown: Range<usize>, offers_outline: bool) -> String {
        let (first, last, total, next) = (shown.start + 1, shown.end, document.len(), shown.end + 1);
        let window = if last < total {
            say!(
                self,
                "Showing lines {first}-{last} of {total}. Use offset={next} to continue",
                "显示第 {first}-{last} 行，共 {total} 行。用 offset={next} 继续"
            )
        } else if first > 1 {
            say!(
                self,
                "Lines {first}-{last}. End of file - total {total} lines",
                "第 {first}-{last} 行。文件结束，共 {total} 行"
            )
        } else {
            say!(self, "End of file - total {total} lines", "文件结束，共 {total} 行")
        };
        let outline =
            offers_outline.then(|| say!(self, "outline=true lists its definitions", "outline=true 可列出其中的定义"));
        self.footer([window].into_iter().chain(outline), document, shown)
    }

    /// `parts`, then whatever is unusual about the file.
    pub(super) fn footer(
        self,
        parts: impl IntoIterator<Item = String>,
        document: &Document,
        shown: Range<usize>,
    ) -> String {
        let parts: Vec<String> = parts.into_iter().chain(self.oddities(document, shown)).collect();
        format!("({})", parts.join("; "))
    }

    fn oddities(self, document: &Document, mut shown: Range<usize>) -> Vec<String> {
        let format = document.format();
        let encoding = format.charset.name();
        let ended_lines = document.len() - usize::from(!document.is_empty() && !document.has_final_newline());
        let endings = match document.crlf_lines() {
            _ if format.cr_only => Some("CR".into()),
            0 => None,
            crlf if crlf == ended_lines => Some("CRLF".into()),
            _ => Some(say!(self, "mixed CRLF and LF", "CRLF 与 LF 混用")),
        };
        let charset = if document.is_guessed() {
            Some(say!(
                self,
                "encoding is a guess: {encoding}, set encoding if it reads wrong",
                "编码为猜测：{encoding}，若显示有误请指定 encoding"
            ))
        } else {
            (format.charset != Charset::UTF_8).then(|| encoding.into())
        };
        let tabs = shown.any(|line| document.content(line).iter().find(|byte| **byte != 0) == Some(&b'\t'));
        let oddities = [
            endings,
            format.bom.then(|| "BOM".into()),
            charset,
            tabs.then(|| say!(self, "indented with tabs", "使用制表符缩进")),
            (ended_lines < document.len()).then(|| say!(self, "no final newline", "末尾无换行")),
        ];
        oddities.into_iter().flatten().collect()
    }

    pub fn rows_cut(self, path: &str, line: usize) -> String {
        let (read, offset) = (self.read(), line + 1);
        say!(
            self,
            "(More rows: {read} {path} with offset={offset})",
            "（其余行：用 {read} 以 offset={offset} 读取 {path}）"
        )
    }

    pub fn result_cut(self, path: &str, line: usize) -> String {
        let rows = self.rows_cut(path, line);
        say!(
            self,
            "Every change was applied; the rest are not listed. {rows}",
            "所有更改均已应用，其余不再列出。{rows}"
        )
    }

    pub fn elided(self, count: usize) -> String {
        say!(self, "… {count} lines", "… {count} 行")
    }

    pub fn file_heading(self, path: &str, existed: bool, exists: bool) -> String {
        match (existed, exists) {
            (false, _) => say!(self, "Created {path}", "已创建 {path}"),
            (_, false) => say!(self, "Removed {path}", "已删除 {path}"),
            _ => say!(self, "Edited {path}", "已编辑 {path}"),
        }
    }

    pub fn no_change(self, path: &str) -> String {
        say!(self, "No change: {path} already has this text.", "没有变化：{path} 已是该内容。")
    }

    pub fn changed_outside(self, path: &str) -> String {
        say!(
            self,
            "Note: {path} had changed outside; those changes were kept.",
            "注意：{path} 曾被外部修改，这些修改已保留。"
        )
    }

    pub fn remarks(self, remarks: &[Remark]) -> Vec<String> {
        let moved = |remark: &Remark| match remark {
            Remark::Moved { anchor, line } => {
                let number = line + 1;
                Some(say!(self, "{anchor} had moved to line {number}", "{anchor} 已移至第 {number} 行"))
            }
            _ => None,
        };
        let moves = remarks.iter().filter_map(moved).take(MOVES_NAMED).collect::<Vec<_>>().join(", ");
        let moves = (!moves.is_empty()).then(|| say!(self, "Note: {moves}.", "注意：{moves}。"));
        moves.into_iter().chain(self.blocks(remarks)).collect()
    }

    pub fn normalized_from(self, dialects: &BTreeSet<Dialect>) -> Option<String> {
        let name = |dialect: &Dialect| match dialect {
            Dialect::JsonString => say!(self, "JSON in a string", "字符串形式的 JSON"),
            Dialect::SingleObject => say!(self, "edits as one object", "edits 为单个对象"),
            Dialect::RootOperation => say!(self, "an operation at the root", "操作写在根上"),
            Dialect::NumericKeys => say!(self, "items under numeric keys", "数字键下的条目"),
            Dialect::HoistedFields => say!(self, "item fields at the root", "条目字段写在根上"),
            Dialect::NestedOperation => say!(self, "fields nested under the op", "字段嵌套在 op 名下"),
            Dialect::Duplicate => say!(self, "the same edit in two shapes", "同一编辑的两种写法"),
            Dialect::PathAlias => say!(self, "path for file_path", "用 path 代替 file_path"),
            Dialect::SwappedTextNames => say!(self, "*_string and *_text swapped", "*_string 与 *_text 互换"),
            Dialect::ReversedRange => say!(self, "a reversed range", "范围首尾颠倒"),
            Dialect::Placeholders => say!(self, "unused fields", "未使用的字段"),
        };
        (!dialects.is_empty())
            .then(|| format!("normalizedFrom: {}", dialects.iter().map(name).collect::<Vec<_>>().join(", ")))
    }

    /// `path` is given when the call changed several files.
    pub fn warning(self, warning: Warning, path: Option<&str>) -> String {
        let (Warning::RepeatsNeighbour(line)
        | Warning::SpacesForTabs(line)
        | Warning::TabsForSpaces(line)
        | Warning::Syntax(line)) = warning;
        let number = line + 1;
        let place = match path {
            Some(path) => say!(self, "line {number} of {path}", "{path} 第 {number} 行"),
            None => say!(self, "line {number}", "第 {number} 行"),
        };
        match (warning, &self.call.tools.undo) {
            (Warning::RepeatsNeighbour(_), _) => {
                say!(self, "Warning: {place} repeats its neighbour.", "警告：{place}与相邻行重复。")
            }
            (Warning::SpacesForTabs(_), _) => say!(
                self,
                "Warning: the text at {place} is indented with spaces, where tabs were.",
                "警告：{place}起用空格缩进，原为制表符。"
            ),
            (Warning::TabsForSpaces(_), _) => say!(
                self,
                "Warning: the text at {place} is indented with tabs, where spaces were.",
                "警告：{place}起用制表符缩进，原为空格。"
            ),
            (Warning::Syntax(_), Some(undo)) => say!(
                self,
                "Warning: new syntax error at {place}. Fix it, or use {undo}.",
                "警告：{place}出现新的语法错误。请修正，或使用 {undo}。"
            ),
            (Warning::Syntax(_), None) => {
                say!(self, "Warning: new syntax error at {place}.", "警告：{place}出现新的语法错误。")
            }
        }
    }

    /// `tools` made the calls that were undone.
    pub fn undid(self, tools: &[String]) -> String {
        let (writes, count) = (tools.iter().filter(|tool| *tool == "write").count(), tools.len());
        match (count, writes) {
            (1, 0) => say!(self, "Undid the last edit.", "已撤销上一次编辑。"),
            (1, _) => say!(self, "Undid the last write.", "已撤销上一次 write。"),
            (_, 0) => say!(self, "Undid the last {count} edits.", "已撤销最近 {count} 次编辑。"),
            _ => say!(
                self,
                "Undid the last {count} calls, {writes} of them to write.",
                "已撤销最近 {count} 次调用，其中 {writes} 次为 write。"
            ),
        }
    }

    pub fn nothing_left_to_revert(self) -> String {
        say!(self, "Its files were already as it found them.", "其文件已经是原来的状态。")
    }

    pub fn interrupted(self, deed: &Deed, path: &str) -> String {
        let files = deed.files.iter().take(FILES_NAMED).map(|file| file.key.as_str()).collect::<Vec<_>>().join(", ");
        let report = say!(
            self,
            "Warning: a change to {files} was interrupted and may be half-applied. Each file is whole.",
            "警告：对 {files} 的更改曾被中断，可能只应用了一部分。每个文件本身是完整的。",
        );
        match &self.call.tools.undo {
            Some(undo) => say!(
                self,
                "{report} {undo} with file_path {path} reverts it.",
                "{report}用 {undo} 并指定 file_path {path} 可将其还原。"
            ),
            None => report,
        }
    }

    /// Each file comes with whether it existed before the call.
    pub fn file_states<'p>(self, files: impl Iterator<Item = (&'p str, FileState, bool)>) -> String {
        let mut lines =
            vec![say!(self, "The call did not land. The state of each file:", "调用未能完成。各文件的状态：")];
        let mut files: Vec<_> = files.collect();
        files.sort_by_key(|(_, state, _)| *state != FileState::Changed);
        let more = files.len().saturating_sub(FILES_NAMED);
        lines.extend(files.into_iter().take(FILES_NAMED).map(|(path, state, existed)| match (state, existed) {
            (FileState::Untouched, _) => say!(self, "- {path}: unchanged", "- {path}：未改动"),
            (FileState::Restored, true) => say!(self, "- {path}: restored, unchanged", "- {path}：已恢复，未改动"),
            (FileState::Restored, false) => {
                say!(self, "- {path}: created and removed again", "- {path}：已创建后又删除")
            }
            (FileState::Changed, true) => say!(
                self,
                "- {path}: CHANGED by this call, and could not be restored",
                "- {path}：已被本次调用修改，且未能恢复"
            ),
            (FileState::Changed, false) => say!(
                self,
                "- {path}: CREATED by this call and left over; it could not be removed",
                "- {path}：由本次调用创建并残留，未能删除"
            ),
        }));
        lines.extend((more > 0).then(|| self.and_more(more)));
        lines.join("\n")
    }

    pub fn grep_heading(self, shown: usize, total: usize) -> String {
        match total {
            0 => say!(self, "No matches found", "没有匹配"),
            _ if shown < total => say!(self, "Found {shown} of {total} matches", "共 {total} 处匹配，显示 {shown} 处"),
            1 => say!(self, "Found 1 match", "找到 1 处匹配"),
            _ => say!(self, "Found {total} matches", "找到 {total} 处匹配"),
        }
    }

    pub fn grep_overflow(self, stored_at: Option<&str>) -> String {
        match stored_at {
            Some(place) => say!(self, "(Full grep result stored at: {place})", "（完整结果保存在：{place}）"),
            None => say!(
                self,
                "(Narrow pattern, path, or include to see more.)",
                "（缩小 pattern、path 或 include 可查看其余结果。）"
            ),
        }
    }

    pub fn not_shown(self, path: &str, matches: usize) -> String {
        say!(
            self,
            "{path}: {matches} matching line(s), but it cannot be shown as text.",
            "{path}：有 {matches} 行匹配，但无法作为文本显示。"
        )
    }
}
