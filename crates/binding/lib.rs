//! The Node addon. It converts arguments, moves work off the event loop and stops panics; it decides nothing.

mod call;
mod engine;
mod input;
mod job;
mod plan;
mod request;
mod search;
mod session;
