//! Works through the patches of a picture.
//!
//! Every patch first gets the cheap treatment, since most symbols yield to it and each one read
//! rules out the other patches that it covers. Only then do the rest get the costly deduction.

use certes_core::{Budget, Stopped};
use certes_vision::Grey;

use super::deduce::Effort;
use super::findings::{Finding, Findings, Outline};
use super::frame::Frame;
use super::line::{SWINGS, by_any_edges, by_deduction, by_edges};
use super::locate::{Pyramid, magnify};
use super::profile::{Profile, Span};

/// Rows averaged for a first look, and for a close one.
const FEW_ROWS: usize = 5;
const MANY_ROWS: usize = 48;
/// How far a profile runs past the known bars, as a share of their length.
const OVERRUN: f32 = 0.4;
/// Samples across patches in a row that may yield nothing before the smaller ones are given up. A
/// cluttered megapixel has about 20,000, and a page of print several times the limit.
const MOST_BARREN: usize = 70_000;
/// Deductions that may fail before the less promising patches are given up.
const MOST_FAILURES: usize = 12;

/// For bars of at least each height, in periods of bar and space, how alike their tops and bottoms
/// must be to deserve a deduction. A line of print is 2 to 4 high and seldom reaches 0.94; a symbol
/// is lower only under heavy blur, and less alike only when its modules are about a pixel.
const BARLIKE: [(f32, f32); 3] = [(0.9, 0.98), (2.0, 0.94), (4.5, 0.7)];
/// Edges enough to be sure of a grating at first sight.
const LONG: usize = 24;
/// The period, in pixels, below which a fit needs the pixels themselves.
const FINE: f32 = 4.7;
/// The likeness that earns a thorough deduction even beside other symbols.
const UPRIGHT: f32 = 0.985;

/// Spans that their edges did not read.
struct Unread<'a> {
    frame: Frame<'a>,
    profile: Profile,
    /// Each with how alike the tops and bottoms of its bars are.
    spans: Vec<(Finding, f32)>,
}

/// What the edges made of a frame.
enum Examined<'a> {
    /// A symbol, which fills this frame.
    Read(Frame<'a>),
    Unread(Box<Unread<'a>>),
    /// Bars that are no symbol.
    Barren,
    /// No bars run through the frame's middle.
    Hollow,
}

pub(super) fn search(
    picture: Grey<'_>,
    findings: &mut Findings<'_>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let pyramid = Pyramid::new(picture);
    let (mut unread, mut barren) = (Vec::new(), 0);
    for patch in pyramid.patches() {
        budget.check()?;
        if barren > MOST_BARREN || findings.covers(magnify(patch.centre, patch.level, 0)) {
            continue;
        }
        // Symbols printed close together make one patch, so what one leaves over is tried too.
        let mut frames = Vec::from_iter(Frame::new(&pyramid, &patch).map(|frame| (frame, true)));
        while let Some((frame, whole)) = frames.pop() {
            budget.check()?;
            barren += frame.samples();
            let before = findings.count();
            match examine(frame, findings) {
                Examined::Read(inner) if findings.count() > before => {
                    frames.extend(frame.around(&inner).map(|rest| (rest, true)));
                    barren = 0;
                }
                Examined::Unread(spans) => unread.push(*spans),
                Examined::Hollow if whole => {
                    frames.extend(frame.halves().map(|half| (half, false)))
                }
                _ => {}
            }
        }
    }
    deduce(unread, findings, budget)
}

fn deduce(
    mut unread: Vec<Unread<'_>>,
    findings: &mut Findings<'_>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let promise =
        |(finding, likeness): &(Finding, f32)| finding.span.promise() as f32 * (likeness - 0.65);
    unread.sort_by_cached_key(|it| (-100.0 * promise(&it.spans[0])) as i32);
    let mut failed: Vec<(Outline, bool)> = Vec::new();
    for Unread { frame, profile, spans } in unread {
        for (finding, likeness) in spans {
            let (place, inverted) = (outline(&frame, &profile, &finding), finding.span.inverted);
            let same = |(other, polarity): &(Outline, bool)| {
                *polarity == inverted
                    && other.contains(place.centre())
                    && (other.length() / place.length() - 1.0).abs() < 0.04
            };
            if failed.len() == MOST_FAILURES
                || findings.covers(place.centre())
                || failed.iter().any(same)
            {
                continue;
            }
            let thorough = likeness > UPRIGHT || (findings.count() == 0 && failed.len() < 2);
            let finding =
                by_deduction(&profile, finding, Effort { thorough, taper: frame.taper() }, budget)?;
            if !finding.is_sure() {
                failed.push((place, inverted));
            }
            record(&frame, &profile, &finding, findings);
        }
    }
    Ok(())
}

/// Adds `finding`, and gives the frame of its bars alone.
fn record<'a>(
    frame: &Frame<'a>,
    profile: &Profile,
    finding: &Finding,
    findings: &mut Findings<'_>,
) -> Frame<'a> {
    findings.add(finding, profile, outline(frame, profile, finding));
    frame.over(finding.span.ends().map(|end| profile.axis.at(end)))
}

