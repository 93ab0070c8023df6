//! Replacing quoted text: inside anchored lines, or anywhere in the file as the host's `edit` does.

use std::ops::Range;

use memchr::memmem;

use super::{
    Planner,
    resolve::{Need, Reach, Shortfall},
    step::{self, Role, Step, Tail},
};
use crate::{
    document::Document,
    encoding::Ending,
    file::HostObservation,
    limits::{MAX_FILE_BYTES, MAX_ROW_CHARS},
    lineage::{Lineage, Origin, Place},
    problem::{Fault, Limit, Problem},
    record::{Observed, Sight},
    request::Span,
};

/// A refusal shows the rows of at most this many matches.
const MATCHES_SHOWN: usize = 50;
/// When a text is missing from an anchored range, this much of the range is shown.
const RANGE_ROWS_SHOWN: usize = 200;

/// A byte offset in a line's text. A match that takes a line's ending ends at offset 0 of the next line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    line: usize,
    offset: usize,
}

type Match = Range<Position>;

/// The quoted text and its replacement.
type Texts<'a> = (&'a str, &'a str);

pub struct Splice<'a> {
    item: usize,
    found: Match,
    texts: Texts<'a>,
    /// The anchors that it was sent with, and their lines.
    named: Option<(&'a Span, Range<usize>)>,
}

fn lines_of(found: &Match) -> Range<usize> {
    found.start.line..found.end.line + usize::from(found.end.offset > 0)
}

/// The matches of `old` in `lines` that do not overlap, with CRLF and LF alike.
fn find(document: &Document, lines: Range<usize>, old: &str) -> Vec<Match> {
    let (text, old) = (document.text(lines.clone()), document.with_lf(old));
    let (mut reached, mut position) = (0, Position { line: lines.start, offset: 0 });
    let mut position_of = |offset: usize| {
        position = advanced(position, &text[reached..offset]);
        reached = offset;
        position
    };
    memmem::find_iter(text.as_bytes(), old.as_bytes()).map(|at| position_of(at)..position_of(at + old.len())).collect()
}

fn advanced(from: Position, text: &str) -> Position {
    match memchr::memrchr(b'\n', text.as_bytes()) {
        None => Position { offset: from.offset + text.len(), ..from },
        Some(last) => Position {
            line: from.line + memchr::memchr_iter(b'\n', text.as_bytes()).count(),
            offset: text.len() - last - 1,
        },
    }
}

impl<'a> Planner<'a> {
    pub(super) fn within(&mut self, file: usize, span: &'a Span, texts: Texts<'a>, all: bool) -> Option<()> {
        let Reach { lines, named } = self.range(file, span, Need::Nothing)?;
        let matches = find(&self.files[file].document, lines.clone(), texts.0);
        if matches.is_empty() {
            let rows = lines.start..lines.end.min(lines.start + RANGE_ROWS_SHOWN);
            return self
                .fail(Problem::NoMatch { anchored: true }.in_file(file).pointing([lines.start]).showing([rows]));
        }
        self.accept(file, matches, texts, all, Some((span, named)))
    }

    pub(super) fn literal(&mut self, file: usize, texts: Texts<'a>, all: bool) -> Option<()> {
        let open = &self.files[file];
        let current = || find(&open.document, 0..open.document.len(), texts.0);
        let matches = match (&open.record.observed, open.observation) {
            (Observed::Current, _) | (Observed::Never, HostObservation::Current | HostObservation::Unchecked) => {
                current()
            }
            (Observed::Earlier { .. }, HostObservation::Current) => current(),
            (Observed::Never, _) => return self.fail(Problem::NotObserved.in_file(file)),
            (Observed::Earlier { version: Some((earlier, lineage)), .. }, _) => {
                let observed = find(earlier, 0..earlier.len(), texts.0);
                if observed.is_empty() {
                    // The text may be quoted from the rows of a refusal.
                    self.vouched_for(file, current(), 0)?
                } else {
                    self.carried_over(file, &observed, lineage, all)?
                }
            }
            (&Observed::Earlier { revision, version: None }, _) => self.vouched_for(file, current(), revision)?,
        };
        if matches.is_empty() {
            let near = nearest(&open.document, texts.0);
            return self.fail(Problem::NoMatch { anchored: false }.in_file(file).showing(near));
        }
        self.accept(file, matches, texts, all, None)
    }

