//! What the model reads when a call is denied.

use crate::{Denial, Effect};

const MAX_PART_CHARS: usize = 200;

/// The agent that a denial is for.
pub struct Reader<'a> {
    pub edit_tool: &'a str,
    pub has_write_tool: bool,
    pub chinese: bool,
}

impl Denial {
    pub fn text(&self, reader: &Reader) -> String {
        let mut part: String = self.part.chars().take(MAX_PART_CHARS).collect();
        if part.len() < self.part.len() {
            part.push('…');
        }
        let edit = reader.edit_tool;
        let pick = |english: String, chinese: String| if reader.chinese { chinese } else { english };
        let or_write = match reader.has_write_tool {
            true => pick(", or `write` for a new file".into(), "，新建文件请用 `write`".into()),
            false => String::new(),
        };
        let reason = match self.effect {
            Effect::Content => pick(
                format!(
                    "`{part}` writes to the workspace. Use `{edit}`{or_write}. Scratch output can go to a literal path outside the workspace."
                ),
                format!("`{part}` 会写入工作区。请改用 `{edit}`{or_write}。临时输出可写到工作区之外的明确路径。"),
            ),
            Effect::Files => pick(
                format!(
                    "`{part}` creates, removes or moves files in the workspace. To change a file use `{edit}`{or_write}. For anything else, ask the user to run it."
                ),
                format!(
                    "`{part}` 会在工作区中创建、删除或移动文件。修改文件请用 `{edit}`{or_write}。其他操作请让用户执行。"
                ),
            ),
            Effect::WorkTree => pick(
                format!("`{part}` rewrites the work tree. Change files with `{edit}`, or ask the user to run it."),
                format!("`{part}` 会改写工作树。请用 `{edit}` 修改文件，或请用户执行该命令。"),
            ),
            Effect::Manifest => pick(
                format!(
                    "`{part}` changes a manifest. Change it with `{edit}` and run a plain install, or ask the user to run it."
                ),
                format!("`{part}` 会修改依赖清单。请用 `{edit}` 修改清单后执行不带包名的安装，或请用户执行该命令。"),
            ),
            Effect::Unknown => pick(
                format!(
                    "`{part}` could not be parsed, so it may write. Send it as simpler commands, and change files with `{edit}`."
                ),
                format!("无法解析 `{part}`，因此不能排除写入。请拆成更简单的命令，修改文件请用 `{edit}`。"),
            ),
        };
        let heading = pick(
            "The user's shell guard stopped this call, and nothing ran: ".into(),
            "用户启用的 shell 防护拦下了此调用，未执行任何内容：".into(),
        );
        format!("[HASHLINE_SHELL_GUARD] {heading}{reason}")
    }
}
