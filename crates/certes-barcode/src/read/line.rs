//! Reads one profile: by its edges if it can, and otherwise by deduction.

use certes_core::{Budget, Stopped};

use super::claim::{Claim, Doubt};
use super::deduce::{Deduction, Effort};
use super::edges::spell;
use super::findings::Finding;
use super::profile::{Profile, Span};
use super::window::Window;

/// The swings that count as edges, as shares of the contrast: the usual one, then one for dirty
/// labels, then one for narrow elements that blur has nearly flattened.
pub(super) const SWINGS: [f32; 3] = [0.12, 0.28, 0.05];
/// Spans spelt at each swing. Those after the first few are scraps.
const MOST_SPANS: usize = 6;
/// The narrowest module that is searched for, in pixels.
const FINEST: f32 = 0.8;

/// The first span that its edges read clearly, or else the one that they come nearest to reading.
pub(super) fn by_edges(profile: &Profile, spans: &[Span]) -> Option<Finding> {
    let mut nearest = None;
    for span in spans.iter().take(MOST_SPANS) {
        let Some(spelling) = spell(span) else { continue };
        let claim = Claim::of_edges(&spelling, span, profile);
        // Scraps of a blurred symbol often spell something short.
        let scrap = claim.doubt == Some(Doubt::Short) && claim.margin < 0.6;
        let finding = Finding { claim: Some(claim), span: span.clone() };
        if finding.is_sure() {
            return Some(finding);
        } else if !scrap && span.edges.len() * 4 >= spans[0].edges.len() * 3 {
            nearest.get_or_insert(finding);
        }
    }
    nearest
}

/// The first clear reading by edges at any swing, or else the spans that deserve a deduction.
pub(super) fn by_any_edges(profile: &Profile) -> Result<Finding, Vec<Finding>> {
    let (mut spelt, mut unspelt) = (Vec::new(), Vec::new());
    for swing in SWINGS {
        let spans = profile.spans(swing);
        match by_edges(profile, &spans) {
            Some(finding) if finding.is_sure() => return Ok(finding),
            finding => spelt.extend(finding),
        }
        let least = spans.first().map_or(0, |best| best.promise() - 6);
        let worthy =
            spans.into_iter().filter(|span| span.promise() >= least && span.is_plausible()).take(2);
        unspelt.extend(worthy.map(|span| Finding { span, claim: None }));
    }
    let mut distinct: Vec<Finding> = Vec::new();
    for finding in spelt.into_iter().chain(unspelt) {
        if distinct.len() < 3 && !distinct.iter().any(|other| other.span.matches(&finding.span)) {
            distinct.push(finding);
        }
    }
    Err(distinct)
}

/// What the grey levels of a span say. `finding` holds what its edges said.
pub(super) fn by_deduction(
    profile: &Profile,
    finding: Finding,
    effort: Effort,
    budget: &Budget,
) -> Result<Finding, Stopped> {
    // No fit can supply a missing quiet zone.
    let doubt = finding.claim.as_ref().and_then(|claim| claim.doubt);
    if !matches!(doubt, None | Some(Doubt::Unclear | Doubt::Fading)) {
        return Ok(finding);
    }
    let Finding { span, claim: by_edges } = finding;
    let spelling = by_edges.as_ref().and_then(|_| spell(&span));
    let mut first = None;
    let tries = if effort.thorough { 2 } else { 1 };
    for windows in Window::all(profile, &span).into_iter().take(tries) {
        let mut deduction = Deduction::new(&span, windows, FINEST / profile.axis.slope);
        // When edges and grey levels agree, there is no need to search.
        let confirmed = spelling.as_ref().and_then(|spelling| {
            deduction.try_spelling(spelling);
            Claim::of_fits(&deduction, &span, profile)
                .filter(|it| it.doubt.is_none() && it.word == spelling.word)
        });
        let claim = match confirmed {
            None => deduction
                .search(effort, budget)
                .map(|()| Claim::of_fits(&deduction, &span, profile))?,
            confirmed => confirmed,
        };
        if claim.as_ref().is_some_and(|claim| claim.doubt.is_none()) {
            return Ok(Finding { span, claim });
        }
        first = first.or(claim);
    }
    Ok(Finding { span, claim: first.or(by_edges) })
}
