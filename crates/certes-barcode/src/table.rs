//! Bars as tables: which patterns there are, and in what order they may stand.
//!
//! A symbol is a row of *places*, each filled by one pattern of a set. A pattern is a run of
//! elements, dark and light in turn. Most tables have a start, any number of body patterns and a
//! stop; EAN and UPC have a fixed row. The decoder, the reader and the writer know a symbology's
//! bars only through this file.

use std::ptr;

use crate::symbology::Symbology;

/// What an element's width is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    Narrow,
    Wide,
    /// The light between two characters of a discrete symbology.
    Gap,
    /// A wide and a narrow element together.
    Long,
    /// Two wide elements less a narrow one.
    Double,
    /// So many modules, in a modular symbology.
    Modules(u8),
}

impl Element {
    /// The width as so many modules, wide elements and gaps.
    #[inline]
    pub(crate) fn parts(self) -> [i8; 3] {
        match self {
            Self::Narrow => [1, 0, 0],
            Self::Wide => [0, 1, 0],
            Self::Gap => [0, 0, 1],
            Self::Long => [1, 1, 0],
            Self::Double => [-1, 2, 0],
            Self::Modules(count) => [count as i8, 0, 0],
        }
    }

    /// The width in modules; a module is one narrow width.
    #[inline]
    pub(crate) fn modules(self, ratio: f32, gap: f32) -> f32 {
        let [narrow, wide, gaps] = self.parts().map(f32::from);
        narrow + wide * ratio + gaps * gap
    }

    /// Whether it is wide or wider, in a symbology that has wide elements.
    #[inline]
    pub(crate) fn is_wide(self) -> bool {
        matches!(self, Self::Wide | Self::Long | Self::Double)
    }

    /// Reads the notation of [`Pattern::new`].
    fn named(letter: u8) -> Self {
        match letter {
            b'n' => Self::Narrow,
            b'w' => Self::Wide,
            b'_' => Self::Gap,
            b'L' => Self::Long,
            b'D' => Self::Double,
            _ => Self::Modules(letter - b'0'),
        }
    }
}

/// The bars of one character, or of one pair of ITF digits.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// What it spells, where that depends on nothing else. Most guards spell nothing.
    pub text: String,
    /// Its place in its set.
    pub value: usize,
    /// Its elements, with the gap that follows it, if any.
    pub elements: Vec<Element>,
    /// Which elements are wide, the first in the lowest bit.
    pub wide: u16,
    /// In a modular symbology, the modules of each element, and then zeros.
    pub widths: [u8; 8],
}

impl Pattern {
    /// In `widths`, `n` is narrow, `w` wide, `_` a gap, `L` long, `D` double and a digit so many modules.
    fn new(value: usize, text: String, widths: &str) -> Self {
        let elements: Vec<_> = widths.bytes().map(Element::named).collect();
        let wide = elements.iter().rev().fold(0, |wide, it| wide << 1 | u16::from(it.is_wide()));
        let widths = std::array::from_fn(|i| elements.get(i).map_or(0, |it| it.parts()[0] as u8));
        Self { text, value, elements, wide, widths }
    }

    pub(crate) fn modules(&self, ratio: f32, gap: f32) -> f32 {
        self.elements.iter().map(|element| element.modules(ratio, gap)).sum()
    }
}

/// The patterns that may stand in one place. They have equally many elements.
pub(crate) type Set = Vec<Pattern>;

/// The set of `(text, widths)` rows.
pub(crate) fn set(rows: impl IntoIterator<Item = (String, impl AsRef<str>)>) -> Set {
    let rows = rows.into_iter().enumerate();
    rows.map(|(value, (text, widths))| Pattern::new(value, text, widths.as_ref())).collect()
}

/// The set in which each word of `widths` spells the next of `characters`, or nothing past their end.
pub(crate) fn spelling(characters: &str, widths: &str) -> Set {
    let texts = characters.chars().map(String::from).chain(std::iter::repeat(String::new()));
    set(texts.zip(widths.split_whitespace()))
}

/// The set of patterns that spell nothing.
pub(crate) fn guard(widths: &str) -> Set {
    spelling("", widths)
}

/// The patterns of a symbology, and their order.
#[derive(Debug)]
pub(crate) struct Table {
    /// What its symbols may be, the usual name first.
    pub symbologies: &'static [Symbology],
    /// The start's set comes first, then a body's, and the stop's last.
    pub sets: Vec<Set>,
    /// For a symbol of fixed length, the set at each place and the elements before it.
    row: Option<Vec<(usize, usize)>>,
    /// Whether characters are separated by gaps.
    pub discrete: bool,
    /// Whether every width is a whole number of modules. The patterns of a set are then equally wide.
    pub modular: bool,
    /// Whether every element is narrow, wide or a gap.
    pub two_width: bool,
    /// Whether any two body patterns differ in at least two elements.
    pub self_checking: bool,
    /// Whether part of a symbol can look like a whole one.
    pub fragile: bool,
    /// The checks that every symbol has, and how many bits of evidence they are.
    pub checks: Option<(Verifier, f32)>,
}

/// Whether the patterns of a whole symbol agree with the checks among them.
pub(crate) type Verifier = fn(&[&Pattern]) -> bool;

impl Table {
    /// A table of a start, any number of body patterns and a stop.
    pub(crate) fn new(symbologies: &'static [Symbology], sets: [Set; 3]) -> Self {
        Self::of(symbologies, sets.into())
    }

