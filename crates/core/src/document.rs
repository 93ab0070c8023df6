//! A file as it is on disk: one buffer of bytes, and where each line starts.

use std::{borrow::Cow, ops::Range};

use serde::{Deserialize, Serialize};

use crate::{
    encoding::{Charset, Detected, Ending},
    fingerprint,
};

/// The host looks this far for a NUL before it calls a file binary.
const BINARY_SAMPLE_BYTES: usize = 8192;

/// Everything about a file's bytes that its lines do not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    pub charset: Charset,
    pub bom: bool,
    /// The file has a CR and no LF. In any other file a lone CR is text.
    pub cr_only: bool,
}

impl Format {
    fn terminator(self) -> &'static [u8] {
        self.charset.ending(if self.cr_only { Ending::Cr } else { Ending::Lf })
    }

    fn ending_of(self, line: &[u8]) -> Ending {
        let whole_units = !self.charset.is_utf16() || line.len().is_multiple_of(2);
        // This runs for every line, and a call to compare one or two bytes would be most of its cost.
        let ends_with = |ending| {
            let bytes = self.charset.ending(ending);
            line.len() >= bytes.len() && line.iter().rev().zip(bytes.iter().rev()).all(|(one, other)| one == other)
        };
        if !whole_units || !ends_with(if self.cr_only { Ending::Cr } else { Ending::Lf }) {
            Ending::None
        } else if self.cr_only {
            Ending::Cr
        } else if ends_with(Ending::CrLf) {
            Ending::CrLf
        } else {
            Ending::Lf
        }
    }

    /// `line` without its ending.
    pub(crate) fn content(self, line: &[u8]) -> &[u8] {
        &line[..line.len() - self.charset.ending(self.ending_of(line)).len()]
    }

    /// The offset after each terminator in `bytes`.
    fn breaks(self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let terminator = self.terminator();
        let byte = if self.cr_only { b'\r' } else { b'\n' };
        memchr::memchr_iter(byte, bytes).filter_map(move |found| {
            let unit = found & !(terminator.len() - 1);
            (terminator.len() == 1 || bytes[unit..].starts_with(terminator)).then_some(unit + terminator.len())
        })
    }

    /// Each line of `bytes`, with its ending.
    pub(crate) fn lines(self, bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        self.breaks(bytes).chain([bytes.len()]).filter_map(move |end| {
            let line = &bytes[start..end];
            start = end;
            (!line.is_empty()).then_some(line)
        })
    }
}

/// An immutable version of a file. Lines are indexed from 0, and the BOM belongs to none of them.
#[derive(Debug)]
pub struct Document {
    bytes: Vec<u8>,
    /// One more than there are lines. The size limit keeps offsets within 32 bits.
    starts: Vec<u32>,
    format: Format,
    guessed: bool,
    crlf_lines: usize,
}

impl Document {
    /// Reads `bytes` in `charset`, or in the one that they appear to be in.
    pub fn new(bytes: Vec<u8>, charset: Option<Charset>) -> Self {
        let (charset, guessed) = match charset.map_or_else(|| Charset::detect(&bytes), Detected::Certain) {
            Detected::Certain(charset) => (charset, false),
            Detected::Guessed(charset) => (charset, true),
        };
        let bom_len = charset.bom_len(&bytes);
        let with = |cr_only| Format { charset, bom: bom_len > 0, cr_only };
        let has_break = |cr_only| with(cr_only).breaks(&bytes).next().is_some();
        let format = with(!has_break(false) && has_break(true));
        let mut index = Index::new(bom_len, format.breaks(&bytes).count() + 1);
        index.scan(format, &bytes[bom_len..]);
        index.finish(bytes, format, guessed)
    }

