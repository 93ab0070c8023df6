//! The facts of a call, its reply, and the text that describes the tools.

use hashline_core as core;
use napi_derive::napi;
use serde_json::Value;

/// The settings that the engine acts on. Each has the plugin's default.
#[napi(object)]
#[derive(Default)]
pub struct Settings {
    #[napi(ts_type = "'word' | 'hex'")]
    pub anchor_style: Option<String>,
    pub hash_length: Option<u8>,
    pub read_limit: Option<u32>,
    pub context_lines: Option<u32>,
    pub anchors_only: Option<bool>,
    pub zh_prompt: Option<bool>,
    pub auto_read: Option<bool>,
}

/// The tools that an agent can see, by name. Messages name no others.
#[napi(object)]
pub struct Toolset {
    /// Ours stand in for the host's `read` and `edit`.
    pub takeover: bool,
    pub read: Option<String>,
    pub edit: Option<String>,
    pub grep: Option<String>,
    pub undo: Option<String>,
    pub host_edit: bool,
    pub host_write: bool,
}

#[napi(object)]
pub struct Call {
    /// The id under which the conversation holds the call.
    pub id: Option<String>,
    /// Rises with each message of the model, from 1. Rows count as seen from the next message on.
    pub message: Option<u32>,
    /// A program made the call, so rows count as seen at once. The default where there is no `message`.
    pub from_program: Option<bool>,
    pub settings: Option<Settings>,
    /// By default every tool, under the names `read`, `edit`, `grep` and `undo_edit`.
    pub tools: Option<Toolset>,
}

impl From<Call> for core::Call {
    fn from(call: Call) -> Self {
        let (given, default) = (call.settings.unwrap_or_default(), core::Settings::default());
        let is_hex = given.anchor_style.as_deref() == Some("hex");
        let settings = core::Settings {
            style: if is_hex { core::Style::Hex(given.hash_length.unwrap_or(4)) } else { core::Style::Word },
            read_limit: given.read_limit.map_or(default.read_limit, |lines| lines as usize),
            context_lines: given.context_lines.map_or(default.context_lines, |lines| lines as usize),
            anchors_only: given.anchors_only.unwrap_or(default.anchors_only),
            chinese: given.zh_prompt.unwrap_or(default.chinese),
            auto_read: given.auto_read.unwrap_or(default.auto_read),
        };
        let tools = call.tools.map_or_else(
            core::Toolset::full,
            |Toolset { takeover, read, edit, grep, undo, host_edit, host_write }| core::Toolset {
                takeover,
                read,
                edit,
                grep,
                undo,
                host_edit,
                host_write,
            },
        );
        let from_program = call.from_program.unwrap_or(call.message.is_none());
        Self { id: call.id.unwrap_or_default(), message: call.message.unwrap_or(1), from_program, settings, tools }
    }
}

#[napi(object)]
pub struct Reply {
    /// What the model reads.
    pub text: String,
    /// What the user interface shows.
    pub card: Value,
}

impl From<core::Reply> for Reply {
    fn from(core::Reply { text, card }: core::Reply) -> Self {
        Self { text, card }
    }
}

#[napi(object)]
pub struct ToolText {
    pub description: String,
    /// A JSON schema.
    pub parameters: Value,
    /// The prompt section, if the agent can see the tool.
    pub guidance: Option<String>,
}

#[napi(object)]
pub struct ToolTexts {
    pub read: ToolText,
    pub edit: ToolText,
    pub grep: ToolText,
    pub undo: ToolText,
}

/// What the model is told of each tool. `escalation` lists the sandbox modes that a call may ask for.
#[napi(catch_unwind)]
pub fn describe_tools(call: Call, escalation: Vec<String>) -> ToolTexts {
    let call = call.into();
    let (schemas, guidance) = (core::schemas(&call, &escalation), core::guidance(&call));
    let text = |core::Schema { description, parameters }, guidance| ToolText { description, parameters, guidance };
    ToolTexts {
        read: text(schemas.read, guidance.read),
        edit: text(schemas.edit, guidance.edit),
        grep: text(schemas.grep, guidance.grep),
        undo: text(schemas.undo, guidance.undo),
    }
}
