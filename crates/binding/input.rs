//! A file on its way to the engine.

use std::{
    fs::{self, File},
    io::{self, Read},
    sync::Arc,
};

use hashline_core::{self as core, Access, Content, Document, HostObservation, limits::MAX_FILE_BYTES};
use napi::bindgen_prelude::Uint8Array;
use napi_derive::napi;

use crate::job::Failure;

#[napi]
pub const MAX_FILE_SIZE: u32 = MAX_FILE_BYTES as u32;

const COMPARE_CHUNK_BYTES: usize = 256 << 10;

/// With none of `bytes`, `diskPath` and `tooLarge`, the file does not exist.
#[napi(object, object_to_js = false)]
pub struct Input {
    /// The name to use in messages.
    pub path: String,
    /// The resolved path, by default `path`. Inputs with one key are one file.
    pub key: Option<String>,
    pub bytes: Option<Uint8Array>,
    /// Where the addon can read the file itself, which spares the event loop and two copies.
    pub disk_path: Option<String>,
    pub too_large: Option<bool>,
    /// What a write could do, by default anything.
    #[napi(ts_type = "'full' | 'text-only' | 'read-only' | 'denied'")]
    pub access: Option<String>,
    /// Whether the host's own record has the agent seeing this version, or the host keeps none.
    #[napi(ts_type = "'current' | 'unchecked'")]
    pub observation: Option<String>,
}

impl Input {
    pub fn load(self, session: &core::Session) -> Result<core::Input, Failure> {
        let key = self.key.unwrap_or_else(|| self.path.clone());
        let content = match (self.bytes, self.disk_path) {
            _ if self.too_large == Some(true) => Content::TooLarge,
            (Some(bytes), _) => Content::Bytes(bytes.to_vec()),
            (None, Some(path)) => read_steadily(&path, session.held(&key)).map_err(|error| {
                let code = if error.kind() == io::ErrorKind::PermissionDenied {
                    "FS_PERMISSION_DENIED"
                } else {
                    "FS_IO_ERROR"
                };
                Failure::new(code, format!("cannot read \"{}\": {error}", self.path))
            })?,
            (None, None) => Content::Missing,
        };
        let access = match self.access.as_deref() {
            Some("text-only") => Access::TextOnly,
            Some("read-only") => Access::ReadOnly,
            Some("denied") => Access::Denied,
            _ => Access::Full,
        };
        let observation = match self.observation.as_deref() {
            Some("current") => HostObservation::Current,
            Some("unchecked") => HostObservation::Unchecked,
            _ => HostObservation::NotCurrent,
        };
        Ok(core::Input { key, path: self.path, content, access, observation })
    }
}

/// Reads again, once, if the file was written to meanwhile.
fn read_steadily(path: &str, held: Option<Arc<Document>>) -> io::Result<Content> {
    let stamp = || fs::metadata(path).map(|metadata| (metadata.len(), metadata.modified().ok()));
    let read = || -> io::Result<_> {
        let before = stamp()?;
        let content = match &held {
            _ if before.0 > MAX_FILE_BYTES as u64 => Content::TooLarge,
            // Bytes are compared, since a timestamp can miss a change.
            Some(held) if before.0 == held.bytes().len() as u64 && has_bytes(path, held.bytes())? => {
                Content::Held(Arc::clone(held))
            }
            _ => {
                let mut bytes = Vec::with_capacity(before.0 as usize);
                File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
                Content::Bytes(bytes)
            }
        };
        Ok((content, stamp()? == before))
    };
    match read().and_then(|(content, is_steady)| if is_steady { Ok(content) } else { Ok(read()?.0) }) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Content::Missing),
        outcome => outcome,
    }
}

fn has_bytes(path: &str, mut expected: &[u8]) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let mut buffer = vec![0; COMPARE_CHUNK_BYTES.min(expected.len() + 1)];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(expected.is_empty()),
            len if expected.split_off(..len) == Some(&buffer[..len]) => {}
            _ => return Ok(false),
        }
    }
}
