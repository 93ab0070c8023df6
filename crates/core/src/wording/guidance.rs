//! The prompt sections. Each speaks of its own tool only, since an agent may lack any other.

use super::Voice;
use crate::call::Call;

/// `None` for a tool that the agent cannot see.
#[derive(Clone, Debug)]
pub struct Guidance {
    pub read: Option<String>,
    pub edit: Option<String>,
    pub grep: Option<String>,
    pub undo: Option<String>,
}

/// Only `call`'s settings and tools matter.
pub fn guidance(call: &Call) -> Guidance {
    let voice = Voice::of(call);
    let tools = &call.tools;
    Guidance {
        read: tools.read.as_deref().map(|name| voice.on_reading(name)),
        edit: tools.edit.as_deref().map(|name| voice.on_editing(name)),
        grep: tools.grep.as_deref().map(|name| voice.on_searching(name)),
        undo: tools.undo.as_deref().map(|name| voice.on_undoing(name)),
    }
}

impl Voice<'_> {
    fn on_reading(self, name: &str) -> String {
        let (anchor, _) = self.examples();
        say!(
            self,
            "Use the {name} tool, not shell commands like cat, to inspect text files. In the row `{anchor}|text`, {anchor} is the line's anchor and the line starts after the |. In a large source file, ask for a symbol or the outline.",
            "查看文本文件请用 {name} 工具，不要用 cat 等 shell 命令。在 `{anchor}|text` 中，{anchor} 是该行的锚点，| 之后才是行的内容。较大的源文件请用 symbol 或 outline。",
        )
    }

    fn on_editing(self, name: &str) -> String {
        let small = if self.call.takes_literals() {
            say!(self, "a short old_string, with an anchor if it is not unique", "简短的 old_string，不唯一时加 anchor")
        } else {
            say!(self, "an anchor and a short old_string", "anchor 加简短的 old_string")
        };
        say!(
            self,
            "Use the {name} tool to change existing files, and never retype text that is already there. For a few words, send {small}; for whole lines, an anchor or range and only the new text; to relocate or wrap code, move, copy and indent. Put related changes in one edits batch. Copy anchors exactly, and keep them out of new text. An anchor stays valid until its own line changes, even when line numbers shift. Results and refusals show fresh rows: go on from those without opening the file again.",
            "修改现有文件请用 {name} 工具，不要重新输入文件中已有的文本。改几个词：发送{small}；改整行：发送锚点或范围，只写新文本；挪动或包裹代码：用 move、copy、indent。相关的修改放进同一个 edits。锚点要原样复制，且不要写进新文本。只要该行本身不变，即使行号变化，锚点也一直有效。结果和拒绝信息都带有最新的行，直接据此继续，无需重新打开文件。",
        )
    }

    fn on_searching(self, name: &str) -> String {
        say!(
            self,
            "Use the {name} tool, not a shell search, to find text in files. Its rows have anchors that work at once; set context rather than opening each file.",
            "搜索文件内容请用 {name} 工具，不要用 shell 搜索。结果中的锚点可直接使用；需要上下文时设置 context，不必逐个打开文件。",
        )
    }

    fn on_undoing(self, name: &str) -> String {
        say!(self, "To take a change back, use {name} rather than retyping.", "要撤回修改，请用 {name}，不要重新输入。")
    }
}
