//! Faults to the refusal that the model reads: the causes, then the current rows that the retry needs.

use crate::{
    call::{Call, Refusal},
    conversation::{Conversation, Viewer},
    file::OpenFile,
    page::{Focus, Page, Rows, merged, widened},
    problem::{Fault, Problem},
    wording::Voice,
};

const MULTIPLE: &str = "HASHLINE_MULTIPLE_ANCHOR_ERRORS";
/// Causes past this many are counted, so that the page has room for rows.
const CAUSES_LISTED: usize = 20;

/// For a fault that has no rows to show.
pub fn refuse_plainly(fault: Fault, call: &Call) -> Refusal {
    refuse(vec![fault], &mut [], &[], Viewer { call, conversation: &Conversation::default() })
}

pub fn refuse(mut faults: Vec<Fault>, files: &mut [OpenFile], notes: &[String], viewer: Viewer) -> Refusal {
    let voice = Voice::of(viewer.call);
    faults.sort_by_key(|fault| !fault.problem.is_about_an_anchor());
    let failed_anchors = faults.iter().filter(|fault| fault.problem.is_about_an_anchor()).count();
    let code = if failed_anchors > 1 { MULTIPLE } else { faults[0].problem.code() };
    let cause = |fault: &Fault| {
        let path = fault.file.map(|file| files[file].path.as_str()).or(fault.path.as_deref());
        voice.cause(&fault.problem, fault.item, path.unwrap_or_default())
    };

    let mut page = Page::new(viewer);
    if let [only] = &faults[..] {
        page.line(format!("[{code}] {} {}", cause(only), voice.remedy(&only.problem)).trim_end());
    } else {
        page.line(&format!("[{code}] {}", voice.several_problems(faults.len())));
        for fault in faults.iter().take(CAUSES_LISTED) {
            let remedy = if fault.problem.is_about_an_anchor() { String::new() } else { voice.remedy(&fault.problem) };
            let own_code = fault.problem.code().trim_start_matches("HASHLINE_");
            page.line(format!("- {own_code}: {} {remedy}", cause(fault)).trim_end());
        }
        if faults.len() > CAUSES_LISTED {
            page.line(&voice.and_more(faults.len() - CAUSES_LISTED));
        }
    }
    notes.iter().for_each(|note| page.line(note));

    let lone = matches!(&faults[..], [only] if only.pointed.len() <= 2);
    let context = if lone { viewer.call.settings.context_lines } else { 1 };
    let names_files = files.len() > 1;
    for (index, file) in files.iter_mut().enumerate() {
        let own: Vec<&Fault> = faults.iter().filter(|fault| fault.file == Some(index)).collect();
        if let Some(unshown) = show_rows(&mut page, file, &own, context, names_files) {
            page.closing(&voice.rows_cut(&file.path, unshown));
            break;
        }
    }
    Refusal { code, text: page.finish() }
}

/// Returns the first line that did not fit.
fn show_rows(
    page: &mut Page,
    file: &mut OpenFile,
    faults: &[&Fault],
    context: usize,
    names_file: bool,
) -> Option<usize> {
    let mut pointed: Vec<usize> = faults.iter().flat_map(|fault| fault.pointed.iter().copied()).collect();
    pointed.sort_unstable();
    let around = pointed.iter().map(|&line| widened(line..line + 1, context));
    let len = file.document.len();
    let ranges = around.chain(faults.iter().flat_map(|fault| fault.rows.iter().cloned()));
    let ranges = merged(ranges.map(|range| range.start..range.end.min(len)).collect());

    let spots: Vec<_> = faults.iter().flat_map(|fault| &fault.spots).collect();
    let spot = |line| spots.iter().find(|spot| spot.0 == line).map_or(0, |spot| spot.1);
    let continues_a_line = faults.iter().any(|fault| matches!(fault.problem, Problem::LineCut { .. }));
    // The next window of a cut line is left to `read`, so that the column that the refusal names is the next one.
    let focus = if spots.is_empty() || continues_a_line { Focus::Start } else { Focus::Around(&spot) };
    if names_file && !ranges.is_empty() {
        page.line(&file.path);
    }
    for (index, range) in ranges.into_iter().enumerate() {
        if index > 0 {
            page.line("…");
        }
        let end = page.rows(file, range.clone(), Rows { pointed: &pointed, focus });
        if end < range.end {
            return Some(end);
        }
    }
    None
}