fn outline(frame: &Frame<'_>, profile: &Profile, finding: &Finding) -> Outline {
    Outline(frame.corners(finding.ends().map(|end| profile.axis.at(end))))
}

/// Fits `frame` to its whole symbol and tries the edges.
fn examine<'a>(frame: Frame<'a>, findings: &mut Findings<'_>) -> Examined<'a> {
    // A frame fitted to part of a symbol may leave the bars through their tops, and show a false
    // end. So nothing is believed until the frame has been fitted to the very span that it shows.
    let Some(mut frame) = frame.straightened().filter(|frame| !frame.is_print()) else {
        return Examined::Hollow;
    };
    for _ in 0..3 {
        let Some(profile) = frame.profile(OVERRUN, FEW_ROWS) else { return Examined::Barren };
        let spans = profile.spans(SWINGS[0]);
        let finding = by_edges(&profile, &spans);
        let Some(span) = finding.as_ref().map(|it| &it.span).or(spans.first()) else { break };
        if finding.is_none() && span.edges.len() > LONG && spans.iter().all(Span::is_grating) {
            return Examined::Barren;
        }
        let range = span.ends().map(|end| profile.axis.at(end));
        let settled =
            (0..2).all(|end| (range[end] - frame.range[end]).abs() < 0.15 * (range[1] - range[0]));
        if let Some(finding) = finding.filter(|finding| settled && finding.is_sure()) {
            return Examined::Read(record(&frame, &profile, &finding, findings));
        }
        let refitted = frame.over(range).straightened();
        frame = refitted.unwrap_or(frame);
        if settled || refitted.is_none() {
            break;
        }
    }
    look_closely(frame, findings).unwrap_or(Examined::Barren)
}

/// Tries the edges again with more rows, and then in bands, one of which may miss a glare or a tear.
fn look_closely<'a>(frame: Frame<'a>, findings: &mut Findings<'_>) -> Option<Examined<'a>> {
    let mut read = |profile: &Profile| {
        by_any_edges(profile).map(|it| Examined::Read(record(&frame, profile, &it, findings)))
    };
    let mut profile = frame.profile(OVERRUN, MANY_ROWS)?;
    let spans = match read(&profile) {
        Ok(read) => return Some(read),
        Err(spans) if spans.is_empty() && frame.is_low() => return None,
        Err(spans) => spans,
    };
    let (axis, bands) = (profile.axis, frame.bands(OVERRUN, FEW_ROWS));
    if !frame.is_low()
        && let Some(read) = bands.iter().flatten().find_map(|band| read(band).ok())
    {
        return Some(read);
    }

    let judged = |finding: Finding| {
        let span = &finding.span;
        let height = frame.mean_height() / axis.slope / span.period(0.25);
        let least = BARLIKE.iter().rfind(|row| height > row.0)?.1;
        let (range, element) =
            (span.ends().map(|end| axis.at(end)), span.period(0.5) * axis.slope / 2.0);
        let likeness = match &bands {
            [Some(top), _, Some(bottom)] => top.likeness(bottom, range, element),
            _ => least,
        };
        (likeness >= least).then_some((finding, likeness))
    };
    let spans: Vec<_> = spans.into_iter().filter_map(judged).collect();
    if spans.first()?.0.span.period(0.5) * axis.slope < FINE {
        profile.pixels = frame.pixels(&profile);
    }
    Some(Examined::Unread(Box::new(Unread { frame, profile, spans })))
}