    /// The `observed` matches at their places in today's file, if their lines are unchanged.
    fn carried_over(&mut self, file: usize, observed: &[Match], earlier: &Lineage, all: bool) -> Option<Vec<Match>> {
        let open = &self.files[file];
        let lineage = &open.record.lineage;
        let ids = |lineage: &Lineage, lines| lineage.lines(lines).map(|(id, _)| id).collect::<Vec<_>>();
        let (mut matches, mut lost) = (Vec::new(), Vec::new());
        for found in observed {
            let lines = lines_of(found);
            let then = ids(earlier, lines.clone());
            match then.first().and_then(|&id| lineage.place(id)) {
                Some(Place::Live(line))
                    if ids(lineage, line..line + lines.len()) == then
                        && (found.end.offset > 0 || open.document.ending(line + lines.len() - 1) != Ending::None) =>
                {
                    let shifted =
                        |position: Position| Position { line: position.line - lines.start + line, ..position };
                    matches.push(shifted(found.start)..shifted(found.end));
                }
                Some(Place::Live(line) | Place::Gone(line)) => lost.push(line..line + lines.len()),
                None => lost.push(lines),
            }
        }
        if lost.is_empty() {
            return Some(matches);
        }
        let problem = if observed.len() > 1 && !all {
            Problem::ManyMatches { count: observed.len() }
        } else {
            Problem::StaleLiteral
        };
        let last = open.document.len().saturating_sub(1);
        let pointed: Vec<_> = lost.iter().map(|lines| lines.start.min(last)).take(MATCHES_SHOWN).collect();
        self.fail(
            problem
                .in_file(file)
                .pointing(pointed)
                .showing(lost.into_iter().chain(matches.iter().map(lines_of)).take(MATCHES_SHOWN)),
        )
    }

    /// For when the observed text cannot say: today's matches, if nothing in them is newer than `revision` and unseen.
    fn vouched_for(&mut self, file: usize, matches: Vec<Match>, revision: u32) -> Option<Vec<Match>> {
        let record = &self.files[file].record;
        let is_sound = |found: &Match| {
            record.lineage.lines(lines_of(found)).all(|line| {
                let is_news = matches!(line.1, Origin::Outside { revision: born } if born > revision);
                !is_news || record.sight(line, self.viewer) != Sight::Unseen
            })
        };
        if matches.iter().all(is_sound) {
            return Some(matches);
        }
        self.fail(self.with_matches(Problem::StaleLiteral.in_file(file), file, &matches))
    }

