//! Outlines, symbols and blocks.

use std::ops::Range;

use super::Voice;
use crate::{document::Document, plan::Remark, request::abridged, syntax::Obstacle};

impl Voice<'_> {
    /// `next` is the line of the first definition that did not fit.
    pub fn outline_footer(
        self,
        document: &Document,
        count: usize,
        symbol: Option<&str>,
        next: Option<usize>,
    ) -> String {
        let total = document.len();
        let summary = match symbol.map(abridged) {
            Some(symbol) => say!(
                self,
                "{count} definitions are named {symbol}; qualify symbol, or add the offset of one",
                "有 {count} 个定义名为 {symbol}；请用限定名，或加上其中一个的 offset"
            ),
            None => say!(
                self,
                "Outline: {count} definitions in {total} lines; [first-last] follows a row that has more lines",
                "大纲：共 {total} 行，{count} 个定义；多行的定义后附 [首行-末行]"
            ),
        };
        let more =
            next.map(|line| line + 1).map(|next| say!(self, "use offset={next} to continue", "用 offset={next} 继续"));
        self.footer([summary].into_iter().chain(more), document, 0..0)
    }

    pub fn symbol_footer(self, document: &Document, extent: &Range<usize>, shown: Range<usize>) -> String {
        let (first, last, total, next) = (extent.start + 1, extent.end, document.len(), shown.end + 1);
        let summary = say!(
            self,
            "The definition is lines {first}-{last} of {total}",
            "该定义位于第 {first}-{last} 行，共 {total} 行"
        );
        let more = (shown.end < last).then(|| say!(self, "use offset={next} to continue", "用 offset={next} 继续"));
        self.footer([summary].into_iter().chain(more), document, shown)
    }

    /// The lines that each block covered, as they were numbered before the call.
    pub(super) fn blocks(self, remarks: &[Remark]) -> Option<String> {
        let covered = |remark: &Remark| {
            let Remark::Block { anchor, lines } = remark else { return None };
            let (first, last) = (lines.start + 1, lines.end);
            Some(say!(self, "{anchor} covered lines {first}-{last}", "{anchor} 覆盖第 {first}-{last} 行"))
        };
        let blocks = remarks.iter().filter_map(covered).collect::<Vec<_>>().join(", ");
        (!blocks.is_empty()).then(|| say!(self, "Block {blocks}.", "代码块 {blocks}。"))
    }

    /// `anchor` is empty where the question was about the whole file.
    pub(super) fn obstacle(self, obstacle: &Obstacle, anchor: &str, path: &str) -> String {
        match obstacle {
            Obstacle::UnknownLanguage => say!(
                self,
                "{path} is not in a language that has outline, symbol and block.",
                "{path} 的语言不支持 outline、symbol 和 block。"
            ),
            Obstacle::TooLarge(bytes) => {
                let limit = bytes >> 10;
                say!(
                    self,
                    "{path} is too large or too tangled for outline, symbol and block (limit {limit} KiB).",
                    "{path} 过大或过于复杂，无法使用 outline、symbol 和 block（上限 {limit} KiB）。"
                )
            }
            Obstacle::NoBlock => say!(
                self,
                "No statement, definition or member starts at {anchor} in {path}.",
                "{path} 中 {anchor} 处没有语句、定义或成员开始。"
            ),
            Obstacle::SharesLine(_) => say!(
                self,
                "The block at {anchor} in {path} shares a line with other code.",
                "{path} 中 {anchor} 处的代码块与其他代码共用一行。"
            ),
            Obstacle::InDoubt(_) => say!(
                self,
                "A syntax error leaves the extent of the block at {anchor} in {path} in doubt.",
                "由于语法错误，无法确定 {path} 中 {anchor} 处代码块的范围。"
            ),
        }
    }

    pub(super) fn instead_of_outline(self) -> String {
        let read = self.read();
        match &self.call.tools.grep {
            Some(grep) => say!(
                self,
                "Use {read} with offset and limit, or {grep} for the name.",
                "请用 {read} 并指定 offset 和 limit，或用 {grep} 搜索名称。"
            ),
            None => say!(self, "Use {read} with offset and limit.", "请用 {read} 并指定 offset 和 limit。"),
        }
    }

    pub(super) fn instead_of_block(self) -> String {
        let (first, last) = self.examples();
        say!(
            self,
            "Leave out block, and give the first and last line as a range such as {first}-{last}.",
            "请去掉 block，改用首行到末行的范围，如 {first}-{last}。"
        )
    }
}
