//! Works through the patches of a picture.
//!
//! Every patch first gets the cheap treatment, since most symbols yield to it and each one read
//! rules out the other patches that it covers. Only then do the rest get the costly deduction, but
//! for a brief one on the first few.

use std::ops::Range;

use certes_core::{Budget, Stopped};
use certes_vision::Grey;

use super::add_on;
use super::deduce::Effort;
use super::findings::{Finding, Findings};
use super::frame::Frame;
use super::line::{Unspelt, by_any_edges, by_deduction, by_edges, by_modules};
use super::locate::{Pyramid, magnify};
use super::matrix::is_matrix;
use super::outline::Outline;
use super::profile::{Profile, SWINGS, Span};
use super::stack::layers;

/// Rows averaged for a first look, and for a close one.
const FEW_ROWS: usize = 5;
const MANY_ROWS: usize = 48;
/// How far a profile runs past the known bars, as a share of their length.
const OVERRUN: f32 = 0.4;
/// The same along the rims, where glare may have hidden more of the bars than it left.
const RIM_OVERRUN: f32 = 1.6;
/// The grey level of glare.
const GLARING: f32 = 245.0;
/// Samples across patches in a row that may yield nothing before the smaller ones are given up. A
/// cluttered megapixel has about 20,000, and a page of print several times the limit.
const MAX_BARREN: usize = 70_000;
/// How often a frame may be parted into layers, which curved or spoilt bars could allow for ever.
const MAX_PARTINGS: usize = 3;
/// Deductions in a row that may fail before the less promising patches are given up.
const MAX_FAILURES: usize = 12;

/// The first unread frames, whose likeliest span is searched for a modular symbol at once.
const EAGER: usize = 3;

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
/// The likeness below which the upper and lower parts of the bars are also deduced by themselves.
const UNSPOILT: f32 = 0.95;

/// Spans that their edges did not read.
struct Unread<'a> {
    frame: Frame<'a>,
    profile: Profile,
    /// Each with how alike the tops and bottoms of its bars are.
    spans: Vec<(Finding, f32)>,
    /// Those worth a brief search for a modular symbol: of `profile`, and then of its bands.
    apart: Vec<(Option<Profile>, Vec<Span>)>,
    /// How many of those have had it.
    searched: usize,
}