    fn accept(
        &mut self,
        file: usize,
        matches: Vec<Match>,
        texts: Texts<'a>,
        all: bool,
        named: Option<(&'a Span, Range<usize>)>,
    ) -> Option<()> {
        if matches.len() > 1 && !all {
            let problem = Problem::ManyMatches { count: matches.len() };
            return self.fail(self.with_matches(problem.in_file(file), file, &matches));
        }
        if matches.len().saturating_mul(texts.1.len()) > MAX_FILE_BYTES {
            return self.fail(Problem::TooLarge(Limit::File).in_file(file));
        }
        let item = self.item;
        self.splices[file].extend(matches.into_iter().map(|found| Splice { item, found, texts, named: named.clone() }));
        Some(())
    }

    fn with_matches(&self, fault: Fault, file: usize, matches: &[Match]) -> Fault {
        let document = &self.files[file].document;
        let mut shown: Vec<&Match> = Vec::new();
        for found in matches {
            if shown.len() < MATCHES_SHOWN && shown.last().is_none_or(|last| last.start.line != found.start.line) {
                shown.push(found);
            }
        }
        let spot =
            |found: &&Match| (found.start.line, document.line(found.start.line)[..found.start.offset].chars().count());
        let fault = Fault { spots: shown.iter().map(spot).collect(), ..fault };
        fault.pointing(shown.iter().map(|found| found.start.line)).showing(shown.into_iter().map(lines_of))
    }

    /// Turns the file's splices into steps. Those that share a line become one.
    pub(super) fn apply_splices(&mut self, file: usize) {
        let mut splices = std::mem::take(&mut self.splices[file]);
        splices.sort_by_key(|splice| splice.found.start);
        if let Some([first, second]) =
            splices.array_windows().find(|[first, second]| second.found.start < first.found.end)
        {
            self.item = first.item.max(second.item);
            let fault = Problem::Overlap { other: first.item.min(second.item) }.in_file(file);
            self.fail::<()>(fault.pointing([second.found.start.line]));
            return;
        }
        let mut shortfalls: Vec<(&Splice, Shortfall)> = Vec::new();
        for group in splices.chunk_by(|first, second| first.found.end.line == second.found.start.line) {
            self.item = group[0].item;
            let step = match spliced(&self.files[file].document, group) {
                Ok(None) => continue,
                Ok(Some(step)) => Ok(Step { known: self.knows(file, step.old.clone()), ..step }),
                Err(problem) => Err(problem),
            };
            if let (Ok(step), Some((_, named))) = (&step, &group[0].named) {
                let shortfall = self.shortfall_within(file, step.old.clone(), named, Need::Shown);
                match shortfalls.pop_if(|(splice, _)| splice.item == self.item) {
                    Some((splice, earlier)) => shortfalls.push((splice, earlier.join(shortfall))),
                    None => shortfalls.push((&group[0], shortfall)),
                }
            }
            self.push(file, step);
        }
        for (splice, shortfall) in shortfalls {
            if let Some((span, named)) = splice.named.clone() {
                self.item = splice.item;
                self.refuse_for(file, shortfall.tidied(), span, named);
            }
        }
    }
}

/// The step for splices that share lines, cut down to the lines that change. `None` if none does.
fn spliced(document: &Document, group: &[Splice]) -> Result<Option<Step>, Problem> {
    let first = group[0].found.start.line;
    let mut cursor = Cursor::new(document, first);
    let mut bytes = Vec::new();
    let mut spot = None;
    for Splice { found, texts, .. } in group {
        // Text that the call only quotes keeps its bytes, which encoding it again might not give back.
        let (old, new) = (document.with_lf(texts.0), document.with_lf(texts.1));
        let (head, tail) = common_ends(&old, &new);
        let start = advanced(found.start, &old[..head]);
        let end = advanced(start, &old[head..old.len() - tail]);
        bytes.extend_from_slice(cursor.advance(start));
        spot = spot.or_else(|| Some(cursor.characters()));
        for (piece, line) in new[head..new.len() - tail].split_inclusive('\n').zip(start.line..) {
            bytes.extend_from_slice(&step::encode(document, piece.trim_end_matches('\n'))?);
            if piece.ends_with('\n') {
                bytes.extend_from_slice(document.ending_near(line.min(end.line)));
            }
        }
        cursor.advance(end);
        bytes.extend_from_slice(cursor.advance(found.end));
    }
    let format = document.format();
    let ends_open = |bytes: &[u8]| !bytes.is_empty() && format.content(bytes).len() == bytes.len();
    let mut old = first..cursor.position.line;
    if old.end < document.len() && (cursor.position.offset > 0 || ends_open(&bytes)) {
        old.end += 1;
        bytes.extend_from_slice(cursor.advance(Position { line: old.end, offset: 0 }));
    }

    let mut new: &[&[u8]] = &format.lines(&bytes).collect::<Vec<_>>();
    let is_same = |old: usize, new: &[u8]| document.raw(old..old + 1) == new;
    while let [line, rest @ ..] = new
        && !old.is_empty()
        && is_same(old.start, line)
    {
        (old.start, new) = (old.start + 1, rest);
    }
    while let [rest @ .., line] = new
        && !old.is_empty()
        && is_same(old.end - 1, line)
    {
        (old.end, new) = (old.end - 1, rest);
    }
    if old.is_empty() && new.is_empty() {
        return Ok(None);
    }
    let mut bytes = new.concat();
    let tail = if ends_open(&bytes) { Tail::Open } else { Tail::Ended };
    if tail == Tail::Open {
        bytes.extend_from_slice(document.ending_near(old.end));
    }
    Ok(Some(Step { tail, spot: spot.unwrap_or(0), ..Step::new(old, bytes, Role::Within) }))
}

/// How many bytes two texts share at their start, and then at their end.
fn common_ends(old: &str, new: &str) -> (usize, usize) {
    let width = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
    let head = old.chars().zip(new.chars()).map_while(width).sum();
    (head, old[head..].chars().rev().zip(new[head..].chars().rev()).map_while(width).sum())
}

/// Walks forward through a document's text and gives the bytes that it passes.
struct Cursor<'d> {
    document: &'d Document,
    position: Position,
    /// The text of the position's line, and the position's offset in that line's bytes.
    text: std::borrow::Cow<'d, str>,
    raw_offset: usize,
}

