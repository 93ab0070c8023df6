//! Why a call was refused, and what to send instead.

use super::Voice;
use crate::{
    limits::{MAX_FILE_BYTES, MAX_INDENT_LEVELS, MAX_ITEMS, MAX_NEW_TEXT_BYTES},
    problem::{Kind, Limit, Malformed, Problem, Tool},
    request::OPS,
};

impl Voice<'_> {
    pub fn several_problems(self, count: usize) -> String {
        say!(
            self,
            "{count} problems; nothing was written. Send the whole call again, with anchors from the current rows below.",
            "共 {count} 处问题，未写入任何内容。请改用下方当前行的锚点，重新发送整个调用。",
        )
    }

    pub fn and_more(self, count: usize) -> String {
        say!(self, "- and {count} more", "- 另有 {count} 处")
    }

    pub fn cause(self, problem: &Problem, item: Option<usize>, path: &str) -> String {
        let cause = self.cause_in(problem, path);
        item.map_or_else(|| cause.clone(), |item| format!("edits[{item}]: {cause}"))
    }

    fn cause_in(self, problem: &Problem, path: &str) -> String {
        match problem {
            Problem::BadRequest { cause, shape, .. } if shape.is_empty() => self.malformed(cause),
            Problem::BadRequest { cause, shape, .. } => {
                let cause = self.malformed(cause);
                say!(self, "{cause} Received {shape}.", "{cause}收到的结构：{shape}。")
            }
            Problem::DedentPastMargin { line } => {
                let number = line + 1;
                say!(
                    self,
                    "Line {number} of {path} cannot be dedented that far.",
                    "{path} 第 {number} 行无法减少这么多缩进。"
                )
            }
            Problem::NoOutline(obstacle) => self.obstacle(obstacle, "", path),
            Problem::NoBlock { anchor, obstacle } => self.obstacle(obstacle, anchor, path),
            Problem::NoSymbol(symbol) => {
                say!(self, "{path} has no definition named {symbol}.", "{path} 中没有名为 {symbol} 的定义。")
            }
            Problem::UnknownAnchor(anchor) => {
                say!(self, "Anchor {anchor} was never shown for {path}.", "锚点 {anchor} 从未在 {path} 中显示过。")
            }
            Problem::LineNumberAsAnchor(number) => {
                say!(
                    self,
                    "{number} is a line number, not an anchor of {path}.",
                    "{number} 是行号，不是 {path} 的锚点。"
                )
            }
            Problem::MisquotedRow(anchor) => say!(
                self,
                "The text after {anchor}| is not that line of {path}.",
                "{anchor}| 后面的文字与 {path} 的该行不符。",
            ),
            Problem::StaleAnchor(anchor) => say!(
                self,
                "The line of {anchor} in {path} has changed, is gone, or cannot be told from a twin.",
                "{path} 中 {anchor} 所指的行已改变、已删除，或无法与相同的行区分。",
            ),
            Problem::StaleLiteral => say!(
                self,
                "The lines that hold old_string in {path} have changed since you read them.",
                "{path} 中包含 old_string 的行在你读取之后已改变。",
            ),
            Problem::RangeStale(range) => say!(
                self,
                "Lines inside {range} of {path} have changed since you saw them.",
                "{path} 中 {range} 范围内的行在你看到之后已改变。",
            ),
            Problem::RangeUnseen(range) => {
                say!(
                    self,
                    "{range} of {path} holds lines that you have not seen.",
                    "{path} 中 {range} 含有你尚未看到的行。"
                )
            }
            Problem::LineCut { line, .. } => {
                let number = line + 1;
                say!(
                    self,
                    "You have seen only part of line {number} of {path}.",
                    "{path} 第 {number} 行你只看到了一部分。"
                )
            }
            Problem::NoMatch { anchored: true } => {
                say!(
                    self,
                    "The text to replace does not occur at that anchor in {path}.",
                    "{path} 的该锚点处没有要替换的文本。"
                )
            }
            Problem::NoMatch { anchored: false } => {
                say!(self, "old_string does not occur in {path}.", "{path} 中没有 old_string。")
            }
            Problem::ManyMatches { count, .. } => {
                say!(
                    self,
                    "The text to replace occurs {count} times in {path}.",
                    "要替换的文本在 {path} 中出现了 {count} 次。"
                )
            }
            Problem::Overlap { other } => {
                say!(self, "It collides with edits[{other}] in {path}.", "在 {path} 中与 edits[{other}] 冲突。")
            }
            Problem::MoveIntoItself => {
                say!(
                    self,
                    "The destination is inside the range that moves, in {path}.",
                    "{path} 中的目标位置在被移动的范围之内。"
                )
            }
            Problem::PastedAnchor(prefix) => say!(
                self,
                "The new text has the row prefix {prefix}, which is not part of {path}.",
                "新文本含有行前缀 {prefix}，它不属于 {path} 的内容。",
            ),
            Problem::AlreadyApplied => {
                say!(self, "This edit has already been applied to {path}.", "此编辑已应用到 {path}。")
            }
            Problem::NoopLoop => say!(
                self,
                "This edit changes nothing in {path}, and has been sent three times.",
                "此编辑不会改变 {path}，且已发送三次。",
            ),
            Problem::WouldEmpty => say!(self, "This would leave {path} empty.", "这会清空 {path}。"),
            Problem::NotText => say!(self, "{path} is a binary file.", "{path} 是二进制文件。"),
            Problem::Unencodable { character, encoding } => {
                let code = u32::from(*character);
                say!(
                    self,
                    "{path} is in {encoding}, which cannot hold \"{character}\" (U+{code:04X}) here.",
                    "{path} 使用 {encoding} 编码，此处无法保存“{character}”（U+{code:04X}）。",
                )
            }
            Problem::NeedsLocalBytes { encoding } => say!(
                self,
                "{path} ({encoding}) has bytes that are not UTF-8, and a file system that is not local can only be given UTF-8.",
                "{path}（{encoding}）含有非 UTF-8 字节，而非本地文件系统只能写入 UTF-8。",
            ),
            Problem::CannotRemove => say!(
                self,
                "Undoing would remove {path}, and a file system that is not local cannot remove files.",
                "撤销需要删除 {path}，而非本地文件系统无法删除文件。",
            ),
            Problem::ReadOnly => say!(self, "{path} is read-only.", "{path} 是只读文件。"),
            Problem::TooLarge(limit) => self.limit(*limit, path),
            Problem::NotFound => say!(self, "cannot open \"{path}\": not found.", "无法打开“{path}”：文件不存在。"),
            Problem::NotObserved => say!(
                self,
                "An edit with no anchor requires reading \"{path}\" first.",
                "不带锚点的编辑需要先读取“{path}”。"
            ),
            Problem::OffsetPastEnd { offset, lines } => say!(
                self,
                "offset {offset} is out of range for \"{path}\" ({lines} lines).",
                "offset {offset} 超出了“{path}”的范围（共 {lines} 行）。",
            ),
            Problem::SandboxDenied => say!(self, "The sandbox denies writing {path}.", "沙箱禁止写入 {path}。"),
            Problem::UndoStale => {
                say!(self, "The lines to revert in {path} have changed since.", "{path} 中要还原的行此后已被修改。")
            }
            Problem::UndoCreatedChanged => say!(
                self,
                "Undoing would remove {path}, which has changed since it was created.",
                "撤销需要删除 {path}，但它在创建之后已被修改。",
            ),
            Problem::NothingToUndo { available: 0 } => say!(self, "There is nothing to undo.", "没有可撤销的更改。"),
            Problem::NothingToUndo { available } => {
                say!(self, "The history has only {available} step(s).", "历史记录中只有 {available} 步。")
            }
            Problem::HistoryFailed(cause) => say!(
                self,
                "The undo history is unavailable ({cause}), so nothing was written.",
                "撤销历史不可用（{cause}），因此未写入任何内容。",
            ),
        }
    }

    pub fn remedy(self, problem: &Problem) -> String {
        let read = self.read();
        match problem {
            Problem::BadRequest { tool, cause, .. } => self.template(*tool, cause),
            Problem::DedentPastMargin { .. } => {
                say!(self, "Use a smaller range or fewer levels.", "请缩小范围或减少层级。")
            }
            Problem::NoOutline(_) => self.instead_of_outline(),
            Problem::NoBlock { .. } => self.instead_of_block(),
            Problem::NoSymbol(_) => {
                say!(self, "{read} with outline=true lists them.", "用 {read} 并设置 outline=true 可列出所有定义。")
            }
            Problem::UnknownAnchor(_) | Problem::LineNumberAsAnchor(_) | Problem::MisquotedRow(_) => say!(
                self,
                "Retry with what precedes | in a row, from below or from {read}.",
                "请使用下方或 {read} 结果中某一行 | 之前的部分重试。",
            ),
            Problem::StaleAnchor(_) | Problem::StaleLiteral => {
                say!(self, "Retry with an anchor from the current rows:", "请使用下方当前行的锚点重试：")
            }
            Problem::RangeStale(_) | Problem::RangeUnseen(_) => say!(
                self,
                "Check the current rows, then send it again with their anchors if it still fits:",
                "请核对下方的当前行，若仍然合适，用其锚点再次发送：",
            ),
            Problem::LineCut { line, covered } => {
                let (number, column) = (line + 1, covered + 1);
                say!(
                    self,
                    "Quote the part to change in old_string, or {read} on with offset={number} limit=1 column={column}.",
                    "请用 old_string 引用要修改的部分，或用 {read} 以 offset={number} limit=1 column={column} 继续读取。",
                )
            }
            Problem::NoMatch { .. } => say!(
                self,
                "Quote it exactly, whitespace included and with no row prefix, or replace whole lines by anchor.",
                "请原样引用（包括空白，不带行前缀），或用锚点替换整行。",
            ),
            Problem::ManyMatches { .. } => say!(
                self,
                "Give the anchor of the one you mean, quote more of it, or set replace_all.",
                "请给出目标行的锚点、引用更多文本，或设置 replace_all。",
            ),
            Problem::Overlap { .. } => say!(
                self,
                "Join them into one item, or anchor the insert on a line that stays.",
                "请合并为一项，或把插入锚定在不被替换的行上。",
            ),
            Problem::MoveIntoItself => say!(self, "Name a line outside it.", "请指定范围之外的行。"),
            Problem::PastedAnchor(_) => say!(self, "Send the text without row prefixes.", "请去掉行前缀后重新发送。"),
            Problem::AlreadyApplied => say!(
                self,
                "To do it a second time on purpose, anchor it on one of its new rows.",
                "如确实要再做一次，请改用其新增行的锚点。",
            ),
            Problem::NoopLoop => say!(
                self,
                "The file already has this text; go on to the next step.",
                "文件中已是该内容，请继续下一步。"
            ),
            Problem::WouldEmpty if self.call.tools.host_write => {
                say!(self, "If you mean that, use write.", "如确有此意，请使用 write。")
            }
            Problem::WouldEmpty => say!(self, "Keep at least one line.", "请至少保留一行。"),
            Problem::NotText => say!(
                self,
                "If it is UTF-16 with no BOM, {read} it with encoding.",
                "若它是无 BOM 的 UTF-16，请用 {read} 并指定 encoding。"
            ),
            Problem::Unencodable { .. } => say!(
                self,
                "Use an escape or another character; if the encoding is wrong, {read} the file with encoding.",
                "请改用转义或其他字符；若编码判断有误，请用 {read} 并指定 encoding。",
            ),
            Problem::NeedsLocalBytes { .. } | Problem::CannotRemove | Problem::ReadOnly | Problem::HistoryFailed(_) => {
                say!(self, "Tell the user.", "请告知用户。")
            }
            Problem::TooLarge(Limit::File) => say!(self, "Use another tool for this file.", "请用其他工具处理此文件。"),
            Problem::TooLarge(_) => say!(self, "Split it into several calls.", "请拆分为多次调用。"),
            Problem::NotObserved => say!(self, "Use {read}, then retry.", "请先用 {read} 读取，再重试。"),
            Problem::UndoStale | Problem::UndoCreatedChanged => say!(
                self,
                "Nothing was undone, and the history stays: undo works again once they are back.",
                "未撤销任何内容，历史记录仍保留：这些内容恢复后即可再次撤销。",
            ),
            Problem::NotFound
            | Problem::OffsetPastEnd { .. }
            | Problem::SandboxDenied
            | Problem::NothingToUndo { .. } => String::new(),
        }
    }

    fn limit(self, limit: Limit, path: &str) -> String {
        let (file, text) = (MAX_FILE_BYTES >> 20, MAX_NEW_TEXT_BYTES >> 20);
        match limit {
            Limit::File => say!(
                self,
                "{path} is or would be over the limit of {file} MiB.",
                "{path} 已经或将会超过 {file} MiB 的上限。"
            ),
            Limit::Items => say!(self, "A call takes at most {MAX_ITEMS} items.", "一次调用最多 {MAX_ITEMS} 项。"),
            Limit::NewText => {
                say!(self, "A call takes at most {text} MiB of new text.", "一次调用最多 {text} MiB 新文本。")
            }
        }
    }

    fn malformed(self, cause: &Malformed) -> String {
        match cause {
            Malformed::NotAnObject => say!(self, "The arguments are not a JSON object.", "参数不是 JSON 对象。"),
            Malformed::LoneSurrogate => {
                say!(self, "The text has a lone surrogate, half of a character.", "文本含有孤立的代理项（半个字符）。")
            }
            Malformed::Missing(field) => say!(self, "{field} is missing.", "缺少 {field}。"),
            Malformed::MissingText(field) => say!(
                self,
                "{field} is missing or null; to delete, send \"\".",
                "{field} 缺失或为 null；如需删除，请发送 \"\"。"
            ),
            Malformed::WrongType { field, expected } => {
                let kind = self.kind(*expected);
                say!(self, "{field} must be {kind}.", "{field} 必须是{kind}。")
            }
            Malformed::Unexpected(fields) => {
                let fields = fields.join(", ");
                say!(self, "This form of the call has no use for {fields}.", "这种调用形式不接受 {fields}。")
            }
            Malformed::Conflict(field) => {
                say!(self, "{field} is given twice, with different values.", "{field} 给出了两个不同的值。")
            }
            Malformed::UnknownOp => {
                let ops = OPS.join(", ");
                say!(self, "op must be one of {ops}.", "op 必须是 {ops} 之一。")
            }
            Malformed::NoEdits => say!(self, "The call does not say what to change.", "调用未说明要修改什么。"),
            Malformed::EmptyInsert => {
                say!(self, "An insert needs text; a blank line is \"\\n\".", "插入需要文本；空行请写 \"\\n\"。")
            }
            Malformed::NotOneAnchor(field) => say!(
                self,
                "{field} takes one anchor here, not a range or several rows.",
                "此处 {field} 只接受一个锚点，不接受范围或多行。"
            ),
            Malformed::LiteralWithoutAnchor if self.call.tools.host_edit && !self.call.settings.anchors_only => say!(
                self,
                "old_string needs an anchor here; for a replacement with none, use the edit tool.",
                "此处 old_string 需要配合 anchor；不带锚点的替换请使用 edit 工具。",
            ),
            Malformed::LiteralWithoutAnchor => {
                say!(self, "old_string needs an anchor here.", "此处 old_string 需要配合 anchor。")
            }
            Malformed::UnknownEncoding(label) => {
                let label = crate::request::abridged(label);
                say!(
                    self,
                    "\"{label}\" is not a supported encoding, such as utf-8, utf-16le, gbk, gb18030, big5, shift_jis, euc-kr or windows-1252.",
                    "不支持编码“{label}”；可用的有 utf-8、utf-16le、gbk、gb18030、big5、shift_jis、euc-kr、windows-1252 等。",
                )
            }
            Malformed::BadInclude => say!(
                self,
                "include must be one positive glob; write alternatives as *.{{js,ts}}.",
                "include 必须是单个非否定的 glob；多个后缀请写成 *.{{js,ts}}。",
            ),
            Malformed::BadPattern(cause) => {
                let cause = &cause[..cause.floor_char_boundary(2000)];
                say!(self, "ripgrep rejects the pattern: {cause}\n", "ripgrep 不接受该模式：{cause}\n")
            }
        }
    }

    fn kind(self, kind: Kind) -> String {
        match kind {
            Kind::Text => say!(self, "a string", "字符串"),
            Kind::Flag => say!(self, "true or false", " true 或 false"),
            Kind::PositiveInteger => say!(self, "a positive integer", "正整数"),
            Kind::Levels => say!(
                self,
                "a count of levels from -{MAX_INDENT_LEVELS} to {MAX_INDENT_LEVELS}, not 0",
                " -{MAX_INDENT_LEVELS} 到 {MAX_INDENT_LEVELS} 之间的非零层级数"
            ),
            Kind::Items => say!(self, "an array of objects", "对象数组"),
        }
    }

    fn template(self, tool: Tool, cause: &Malformed) -> String {
        let (first, last) = self.examples();
        let template = match tool {
            _ if matches!(cause, Malformed::LoneSurrogate | Malformed::BadPattern(_)) => return String::new(),
            Tool::Read => r#"{"file_path":"…","offset":1,"limit":100}"#.into(),
            Tool::Grep => r#"{"pattern":"…","path":"…","include":"*.js"}"#.into(),
            Tool::Undo => r#"{"file_path":"…","steps":1}"#.into(),
            Tool::Edit => format!(
                r#"{{"file_path":"…","anchor":"{first}-{last}","new_string":"…"}} / {{"file_path":"…","edits":[{{"op":"insert_after","anchor":"{first}","new_text":"…"}}]}}"#
            ),
        };
        say!(self, "Send {template}", "请按此格式发送：{template}")
    }
}
