//! Bounds on the work and the stack that one command can take. Past any of them it counts as one that does not parse.

pub const MAX_COMMAND_BYTES: usize = 1 << 20;
pub const MAX_TOKENS: usize = 20_000;
/// Of brackets, compound commands and substitutions. The Bash parser's time can double with each level.
pub const MAX_NESTING: usize = 10;
/// Of programs that run programs, as in `sudo env bash -c`.
pub const MAX_WRAPPING: usize = 16;
/// The text that variables and nested scripts may add up to.
pub const MAX_EXPANDED_BYTES: usize = 4 << 20;
/// The Bash tokenizer recurses at each `$(`, `${` and `$[`, before their depth is known.
pub const MAX_EXPANSIONS: usize = 2000;
/// Address space, of which an ordinary command touches a few pages.
pub const STACK_BYTES: usize = 256 << 20;
