//! The anchor engine and the atomic edit planner. It is pure: bytes go in, and text or a plan of writes comes out.
//!
//! A [`Session`] stands for one agent. It gives each line that it shows an anchor, follows that line through later
//! changes, and plans an edit only where it can prove that the agent saw what is replaced.
//!
//! ```
//! use hashline_core::{Call, EditRequest, Input, Prepared, ReadRequest, Session, Toolset};
//!
//! let mut session = Session::new("agent".into(), None);
//! let call = |message| Call { message, tools: Toolset::full(), ..Call::default() };
//! let read = ReadRequest::parse(r#"{"file_path":"f"}"#, &call(1))?;
//! let reply = session.read(&call(1), &read, Input::new("f", "a\r\nb\r\n"))?;
//! let anchor = reply.text.lines().find_map(|row| row.strip_suffix("|b")).unwrap();
//!
//! let json = format!(r#"{{"file_path":"f","anchor":"{anchor}","new_string":"B"}}"#);
//! let edit = EditRequest::parse(&json, &call(2))?;
//! let changed_outside = Input::new("f", "new\r\na\r\nb\r\n");
//! let Prepared::Writes(plan) = session.prepare_edit(&call(2), &edit, vec![changed_outside])? else { panic!() };
//! assert_eq!(plan.writes[0].after().unwrap().bytes(), b"new\r\na\r\nB\r\n");
//! # Ok::<(), hashline_core::Refusal>(())
//! ```

mod align;
mod anchor;
mod call;
mod card;
mod change;
mod conversation;
mod document;
mod encoding;
mod file;
mod fingerprint;
pub mod limits;
mod lineage;
mod page;
mod plan;
mod problem;
mod record;
mod refuse;
mod request;
mod session;
pub mod store;
pub mod syntax;
mod wording;

pub use crate::{
    anchor::Style,
    call::{Call, Refusal, Reply, Settings, Toolset},
    change::{Change, Hunk, Kept, between},
    conversation::Conversation,
    document::{Document, Format},
    encoding::Charset,
    file::{Access, Content, HostObservation, Input},
    request::{EditRequest, GrepRequest, ReadRequest, UndoRequest},
    session::{FileState, Findings, Hit, Plan, Prepared, Session, Write},
    wording::{Guidance, Schema, Schemas, guidance, schemas},
};
