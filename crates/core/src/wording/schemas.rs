//! The tools' descriptions and parameter schemas. Every request pays for them, so a thing is said in one place.
//!
//! They use only the keywords that Code Mode can turn into types.

use serde_json::{Value, json};

use super::Voice;
use crate::{call::Call, limits::MAX_GREP_MATCHES, request::OPS};

#[derive(Clone, Debug)]
pub struct Schema {
    pub description: String,
    pub parameters: Value,
}

#[derive(Clone, Debug)]
pub struct Schemas {
    pub read: Schema,
    pub edit: Schema,
    pub grep: Schema,
    pub undo: Schema,
}

/// `escalation` lists the sandbox modes that a call may ask for. Only `call`'s settings and tools matter.
pub fn schemas(call: &Call, escalation: &[String]) -> Schemas {
    let voice = Voice::of(call);
    Schemas {
        read: voice.read_schema(),
        edit: voice.edit_schema(escalation),
        grep: voice.grep_schema(),
        undo: voice.undo_schema(escalation),
    }
}

fn field(kind: &str, description: String) -> Value {
    json!({ "type": kind, "description": description })
}

fn plain(kind: &str) -> Value {
    json!({ "type": kind })
}

fn object(properties: Value, required: &[&str]) -> Value {
    let mut schema = json!({ "type": "object", "properties": properties });
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

impl Voice<'_> {
    fn read_schema(self) -> Schema {
        let limit = self.call.settings.read_limit;
        let properties = json!({
            "file_path": plain("string"),
            "offset": field("number", say!(self, "First line, from 1.", "起始行，从 1 起。")),
            "limit": field("number", say!(self, "Default {limit} lines.", "默认 {limit} 行。")),
            "column": field("number", say!(self, "Where to continue a cut line.", "被截断的行从此列继续。")),
            "encoding": field("string", say!(self, "Overrides a wrong guess.", "纠正猜错的编码。")),
            "outline": field("boolean", say!(self, "Only the definitions or headings.", "只列出定义或标题。")),
            "symbol": field("string", say!(self, "Only this definition, e.g. Cart.total", "只读取此定义，如 Cart.total")),
        });
        Schema {
            description: say!(self, "Read a text file as anchor|line rows.", "读取文本文件，每行为 锚点|内容。"),
            parameters: object(properties, &["file_path"]),
        }
    }

    fn edit_schema(self, escalation: &[String]) -> Schema {
        let (first, last) = self.examples();
        let item = json!({
            "op": { "type": "string", "enum": OPS },
            "anchor": field("string", say!(self, "Line or range; to insert, also start or end.", "行或范围；插入时也可为 start 或 end。")),
            "start_anchor": plain("string"),
            "end_anchor": plain("string"),
            "new_text": plain("string"),
            "old_text": plain("string"),
            "replace_all": plain("boolean"),
            "after": field("string", say!(self, "move/copy target: anchor, start or end.", "move/copy 的目标：锚点、start 或 end。")),
            "before": plain("string"),
            "to_file": field("string", say!(self, "Created if missing.", "不存在则创建。")),
            "by": field("integer", say!(self, "indent levels; negative dedents.", "indent 的层级数；负数为减少。")),
            "block": field("boolean", say!(self, "Widens anchor to the whole statement or definition that starts there.", "把 anchor 扩展为从该行开始的整条语句或整个定义。")),
            "file_path": plain("string"),
        });
        let old_string = if self.call.takes_literals() {
            say!(
                self,
                "Exact text to replace, unique in the anchored lines or, with no anchor, in the file.",
                "要替换的原文，须在锚定的行内唯一；无锚点时须在文件内唯一。"
            )
        } else {
            say!(self, "Exact text to replace, unique in the anchored lines.", "要替换的原文，须在锚定的行内唯一。")
        };
        let properties = json!({
            "file_path": plain("string"),
            "anchor": field("string", say!(self, "Line {first} or range {first}-{last}.", "行 {first} 或范围 {first}-{last}。")),
            "old_string": field("string", old_string),
            "new_string": field("string", say!(self, "Replaces old_string, or else the anchored lines. Empty deletes.", "替换 old_string；未给出时替换锚定的整行。空串表示删除。")),
            "replace_all": plain("boolean"),
            "block": plain("boolean"),
            "edits": {
                "type": "array",
                "description": say!(self, "Several changes, in any files, against the current anchors. All land or none.", "多处修改，可跨文件，均以当前锚点为准。全部成功或全部不做。"),
                "items": object(item, &["op"]),
            },
        });
        let description = say!(
            self,
            "Edit text files: one change, or a batch in edits.",
            "编辑文本文件：单处修改，或用 edits 批量修改。"
        );
        Schema { description, parameters: object(self.with_escalation(properties, escalation), &[]) }
    }

    fn grep_schema(self) -> Schema {
        let properties = json!({
            "pattern": plain("string"),
            "path": field("string", say!(self, "File or directory; default the workspace.", "文件或目录；默认为工作区。")),
            "include": field("string", say!(self, "One glob, e.g. *.{{js,ts}}", "单个 glob，如 *.{{js,ts}}")),
            "context": field("number", say!(self, "Lines around each match.", "每处匹配前后的行数。")),
        });
        let description = say!(
            self,
            "Search files with a ripgrep regular expression. Gives up to {MAX_GREP_MATCHES} matches as anchor|line rows.",
            "用 ripgrep 正则表达式搜索文件，最多返回 {MAX_GREP_MATCHES} 处匹配，每行为 锚点|内容。",
        );
        Schema { description, parameters: object(properties, &["pattern"]) }
    }

    fn undo_schema(self, escalation: &[String]) -> Schema {
        let properties = json!({
            "file_path": field("string", say!(self, "Take the last call that touched this file.", "改为撤销最近一次改动此文件的调用。")),
            "steps": plain("number"),
        });
        let description = say!(
            self,
            "Revert your last call that changed files, in all of its files.",
            "撤销你最近一次改动文件的调用（涉及的所有文件）。"
        );
        Schema { description, parameters: object(self.with_escalation(properties, escalation), &[]) }
    }

    fn with_escalation(self, mut properties: Value, modes: &[String]) -> Value {
        if !modes.is_empty() {
            let description = say!(
                self,
                "Only to retry a sandbox denial; needs justification and user approval.",
                "仅用于重试被沙箱拒绝的调用；需要 justification 和用户批准。"
            );
            properties["sandbox_permissions"] = json!({ "type": "string", "enum": modes, "description": description });
            properties["justification"] = plain("string");
        }
        properties
    }
}