    /// A table whose symbols all have this `row` of sets.
    pub(crate) fn fixed(symbologies: &'static [Symbology], sets: Vec<Set>, row: &[usize]) -> Self {
        let offsets = row.iter().scan(0, |before, &set| {
            *before += sets[set][0].elements.len();
            Some((set, *before - sets[set][0].elements.len()))
        });
        Self { row: Some(offsets.collect()), ..Self::of(symbologies, sets) }
    }

    fn of(symbologies: &'static [Symbology], sets: Vec<Set>) -> Self {
        let any = |test: fn(&Element) -> bool| {
            sets.iter().flatten().any(|pattern| pattern.elements.iter().any(test))
        };
        let (body, modular) = (&sets[1], any(|it| matches!(it, Element::Modules(_))));
        let differ = |a: &Pattern| body.iter().all(|b| (a.wide ^ b.wide).count_ones() != 1);
        Self {
            symbologies,
            row: None,
            discrete: any(|it| *it == Element::Gap),
            modular,
            two_width: !modular && !any(|it| matches!(it, Element::Long | Element::Double)),
            self_checking: !modular && body.iter().all(differ),
            fragile: false,
            checks: None,
            sets,
        }
    }

    pub(crate) fn fragile(self) -> Self {
        Self { fragile: true, ..self }
    }

    pub(crate) fn checked(self, verify: Verifier, bits: f32) -> Self {
        Self { checks: Some((verify, bits)), ..self }
    }

    pub(crate) fn start(&self) -> &Set {
        &self.sets[0]
    }

    pub(crate) fn body(&self) -> &Set {
        &self.sets[1]
    }

    pub(crate) fn stop(&self) -> &Set {
        &self.sets[self.sets.len() - 1]
    }

    /// The number of places, if every symbol has the same.
    pub(crate) fn fixed_places(&self) -> Option<usize> {
        self.row.as_ref().map(Vec::len)
    }

    /// The number of places, start and stop included, in a symbol of so many elements.
    pub(crate) fn places(&self, elements: usize) -> Option<usize> {
        if let Some(places) = self.fixed_places() {
            return (self.elements(places) == elements).then_some(places);
        }
        let inner = elements.checked_sub(self.elements(2))?;
        let each = self.body()[0].elements.len();
        inner.is_multiple_of(each).then_some(inner / each + 2)
    }

    /// The number of elements in a symbol of so many places.
    pub(crate) fn elements(&self, places: usize) -> usize {
        self.offset(places - 1) + self.stop()[0].elements.len()
    }

    /// The number of elements before the pattern at `place`. If that is even, it begins dark.
    #[inline]
    pub(crate) fn offset(&self, place: usize) -> usize {
        match (&self.row, place.checked_sub(1)) {
            (Some(row), _) => row[place].1,
            (None, None) => 0,
            (None, Some(body)) => {
                self.start()[0].elements.len() + body * self.body()[0].elements.len()
            }
        }
    }

    /// Which of the sets stands at `place` of `places`.
    #[inline]
    pub(crate) fn set_at(&self, place: usize, places: usize) -> usize {
        match &self.row {
            Some(row) => row[place].0,
            None => usize::from(place > 0) + usize::from(place + 1 == places),
        }
    }

    /// The patterns that may stand at `place` of `places`.
    #[inline]
    pub(crate) fn choices(&self, place: usize, places: usize) -> &Set {
        &self.sets[self.set_at(place, places)]
    }

    /// Whether `patterns` pass the checks that every symbol has.
    pub(crate) fn verifies(&self, patterns: &[&Pattern]) -> bool {
        self.checks.is_none_or(|(verify, _)| verify(patterns))
    }

    /// The word that has the pattern of each of these values in its place.
    pub(crate) fn word(&'static self, values: &[usize]) -> Word {
        let pattern = |(place, &value): (usize, &usize)| &self.choices(place, values.len())[value];
        Word { table: self, patterns: values.iter().enumerate().map(pattern).collect() }
    }
}

/// A whole symbol as patterns, from its start to its stop.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub table: &'static Table,
    pub patterns: Vec<&'static Pattern>,
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.patterns.len() == other.patterns.len()
            && self.patterns.iter().zip(&other.patterns).all(|(a, b)| ptr::eq(*a, *b))
    }
}

impl Word {
    /// The usual name of its symbology.
    pub(crate) fn symbology(&self) -> Symbology {
        self.table.symbologies[0]
    }

    /// The elements from the first bar to the last. Those at even indices are dark.
    pub(crate) fn elements(&self) -> impl Iterator<Item = Element> + '_ {
        self.patterns.iter().flat_map(|pattern| pattern.elements.iter().copied())
    }

    /// The patterns between start and stop.
    pub(crate) fn body(&self) -> &[&'static Pattern] {
        &self.patterns[1..self.patterns.len() - 1]
    }

    /// What the patterns between start and stop spell by themselves.
    pub(crate) fn spelt(&self) -> String {
        let mut spelt = String::with_capacity(2 * self.patterns.len());
        self.body().iter().flat_map(|pattern| pattern.text.chars()).for_each(|c| spelt.push(c));
        spelt
    }

    /// Codabar's start and stop letters.
    pub(crate) fn start_stop(&self) -> Option<String> {
        let (start, stop) = (self.patterns.first()?, self.patterns.last()?);
        (!start.text.is_empty()).then(|| format!("{}{}", start.text, stop.text))
    }

    pub(crate) fn verifies(&self) -> bool {
        self.table.verifies(&self.patterns)
    }

    /// Whether `other` has the same characters, though perhaps drawn in another way.
    pub(crate) fn is_synonym(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.patterns.iter().map(|it| it.value));
        self.symbology() == other.symbology() && own.eq(others)
    }
}
