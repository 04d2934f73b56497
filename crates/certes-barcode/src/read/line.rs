//! Reads one profile: by its edges if it can, and otherwise by deduction.

use certes_core::{Budget, Stopped};

use super::claim::{Claim, Doubt};
use super::deduce::{Deduction, Effort};
use super::edges::{Spelling, spell};
use super::findings::Finding;
use super::profile::{Profile, SWINGS, Span};
use super::window::Window;

/// Spans spelt at each swing. Those after the first few are scraps.
const MAX_SPANS: usize = 6;
/// How many times the squared error of the rest leaves modular words no hope in further passes.
const OUTCLASSED: f32 = 4.0;
/// The usual error past which no taper will rescue a modular word.
const FAR: f32 = 1.2;
/// The narrowest module that is searched for, in pixels.
const FINEST: f32 = 0.8;

/// The first span that its edges read clearly, or else the one that they come nearest to reading.
pub(super) fn by_edges(profile: &Profile, spans: &[Span]) -> Option<Finding> {
    let mut nearest = None;
    for span in spans.iter().take(MAX_SPANS) {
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

/// What the edges of a profile leave to be deduced.
pub(super) struct Unspelt {
    /// The spans that most look like a whole symbol.
    pub likeliest: Vec<Finding>,
    /// Those that stand most clearly apart. An EAN is seldom alone: it has its add-on or its first
    /// digit close by, and under blur the longest span takes them in.
    pub apart: Vec<Span>,
}

/// The first clear reading by edges at any swing, or else the spans that deserve a deduction.
pub(super) fn by_any_edges(profile: &Profile) -> Result<Finding, Unspelt> {
    let (mut spelt, mut unspelt, mut apart) = (Vec::new(), Vec::new(), Vec::new());
    for swing in SWINGS {
        let spans = profile.spans(swing);
        match by_edges(profile, &spans) {
            Some(finding) if finding.is_sure() => return Ok(finding),
            finding => spelt.extend(finding),
        }
        let least = spans.first().map_or(0, |best| best.promise() - 6);
        let worthy =
            spans.iter().filter(|span| span.promise() >= least && span.is_plausible()).take(2);
        unspelt.extend(worthy.map(|span| Finding { span: span.clone(), claim: None }));
        let long = spans.into_iter().take(12).filter(|span| 2 * span.promise() > least + 6);
        apart.extend(long.map(|span| (span.apartness(profile.contrast) * span.length(), span)));
    }
    apart.retain(|(worth, span)| *worth > 0.0 && !span.is_grating());
    apart.sort_by(|a, b| b.0.total_cmp(&a.0));
    let modular = |it: &&Finding| it.claim.as_ref().is_some_and(|claim| claim.word.table.modular);
    let likeliest = distinct(spelt.into_iter().chain(unspelt), |a, b| a.span.matches(&b.span, 0.1));
    let spelt = likeliest.iter().filter(modular).map(|it| it.span.clone());
    let apart = spelt
        .chain(apart.into_iter().take(4).map(|it| it.1))
        .chain(likeliest.iter().map(|it| it.span.clone()));
    Err(Unspelt { apart: distinct(apart, |a, b| a.matches(b, 0.03)), likeliest })
}

/// The first three of `items` that differ.
fn distinct<T>(items: impl Iterator<Item = T>, same: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if distinct.len() < 3 && !distinct.iter().any(|other| same(other, &item)) {
            distinct.push(item);
        }
    }
    distinct
}

/// The modular symbol that a brief search of `span` is sure of. It is the cheapest deduction, and
/// the commonest need.
pub(super) fn by_modules(
    profile: &Profile,
    span: &Span,
    taper: f32,
    budget: &Budget,
) -> Result<Option<Finding>, Stopped> {
    let sure = |deduction: &Deduction<'_>| sure(deduction, span, profile);
    for windows in Window::all(profile, span) {
        let mut deduction = Deduction::new(span, &windows, true, FINEST / profile.axis.slope);
        if let Some(spelling) = spell(span).filter(|it| it.word.table.modular) {
            deduction.try_spelling(&spelling);
        }
        let mut claim = sure(&deduction);
        let first = (Effort { thorough: false, taper }).passes()[0];
        if claim.is_none() && deduction.search(first, |it| sure(it).is_some(), budget)? {
            claim = sure(&deduction);
        }
        if claim.is_some() {
            return Ok(Some(Finding { span: span.clone(), claim }));
        }
    }
    Ok(None)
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
        let claim = in_window(profile, &span, &windows, spelling.as_ref(), effort, budget)?;
        if claim.as_ref().is_some_and(|claim| claim.doubt.is_none()) {
            return Ok(Finding { span, claim });
        }
        first = first.or(claim);
    }
    Ok(Finding { span, claim: first.or(by_edges) })
}

/// The claim of whichever family fits better: the modular symbologies, or the rest.
fn in_window(
    profile: &Profile,
    span: &Span,
    windows: &[Window; 2],
    spelling: Option<&Spelling>,
    effort: Effort,
    budget: &Budget,
) -> Result<Option<Claim>, Stopped> {
    let finest = FINEST / profile.axis.slope;
    let mut families = [false, true].map(|modular| Deduction::new(span, windows, modular, finest));
    let claim = |deduction: &Deduction<'_>| Claim::of_fits(deduction, span, profile);
    let sure = |deduction: &Deduction<'_>| sure(deduction, span, profile);
    // When edges and grey levels agree, there is no need to search.
    if let Some(spelling) = spelling {
        let deduction = &mut families[usize::from(spelling.word.table.modular)];
        deduction.try_spelling(spelling);
        let agrees = |claim: &Claim| claim.word == spelling.word || claim.word.table.modular;
        if let Some(confirmed) = sure(deduction).filter(agrees) {
            return Ok(Some(confirmed));
        }
    }
    for (index, pass) in effort.passes().into_iter().enumerate() {
        // The first modular pass has been made already.
        for family in 0..=usize::from(index > 0) {
            let [plain, modular] = &families;
            let is_outclassed = || modular.error() > OUTCLASSED * plain.error();
            let is_far = || modular.fits.first().is_none_or(|fit| modular.margin(fit).usual > FAR);
            if family == 1
                && (index > 1 && !modular.fits.is_empty() && is_outclassed()
                    || index > 2 && is_far())
            {
                continue;
            }
            if families[family].search(pass, |it| sure(it).is_some(), budget)? {
                return Ok(claim(&families[family]));
            }
        }
    }
    let [plain, modular] = &families;
    Ok(match (claim(plain), modular.error() < plain.error()) {
        (Some(claim), true) if claim.doubt.is_none() && plain.error() < 1.5 * modular.error() => {
            Some(claim)
        }
        (_, true) => claim(modular),
        (claim, false) => claim,
    })
}

/// The claim of the best fit, if there is no doubt of it.
fn sure(deduction: &Deduction<'_>, span: &Span, profile: &Profile) -> Option<Claim> {
    deduction.fits.first().filter(|best| best.model.word.verifies())?;
    Claim::of_fits(deduction, span, profile).filter(|claim| claim.doubt.is_none())
}
