//! The 2 of 5 family, in which each digit is five elements of which two are wide.

use std::sync::LazyLock;

use crate::check::DIGITS;
use crate::grammar::Definition;
use crate::symbology::Symbology::{self, Iata25, Industrial25, Itf, Matrix25};
use crate::table::{Set, Table, guard, set};

const FIVES: [&str; 10] =
    ["nnwwn", "wnnnw", "nwnnw", "wwnnn", "nnwnw", "wnwnn", "nwwnn", "nnnww", "wnnwn", "nwnwn"];

pub(super) static ITF: Definition = defined(Itf, &ITF_TABLE);
pub(super) static INDUSTRIAL: Definition = defined(Industrial25, &INDUSTRIAL_TABLE);
pub(super) static IATA: Definition = defined(Iata25, &IATA_TABLE);
pub(super) static MATRIX: Definition = defined(Matrix25, &MATRIX_TABLE);

/// Of each pair of digits, the first is in the bars and the second in the spaces between them.
static ITF_TABLE: LazyLock<Table> = LazyLock::new(|| {
    let pair = |n: usize| (format!("{n:02}"), interleaved(FIVES[n / 10], FIVES[n % 10]));
    Table::new(&[Itf], [guard("nnnn"), set((0..100).map(pair)), guard("wnn")]).fragile()
});

static INDUSTRIAL_TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::new(&[Industrial25], [guard("wnwnnn"), in_bars(), guard("wnnnw")]).fragile()
});

static IATA_TABLE: LazyLock<Table> =
    LazyLock::new(|| Table::new(&[Iata25], [guard("nnnn"), in_bars(), guard("wnn")]).fragile());

static MATRIX_TABLE: LazyLock<Table> = LazyLock::new(|| {
    let body = set((0..10).map(|n| (n.to_string(), format!("{}_", FIVES[n]))));
    Table::new(&[Matrix25], [guard("Lnnnn_"), body, guard("Lnnnn")])
});

const fn defined(symbology: Symbology, table: &'static LazyLock<Table>) -> Definition {
    Definition::plain(symbology, table, DIGITS, 3.0)
}

/// The digits in bars alone, with narrow spaces.
fn in_bars() -> Set {
    set((0..10).map(|n| (n.to_string(), interleaved(FIVES[n], "nnnnn"))))
}

fn interleaved(bars: &str, spaces: &str) -> String {
    bars.chars().zip(spaces.chars()).flat_map(<[char; 2]>::from).collect()
}