impl<'d> Cursor<'d> {
    fn new(document: &'d Document, line: usize) -> Self {
        let text = if line < document.len() { document.line(line) } else { "".into() };
        Self { document, position: Position { line, offset: 0 }, text, raw_offset: 0 }
    }

    fn advance(&mut self, to: Position) -> &'d [u8] {
        let document = self.document;
        let rest = &document.raw(self.position.line..document.len())[self.raw_offset..];
        let mut passed = 0;
        if to.line > self.position.line {
            passed = document.raw(self.position.line..to.line).len() - self.raw_offset;
            *self = Self::new(document, to.line);
        }
        if to.offset > self.position.offset {
            let content = &document.content(to.line)[self.raw_offset..];
            let len = document.format().charset.measure(content, &self.text[self.position.offset..to.offset]);
            (passed, self.raw_offset, self.position) = (passed + len, self.raw_offset + len, to);
        }
        &rest[..passed]
    }

    /// The position in characters, which only a long line's row needs.
    fn characters(&self) -> usize {
        if self.text.len() > MAX_ROW_CHARS { self.text[..self.position.offset].chars().count() } else { 0 }
    }
}

/// Where a literal that has no match was probably meant: around the most telling of its lines that does occur.
fn nearest(document: &Document, old: &str) -> Option<Range<usize>> {
    const TRIED_LINES: usize = 8;
    let text = document.text(0..document.len());
    let mut lines: Vec<(usize, &str)> =
        old.lines().map(str::trim).enumerate().filter(|(_, line)| line.len() > 2).collect();
    lines.sort_by_key(|(_, line)| usize::MAX - line.len());
    let halves = lines.first().into_iter().flat_map(|&(index, line)| {
        let (head, tail) = line.split_at(line.floor_char_boundary(line.len() / 2));
        [(index, head), (index, tail)].into_iter().filter(|(_, half)| half.len() > 3)
    });
    let (index, found) = lines
        .iter()
        .copied()
        .take(TRIED_LINES)
        .chain(halves)
        .find_map(|(index, line)| Some((index, text.find(line)?)))?;
    let start = advanced(Position { line: 0, offset: 0 }, &text[..found]).line.saturating_sub(index);
    Some(start.saturating_sub(1)..start + old.lines().count().min(RANGE_ROWS_SHOWN) + 1)
}
