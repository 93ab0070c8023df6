//! The stated limits.

pub const MAX_FILE_BYTES: usize = 256 << 20;
pub const MAX_ITEMS: usize = 1000;
pub const MAX_NEW_TEXT_BYTES: usize = 8 << 20;
/// The host cuts the middle out of anything longer.
pub const MAX_RESULT_BYTES: usize = 50_000;
/// A longer line is shown in windows of this many characters.
pub const MAX_ROW_CHARS: usize = 2000;
pub const MAX_GREP_MATCHES: usize = 250;
pub const MAX_GREP_CONTEXT: usize = 50;
pub const MAX_INDENT_LEVELS: i64 = 64;
pub const MAX_UNDO_STEPS: usize = 1000;
