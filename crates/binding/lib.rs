//! The Node addon. It converts arguments, moves work off the event loop and stops panics; it decides nothing.

pub mod call;
pub mod engine;
pub mod guard;
pub mod input;
pub mod job;
pub mod plan;
pub mod request;
pub mod search;
pub mod session;
pub mod text;
