//! Code 128. A pattern's meaning depends on the code set in force: A has capitals and control
//! characters, B the printable ones, and C pairs of digits. FNC4 adds 128 to a character, and FNC1
//! in the first place makes the symbol GS1-128.

use std::sync::LazyLock;

use certes_core::Result;

use super::gs1::{self, SEPARATOR};
use crate::check::Scheme;
use crate::grammar::{Convention, Definition, Written};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology::{self, Code128, Gs1128};
use crate::table::{Pattern, Table, Word, guard};

const WIDTHS: &str = "212222 222122 222221 121223 121322 131222 122213 122312 132212 221213
    221312 231212 112232 122132 122231 113222 123122 123221 223211 221132
    221231 213212 223112 312131 311222 321122 321221 312212 322112 322211
    212123 212321 232121 111323 131123 131321 112313 132113 132311 211313
    231113 231311 112133 112331 132131 113123 113321 133121 313121 211331
    231131 213113 213311 213131 311123 311321 331121 312113 312311 332111
    314111 221411 431111 111224 111422 121124 121421 141122 141221 112214
    112412 122114 122411 142112 142211 241211 221114 413111 241112 134111
    111242 121142 121241 114212 124112 124211 411212 421112 421211 212141
    214121 412121 111143 111341 131141 114113 114311 411113 411311 113141
    114131 311141 411131";

/// The code sets, numbered as their start patterns are.
const A: usize = 0;
const B: usize = 1;
const C: usize = 2;
/// The value that changes to each code set. Within A or B its own is FNC4.
const LATCH: [usize; 3] = [101, 100, 99];
const SHIFT: usize = 98;
const FNC1: usize = 102;

pub(super) static CODE_128: Definition = defined(Code128);
pub(super) static GS1_128: Definition = defined(Gs1128);

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let sets = [guard("211412 211214 211232"), guard(WIDTHS), guard("2331112")];
    Table::new(&[Code128, Gs1128], sets).checked(verify, 6.7)
});

const fn defined(symbology: Symbology) -> Definition {
    Definition { read, write, ..Definition::plain(symbology, &TABLE, "", 2.0) }
}

/// The check of a start pattern and its data. The starts are worth 103 to 105.
fn check(values: impl Iterator<Item = usize>) -> usize {
    values.enumerate().map(|(place, value)| place.max(1) * value).sum::<usize>() % 103
}

fn verify(patterns: &[&Pattern]) -> bool {
    let place = patterns.len() - 2;
    place > 1 && check(patterns[..place].iter().map(|it| it.value)) == patterns[place].value
}

fn read(this: &Definition, word: &Word, _: Convention) -> Result<Message, Mismatch> {
    let (mut text, mut set, mut is_gs1) = (String::new(), word.patterns[0].value, false);
    // Whether the next character is shifted, follows one FNC4, and follows a latched pair of them.
    let (mut shifted, mut raised, mut upper) = (false, false, false);
    for pattern in &word.body()[..word.body().len() - 1] {
        let current = if std::mem::take(&mut shifted) { A + B - set } else { set };
        match pattern.value {
            FNC1 if text.is_empty() && !is_gs1 => is_gs1 = true,
            FNC1 => text.push(SEPARATOR),
            pair @ 0..=99 if current == C => text += &format!("{pair:02}"),
            value @ 0..=95 => {
                let code = if current == A && value >= 64 { value - 64 } else { value + 32 };
                let high = std::mem::take(&mut raised) != upper;
                text.push(char::from(code as u8 + 128 * u8::from(high)));
            }
            SHIFT => shifted = true,
            fnc4 if fnc4 == LATCH[current] => (upper, raised) = (upper != raised, !raised),
            latch if latch > SHIFT => set = LATCH[A] - latch,
            // FNC2 and FNC3 are orders to a scanner.
            _ => {}
        }
    }
    if text.is_empty() {
        return Err(Mismatch::Rule("the symbol holds no text"));
    }
    let mut message = Message::new(this.symbology, text, Some(Scheme::Mod103));
    match is_gs1.then(|| gs1::fields(&message.text)) {
        Some(Ok(fields)) => message.gs1 = fields,
        Some(Err(fault)) => message.note = Some(format!("its GS1 fields are not valid: {fault}")),
        None if this.symbology == Gs1128 => {
            return Err(Mismatch::Rule("it is Code 128, and not GS1-128"));
        }
        None => {}
    }
    Ok(message)
}

fn write(this: &Definition, text: &str, _: Convention) -> Result<Written> {
    this.check_characters(
        text,
        |c| u8::try_from(c).is_ok(),
        "its characters are those of Latin-1",
    )?;
    let fields = (this.symbology == Gs1128).then(|| gs1::parse(text)).transpose()?;
    let items: Vec<Option<u8>> = match &fields {
        Some(fields) => {
            let joined = format!("{SEPARATOR}{}", gs1::joined(fields));
            joined.chars().map(|c| (c != SEPARATOR).then_some(c as u8)).collect()
        }
        None => text.chars().map(|c| Some(c as u8)).collect(),
    };
    let mut values = shortest(&items);
    values.extend([check(values.iter().copied()), 0]);
    let written = this.written(&values)?;
    Ok(Written { caption: fields.map_or(written.caption, |it| gs1::bracketed(&it)), ..written })
}

/// The values that write the first of `items` without leaving `set`, and how many items they write.
fn step(items: &[Option<u8>], set: usize) -> Option<(Vec<usize>, usize)> {
    match (items, set) {
        ([None, ..], _) => Some((vec![FNC1], 1)),
        ([Some(tens @ b'0'..=b'9'), Some(ones @ b'0'..=b'9'), ..], C) => {
            Some((vec![usize::from(10 * (tens - b'0') + (ones - b'0'))], 2))
        }
        ([Some(byte), ..], A | B) => {
            let code = usize::from(byte & 127);
            let foreign = if set == A { code >= 96 } else { code < 32 };
            let prefixes = [(*byte >= 128, LATCH[set]), (foreign, SHIFT)];
            let prefixes =
                prefixes.into_iter().filter_map(|(needed, value)| needed.then_some(value));
            Some((prefixes.chain([if code < 32 { code + 64 } else { code - 32 }]).collect(), 1))
        }
        _ => None,
    }
}

/// The start and the fewest values that write `items`, among which `None` is FNC1.
fn shortest(items: &[Option<u8>]) -> Vec<usize> {
    // For each item and the set in force there: the values still needed, and the best set to use.
    let mut best = vec![[(0, B); 3]; items.len() + 1];
    let cheapest = |best: &[[(usize, usize); 3]], at: usize, from: Option<usize>| {
        let cost = |set: usize| {
            let (values, taken) = step(&items[at..], set)?;
            Some((usize::from(from != Some(set)) + values.len() + best[at + taken][set].0, set))
        };
        from.into_iter().chain([C, B, A]).filter_map(cost).min_by_key(|it| it.0).unwrap_or((0, B))
    };
    for at in (0..items.len()).rev() {
        best[at] = [A, B, C].map(|set| cheapest(&best, at, Some(set)));
    }
    let (mut set, mut at) = (cheapest(&best, 0, None).1, 0);
    let mut values = vec![set];
    while let Some((own, taken)) = step(&items[at..], best[at][set].1) {
        values.extend((best[at][set].1 != set).then_some(LATCH[best[at][set].1]));
        values.extend(own);
        (set, at) = (best[at][set].1, at + taken);
    }
    values
}
