//! MSI. Each digit is four bits, highest first: a 1 is a wide bar, a 0 a wide space.

use std::sync::LazyLock;

use crate::check::DIGITS;
use crate::grammar::Definition;
use crate::symbology::Symbology;
use crate::table::{Table, guard, set};

pub(super) static MSI: Definition = Definition::plain(Symbology::Msi, &TABLE, DIGITS, 2.0);

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let digit = |value: u8| {
        let bits = (0..4).rev().map(|bit| if value >> bit & 1 == 1 { "wn" } else { "nw" });
        (value.to_string(), bits.collect::<String>())
    };
    Table::new(&[Symbology::Msi], [guard("wn"), set((0..10).map(digit)), guard("nwn")]).fragile()
});
