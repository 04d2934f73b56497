//! What the label of a row or column says of its contents.

use crate::names::likeness;

/// Longer labels are no keywords.
const MAX_LABEL_LEN: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Cost,
    /// Such as `time`, which may also be a hypothesis.
    MaybeCost,
    Prior,
    /// Such as `frequency`, which may also be a test.
    MaybePrior,
    Name,
    Test,
    Id,
    Notes,
    /// Such as `fix`, which may also be a test.
    MaybeNotes,
    Total,
    Other,
}

impl Label {
    pub(super) fn of(cell: &str) -> Self {
        if cell.len() > MAX_LABEL_LEN {
            return Self::Other;
        }
        let text = likeness(cell);
        // A unit in brackets and the punctuation round a label say nothing.
        let bare = text.split(['(', '[']).next().unwrap_or_default();
        let words: Vec<&str> =
            bare.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] if text == "#" => Self::Id,
            ["cost" | "costs" | "kosten" | "coût" | "coste" | "costo"]
            | ["cost" | "costs", "in" | "per" | "of" | "min" | "minutes" | "usd" | "eur", ..]
            | ["test", "cost" | "costs"] => Self::Cost,
            ["time" | "minutes" | "duration" | "price" | "effort"] | ["test", "time"] => {
                Self::MaybeCost
            }
            [
                "prior" | "priors" | "probability" | "probabilities" | "prob" | "likelihood"
                | "prevalence",
            ]
            | ["prior", "probability" | "prob" | "weight" | "pct" | "percent"]
            | ["a", "priori"] => Self::Prior,
            [
                "frequency" | "freq" | "weight" | "chance" | "share" | "incidence" | "occurrence"
                | "count" | "p",
            ] => Self::MaybePrior,
            [.., "name" | "names"]
            | [
                "class" | "label" | "target" | "hypothesis" | "fault" | "cause" | "diagnosis"
                | "disease" | "prognosis",
            ]
            | ["species" | "taxon" | "taxa" | "genus" | "organism" | "bacterium" | "bacteria"] => {
                Self::Name
            }
            [
                "test" | "tests" | "character" | "characters" | "trait" | "traits" | "feature"
                | "question",
            ] => Self::Test,
            [.., "id"]
            | ["no" | "nr" | "number" | "index" | "idx" | "row" | "serial"]
            | ["s" | "sr" | "sl", "no" | "n"]
            | ["unnamed", _] => Self::Id,
            [.., "notes" | "comments" | "remarks"]
            | ["note" | "comment" | "remark" | "description" | "url" | "citation" | "references"] => {
                Self::Notes
            }
            [
                ..,
                "fix" | "action" | "remedy" | "repair" | "solution" | "treatment" | "source"
                | "reference" | "link" | "image",
            ] => Self::MaybeNotes,
            ["total" | "totals" | "sum"] => Self::Total,
            _ => Self::Other,
        }
    }
}

/// Whether `label` is what `pattern` names: itself in any case, with `*` at an end for any text.
pub(super) fn matches(pattern: &str, label: &str) -> bool {
    let (pattern, label) = (likeness(pattern.trim()), likeness(label));
    let inner = pattern.trim_matches('*');
    match (pattern.starts_with('*'), pattern.ends_with('*')) {
        (true, true) => label.contains(inner),
        (true, false) => label.ends_with(inner),
        (false, true) => label.starts_with(inner),
        (false, false) => label == pattern,
    }
}

pub(super) fn is_numeric(cell: &str) -> bool {
    let is_sign = |c: char| ".,/%- ".contains(c);
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || is_sign(c))
}
