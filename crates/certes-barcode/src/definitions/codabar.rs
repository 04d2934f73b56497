//! Codabar, whose start and stop patterns are letters.

use std::sync::LazyLock;

use crate::grammar::Definition;
use crate::symbology::Symbology;
use crate::table::{Table, spelling};

const ALPHABET: &str = "0123456789-$:/.+";
const WIDTHS: &str = "nnnnnww_ nnnnwwn_ nnnwnnw_ wwnnnnn_ nnwnnwn_ wnnnnwn_ nwnnnnw_ nwnnwnn_
        nwwnnnn_ wnnwnnn_ nnnwwnn_ nnwwnnn_ wnnnwnw_ wnwnnnw_ wnwnwnn_ nnwnwnw_";
const LETTERS: &str = "nnwwnwn_ nwnwnnw_ nnnwnww_ nnnwwwn_";

pub(super) static CODABAR: Definition =
    Definition::plain(Symbology::Codabar, &TABLE, ALPHABET, 2.0);

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (start, stop) = (spelling("ABCD", LETTERS), spelling("ABCD", &LETTERS.replace('_', "")));
    Table::new(&[Symbology::Codabar], [start, spelling(ALPHABET, WIDTHS), stop])
});