    /// Replaces ranges of lines, given in order, by whole lines. Only the new bytes are scanned.
    pub(crate) fn splice<'a>(&self, parts: impl Iterator<Item = (Range<usize>, &'a [u8])> + Clone) -> Self {
        let (added_bytes, added_lines) = parts
            .clone()
            .fold((0, 0), |(bytes, lines), (_, new)| (bytes + new.len(), lines + self.format.breaks(new).count() + 1));
        let mut bytes = Vec::with_capacity(self.bytes.len() + added_bytes);
        bytes.extend_from_slice(&self.bytes[..self.starts[0] as usize]);
        let mut index = Index::new(bytes.len(), self.len() + added_lines);
        index.crlf_lines = self.crlf_lines;
        let mut next = 0;
        for (old, new) in parts.chain([(self.len()..self.len(), &[][..])]) {
            let shift = (bytes.len() as u32).wrapping_sub(self.starts[next]);
            index.starts.extend(self.starts[next + 1..=old.start].iter().map(|start| start.wrapping_add(shift)));
            bytes.extend_from_slice(self.raw(next..old.start));
            index.crlf_lines -= old.clone().filter(|&line| self.ending(line) == Ending::CrLf).count();
            index.scan(self.format, new);
            bytes.extend_from_slice(new);
            next = old.end;
        }
        index.finish(bytes, self.format, self.guessed)
    }

    /// `bytes` as they stand, if that is all the text of their document: UTF-8 with no BOM, CR or NUL.
    pub fn plain_text(bytes: &[u8]) -> Option<&str> {
        let is_plain = memchr::memchr2(b'\r', 0, bytes).is_none() && Charset::UTF_8.bom_len(bytes) == 0;
        match encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(Cow::Borrowed(text)) if is_plain => Some(text),
            _ => None,
        }
    }

    pub fn is_binary(&self) -> bool {
        let sample = &self.bytes[..self.bytes.len().min(BINARY_SAMPLE_BYTES)];
        self.format.charset.decode(sample).contains('\0')
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn is_guessed(&self) -> bool {
        self.guessed
    }

    pub(crate) fn crlf_lines(&self) -> usize {
        self.crlf_lines
    }

    /// Computed when asked for: most calls need none, and a table of them can outweigh the file.
    pub(crate) fn prints(&self, lines: Range<usize>) -> Vec<u64> {
        lines.map(|line| fingerprint::of_line(self.content(line))).collect()
    }

    pub(crate) fn all_prints(&self) -> Vec<u64> {
        self.prints(0..self.len())
    }

    /// The number of lines.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes of these lines, endings included.
    pub fn raw(&self, lines: Range<usize>) -> &[u8] {
        &self.bytes[self.starts[lines.start] as usize..self.starts[lines.end] as usize]
    }

    /// The bytes of a line without its ending.
    pub(crate) fn content(&self, line: usize) -> &[u8] {
        self.format.content(self.raw(line..line + 1))
    }

    pub(crate) fn ending(&self, line: usize) -> Ending {
        self.format.ending_of(self.raw(line..line + 1))
    }

    /// The ending for a new line in place of `line` or next to it.
    pub(crate) fn ending_near(&self, line: usize) -> &'static [u8] {
        let ending = (0..self.len().min(line + 1)).rev().map(|line| self.ending(line)).find(|end| *end != Ending::None);
        ending.map_or(self.format.terminator(), |ending| self.format.charset.ending(ending))
    }

    pub(crate) fn has_final_newline(&self) -> bool {
        !self.is_empty() && self.ending(self.len() - 1) != Ending::None
    }

    /// A line's text without its ending.
    pub fn line(&self, line: usize) -> Cow<'_, str> {
        self.format.charset.decode(self.content(line))
    }

    /// The text of these lines with every ending as LF.
    pub fn text(&self, lines: Range<usize>) -> Cow<'_, str> {
        let text = self.format.charset.decode(self.raw(lines));
        if self.format.cr_only || self.crlf_lines > 0 { self.with_lf(&text).into_owned().into() } else { text }
    }

    /// `text` with whatever would end a line in this file as LF.
    pub(crate) fn with_lf<'t>(&self, text: &'t str) -> Cow<'t, str> {
        match (text.contains('\r'), self.format.cr_only) {
            (false, _) => text.into(),
            (true, false) => text.replace("\r\n", "\n").into(),
            (true, true) => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes.capacity() + self.starts.capacity() * size_of::<u32>()
    }
}

/// The tables of a document that is being built.
struct Index {
    starts: Vec<u32>,
    crlf_lines: usize,
}

impl Index {
    fn new(first_start: usize, lines: usize) -> Self {
        let mut starts = Vec::with_capacity(lines + 1);
        starts.push(first_start as u32);
        Self { starts, crlf_lines: 0 }
    }

    fn scan(&mut self, format: Format, bytes: &[u8]) {
        let has_crlf = !format.cr_only && memchr::memchr(b'\r', bytes).is_some();
        let mut end = self.starts[self.starts.len() - 1];
        for line in format.lines(bytes) {
            end += line.len() as u32;
            self.starts.push(end);
            self.crlf_lines += usize::from(has_crlf && format.ending_of(line) == Ending::CrLf);
        }
    }

    fn finish(self, bytes: Vec<u8>, format: Format, guessed: bool) -> Document {
        Document { bytes, starts: self.starts, format, guessed, crlf_lines: self.crlf_lines }
    }
}
