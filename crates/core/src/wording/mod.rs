//! Everything that a model reads, in English and in Chinese. Names and codes are the same in both.

/// Formats the English or the Chinese text, whichever the voice speaks.
macro_rules! say {
    ($voice:expr, $english:literal, $chinese:literal $(,)?) => {
        if $voice.call.settings.chinese { format!($chinese) } else { format!($english) }
    };
}

mod guidance;
mod refusals;
mod results;
mod schemas;
mod syntax;

pub use self::{
    guidance::{Guidance, guidance},
    results::Warning,
    schemas::{Schema, Schemas, schemas},
};
use crate::call::Call;

/// Speaks to one agent: in its language, and of the tools that it can see.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    call: &'a Call,
}

impl<'a> Voice<'a> {
    pub fn of(call: &'a Call) -> Self {
        Self { call }
    }

    fn read(self) -> &'a str {
        self.call.tools.read.as_deref().unwrap_or("read")
    }

    /// Two anchors in the style in force.
    fn examples(self) -> (&'static str, &'static str) {
        if self.call.settings.style == crate::Style::Word { ("12ask", "14orb") } else { ("12:a3f9", "14:07be") }
    }
}