/// What the edges made of a frame.
enum Examined<'a> {
    /// A symbol, which fills this frame.
    Read(Frame<'a>),
    Unread(Box<Unread<'a>>),
    /// Labels one above another, each in a frame of its own.
    Stack(Vec<Frame<'a>>),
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
    let (patches, chequered) = pyramid.patches(budget)?;
    for patch in patches {
        budget.check()?;
        let height = patch.height * (1 << patch.level) as f32;
        if findings.accounts_for(magnify(patch.centre, patch.level, 0), height) {
            continue;
        } else if barren > MAX_BARREN {
            findings.gave_up = true;
            break;
        }
        if let Some(frame) = Frame::new(&pyramid, &patch) {
            work_through(frame, findings, &mut unread, &mut barren, budget)?;
        }
    }
    deduce(unread, findings, budget)?;
    if findings.count() == 0 {
        let lattices =
            chequered.into_iter().filter(|&(level, at)| is_matrix(pyramid.level(level), at));
        findings.lattices = lattices.take(3).count();
    }
    Ok(())
}

/// Examines the frame of a patch. Symbols printed close together make one patch, so what one leaves
/// over is tried too. `barren` counts the samples examined since the last symbol.
fn work_through<'a>(
    frame: Frame<'a>,
    findings: &mut Findings<'_>,
    unread: &mut Vec<Unread<'a>>,
    barren: &mut usize,
    budget: &Budget,
) -> Result<(), Stopped> {
    // Each frame has the number of times that it has been parted since a symbol was read.
    let (mut frames, earlier) = (vec![(frame, 0)], findings.count());
    while let Some((frame, parted)) = frames.pop() {
        budget.check()?;
        if frame.is_covered(|point| findings.covers(point)) {
            continue;
        }
        *barren += frame.samples();
        let (before, part) = (findings.count(), |frame| (frame, parted + 1));
        match examine(frame, findings) {
            Examined::Read(inner) if findings.count() > before => {
                frames.extend(frame.around(&inner).map(|rest| (rest, 0)));
                *barren = 0;
            }
            Examined::Stack(_) if parted >= MAX_PARTINGS => {}
            Examined::Stack(layers) => {
                frames.extend(frame.beside(layers[0].range).chain(layers).map(part));
            }
            Examined::Unread(mut spans) => {
                // If this succeeds, the same bars need not be examined at the other scales.
                if unread.len() < EAGER && parted == 0 && before == 0 {
                    search_modules(std::slice::from_ref(&spans), 0..1, findings, budget)?;
                    spans.searched = 1;
                }
                if findings.count() > before {
                    frames.extend(frame.around(&spans.frame).map(|rest| (rest, 0)));
                }
                unread.push(*spans);
            }
            other if parted == 0 => {
                if matches!(other, Examined::Hollow) {
                    frames.extend(frame.halves().map(part));
                }
                // On a sheet, the middle may have fallen on a caption, or led to a label already read.
                if before > earlier.min(2) && !frame.is_low() {
                    frames.extend(layers(&frame, &frame, 1).into_iter().flatten().map(part));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn deduce(
    mut unread: Vec<Unread<'_>>,
    findings: &mut Findings<'_>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let promise =
        |(finding, likeness): &(Finding, f32)| finding.span.promise() as f32 * (likeness - 0.65);
    unread.sort_by_cached_key(|it| (-100.0 * it.spans.first().map_or(0.0, promise)) as i32);
    // Most symbols in the world are modular, so their likeliest spans come first, and the rest last.
    search_modules(&unread, 0..2, findings, budget)?;
    search_fully(&mut unread, findings, budget)?;
    search_modules(&unread, 2..usize::MAX, findings, budget)
}

/// Searches briefly for a modular symbol in the spans of these `ranks` that stand apart.
fn search_modules(
    unread: &[Unread<'_>],
    ranks: Range<usize>,
    findings: &mut Findings<'_>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let mut in_a_row = 0;
    for Unread { frame, profile, apart, searched, .. } in unread {
        let before = findings.count();
        let all = apart.iter().flat_map(|(band, spans)| {
            spans.iter().map(move |span| (band.as_ref().unwrap_or(profile), span))
        });
        for (profile, span) in all.take(ranks.end).skip(ranks.start.max(*searched)) {
            let place = Outline(frame.corners(span.ends().map(|end| profile.axis.at(end))));
            if !findings.covers(place.centre())
                && let Some(finding) = by_modules(profile, span, frame.taper(), budget)?
            {
                record(frame, profile, &finding, findings);
            }
        }
        in_a_row = if findings.count() > before { 0 } else { in_a_row + 1 };
        if in_a_row == MAX_FAILURES {
            break;
        }
    }
    Ok(())
}

fn search_fully(
    unread: &mut [Unread<'_>],
    findings: &mut Findings<'_>,
    budget: &Budget,
) -> Result<(), Stopped> {
    let (mut failed, mut in_a_row): (Vec<(Outline, bool)>, _) = (Vec::new(), 0);
    for Unread { frame, profile, spans, .. } in unread {
        for (finding, likeness) in std::mem::take(spans) {
            let (place, inverted) = (outline(frame, profile, &finding), finding.span.inverted);
            let same = |(other, polarity): &(Outline, bool)| {
                *polarity == inverted
                    && other.contains(place.centre())
                    && (other.length() / place.length() - 1.0).abs() < 0.04
            };
            if findings.covers(place.centre()) || failed.iter().any(same) {
                continue;
            } else if in_a_row == MAX_FAILURES {
                findings.give_up(&finding, profile, place);
                continue;
            }
            let thorough = (likeness > UPRIGHT && !findings.adjoins(&place))
                || (findings.count() == 0 && failed.len() < 2);
            let finding =
                by_deduction(profile, finding, Effort { thorough, taper: frame.taper() }, budget)?;
            in_a_row = if finding.is_sure() { 0 } else { in_a_row + 1 };
            if !finding.is_sure() {
                failed.push((place, inverted));
            }
            record(frame, profile, &finding, findings);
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
    let add_on = finding.retail().and_then(|claim| {
        let (end, module) = add_on::origin(claim, profile);
        // Bars past the symbol are looked for against the contrast of its own last characters.
        let [a, b] = [end - 20.0 * module, end + add_on::REACH * module];
        let beyond = frame.over([a.min(b), a.max(b)]).profile_from(end, FEW_ROWS)?;
        let found = add_on::find(&beyond, (end, module), finding.span.inverted)?;
        let outline = Outline(frame.corners(found.ends));
        Some((found, outline))
    });
    findings.add(finding, profile, outline(frame, profile, finding), add_on);
    frame.over(finding.span.ends().map(|end| profile.axis.at(end)))
}

fn outline(frame: &Frame<'_>, profile: &Profile, finding: &Finding) -> Outline {
    Outline(frame.corners(finding.ends().map(|end| profile.axis.at(end))))
}

/// Fits `frame` to its whole symbol and tries the edges.
fn examine<'a>(whole: Frame<'a>, findings: &mut Findings<'_>) -> Examined<'a> {
    // A frame fitted to part of a symbol may leave the bars through their tops, and show a false
    // end. So nothing is believed until the frame has been fitted to the very span that it shows.
    let Some(mut frame) = whole.straightened().filter(|frame| !frame.is_print()) else {
        return Examined::Hollow;
    };
    // The first measure of an element may have been taken in the gap between two labels.
    let mut element = frame.element();
    for _ in 0..3 {
        let Some(profile) = frame.profile(OVERRUN, FEW_ROWS) else { return Examined::Barren };
        let spans = profile.spans(SWINGS[0]);
        let finding = by_edges(&profile, &spans);
        let Some(span) = finding.as_ref().map(|it| &it.span).or(spans.first()) else { break };
        if finding.is_none() && span.edges.len() > LONG && spans.iter().all(Span::is_grating) {
            return Examined::Barren;
        }
        let range = span.ends().map(|end| profile.axis.at(end));
        element = element.min(span.length() * profile.axis.slope / span.edges.len() as f32);
        let settled =
            (0..2).all(|end| (range[end] - frame.range[end]).abs() < 0.15 * (range[1] - range[0]));
        if let Some(finding) = finding.filter(|finding| settled && finding.is_sure()) {
            return match layers(&frame.with_element(element).over(range), &whole, 2) {
                Some(layers) => Examined::Stack(layers),
                None => Examined::Read(record(&frame, &profile, &finding, findings)),
            };
        }
        let refitted = frame.over(range).straightened();
        frame = refitted.unwrap_or(frame);
        if settled || refitted.is_none() {
            break;
        }
    }
    if let Some(layers) = layers(&frame.with_element(element), &whole, 2) {
        return Examined::Stack(layers);
    }
    look_closely(frame, findings).unwrap_or(Examined::Barren)
}

/// Tries the edges again with more rows, and then in bands, one of which may miss a glare or a tear.
fn look_closely<'a>(frame: Frame<'a>, findings: &mut Findings<'_>) -> Option<Examined<'a>> {
    let mut read = |profile: &Profile| {
        by_any_edges(profile).map(|it| Examined::Read(record(&frame, profile, &it, findings)))
    };
    let mut profile = frame.profile(OVERRUN, MANY_ROWS)?;
    let Unspelt { likeliest: spans, apart } = match read(&profile) {
        Ok(read) => return Some(read),
        Err(unspelt) if unspelt.likeliest.is_empty() && frame.is_low() => return None,
        Err(unspelt) => unspelt,
    };
    let (axis, bands) = (profile.axis, frame.bands(OVERRUN, FEW_ROWS));
    let mut in_bands = [Vec::new(), Vec::new(), Vec::new()];
    for (band, apart) in bands.iter().zip(&mut in_bands).filter(|_| !frame.is_low()) {
        match band.as_ref().map(&mut read) {
            Some(Ok(read)) => return Some(read),
            Some(Err(unspelt)) => apart.extend(unspelt.apart.into_iter().take(1)),
            None => {}
        }
    }

    if !frame.is_low()
        && profile.levels.iter().any(|&level| level > GLARING)
        && let Some(read) = frame.rims(RIM_OVERRUN).find_map(|rim| read(&rim).ok())
    {
        return Some(read);
    }

    let judged = |span: &Span| {
        let height = frame.mean_height() / axis.slope / span.period(0.25);
        let least = BARLIKE.iter().rfind(|row| height > row.0)?.1;
        let (range, element) =
            (span.ends().map(|end| axis.at(end)), span.period(0.5) * axis.slope / 2.0);
        let likeness = match &bands {
            [Some(top), _, Some(bottom)] => top.likeness(bottom, range, element),
            _ => least,
        };
        (likeness >= least).then_some(likeness)
    };
    let spans: Vec<_> = spans
        .into_iter()
        .filter_map(|it| judged(&it.span).map(|likeness| (it, likeness)))
        .collect();
    let apart: Vec<_> = apart.into_iter().filter(|span| judged(span).is_some()).collect();
    let period = spans.first().map(|it| &it.0.span).or(apart.first()).map(|span| span.period(0.5));
    if period.is_some_and(|period| period * axis.slope < FINE) {
        profile.pixels = frame.pixels(&profile);
    }
    // Where the upper and lower parts differ, one may be clear of what spoils the mean of both.
    let likeness = |a: usize, b: usize| {
        Some(bands[a].as_ref()?.likeness(bands[b].as_ref()?, frame.range, frame.element()))
    };
    let is_spoilt = !frame.is_low()
        && likeness(0, 2).is_some_and(|it| it < UNSPOILT)
        && [0, 2].iter().any(|&band| likeness(band, 1).is_some_and(|it| it > BARLIKE[2].1));
    let bands = bands.into_iter().zip(in_bands).step_by(2).filter(|_| is_spoilt);
    let apart: Vec<_> =
        [(None, apart)].into_iter().chain(bands).filter(|it| !it.1.is_empty()).collect();
    (period.is_some() || !apart.is_empty())
        .then(|| Examined::Unread(Box::new(Unread { frame, profile, spans, apart, searched: 0 })))
}
