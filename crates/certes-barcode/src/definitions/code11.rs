//! Code 11.

use std::sync::LazyLock;

use crate::grammar::Definition;
use crate::symbology::Symbology;
use crate::table::{Table, guard, spelling};

const ALPHABET: &str = "0123456789-";

pub(super) static CODE_11: Definition = Definition::plain(Symbology::Code11, &TABLE, ALPHABET, 2.0);

static TABLE: LazyLock<Table> = LazyLock::new(|| table("nnnnw_", "wnnnn_ nnwnn_"));

/// Some writers keep all characters one length, by widening the lone wide element of 0, 9 and -.
pub(super) static THREE_WIDTHS: LazyLock<Table> =
    LazyLock::new(|| table("nnnnD_", "Dnnnn_ nnDnn_"));

fn table(zero: &str, nine_and_dash: &str) -> Table {
    let others = "wnnnw_ nwnnw_ wwnnn_ nnwnw_ wnwnn_ nwwnn_ nnnww_ wnnwn_";
    let body = spelling(ALPHABET, &format!("{zero} {others} {nine_and_dash}"));
    Table::new(&[Symbology::Code11], [guard("nnwwn_"), body, guard("nnwwn")])
}
