//! Works through the patches of a picture.
//!
//! Every patch first gets the cheap treatment, since most symbols yield to it and each one read
//! rules out the other patches that it covers. Only then do the rest get the costly deduction.

use certes_core::{Budget, Stopped};
use certes_vision::Grey;

use super::findings::{Finding, Findings, Outline};
use super::frame::Frame;
use super::line::{SWINGS, by_any_edges, by_deduction, by_edges};
use super::locate::{Pyramid, magnify};
use super::profile::Profile;

/// Rows averaged for a first look, and for a close one.
const FEW_ROWS: usize = 5;
const MANY_ROWS: usize = 48;
/// How far a profile runs past the known bars, as a share of their length.
const OVERRUN: f32 = 0.4;
/// Deductions that may fail before the less promising patches are given up.
const MOST_FAILURES: usize = 12;

/// Spans that their edges did not read.
struct Unread<'a> {
    frame: Frame<'a>,
    profile: Profile,
    spans: Vec<Finding>,
}

pub(super) fn search(picture: Grey<'_>, findings: &mut Findings<'_>, budget: &Budget) -> Result<(), Stopped> {
    let pyramid = Pyramid::new(picture);
    let mut unread = Vec::new();
    for patch in pyramid.patches() {
        budget.check()?;
        if !findings.covers(magnify(patch.centre, patch.level, 0)) {
            unread.extend(Frame::new(&pyramid, &patch).and_then(|frame| examine(frame, findings)));
        }
    }
    unread.sort_by_cached_key(|it| -it.spans[0].span.promise());

    let mut failed: Vec<(Outline, bool)> = Vec::new();
    for Unread { frame, profile, spans } in unread {
        for finding in spans {
            let (place, inverted) = (outline(&frame, &profile, &finding), finding.span.inverted);
            let same = |(other, polarity): &&(Outline, bool)| {
                *polarity == inverted && other.contains(place.centre()) && (other.length() / place.length() - 1.0).abs() < 0.1
            };
            if findings.covers(place.centre()) || failed.iter().filter(same).count() >= 2 {
                continue;
            }
            if failed.len() >= MOST_FAILURES {
                return Ok(());
            }
            let finding = by_deduction(&profile, finding, budget)?;
            if !finding.is_sure() {
                failed.push((place, inverted));
            }
            findings.add(&finding, &profile, outline(&frame, &profile, &finding));
        }
    }
    Ok(())
}

fn outline(frame: &Frame<'_>, profile: &Profile, finding: &Finding) -> Outline {
    Outline(frame.corners(finding.ends().map(|end| profile.axis.at(end))))
}

/// Fits `frame` to its whole symbol and tries the edges. What they do not read is given back.
fn examine<'a>(frame: Frame<'a>, findings: &mut Findings<'_>) -> Option<Unread<'a>> {
    // A frame fitted to part of a symbol may leave the bars through their tops, and show a false
    // end. So nothing is believed until the frame has been fitted to the very span that it shows.
    let mut frame = frame.straightened()?;
    for _ in 0..3 {
        let profile = frame.profile(OVERRUN, FEW_ROWS)?;
        let spans = profile.spans(SWINGS[0]);
        let finding = by_edges(&profile, &spans);
        let Some(span) = finding.as_ref().map(|it| &it.span).or(spans.first()) else { break };
        let range = span.ends().map(|end| profile.axis.at(end));
        if (0..2).any(|end| (range[end] - frame.range[end]).abs() > 0.15 * (range[1] - range[0])) {
            let Some(refitted) = frame.over(range).straightened() else { break };
            frame = refitted;
        } else if let Some(finding) = finding.filter(Finding::is_sure) {
            findings.add(&finding, &profile, outline(&frame, &profile, &finding));
            return None;
        } else {
            frame = frame.over(range).straightened().unwrap_or(frame);
            break;
        }
    }
    let profile = frame.profile(OVERRUN, MANY_ROWS)?;
    match by_any_edges(&profile) {
        Ok(finding) => {
            findings.add(&finding, &profile, outline(&frame, &profile, &finding));
            None
        }
        Err(spans) => (!spans.is_empty()).then_some(Unread { frame, profile, spans }),
    }
}
