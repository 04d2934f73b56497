//! Every symbology, each a table and a grammar in a file of its own.
//!
//! To add one, write its file, name it in [`Symbology`], and list it in [`definition`] and [`tables`].

mod ascii;
mod codabar;
mod code11;
mod code128;
mod code32;
mod code39;
mod code93;
mod ean;
mod gs1;
mod msi;
mod plessey;
mod two_of_five;

use certes_core::{Error, Result};

pub(crate) use self::ean::{ADD_ONS, add_on_digits, takes_add_on};
use crate::grammar::{Convention, Definition};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology;
use crate::table::{Table, Word};

pub(crate) fn definition(symbology: Symbology) -> &'static Definition {
    match symbology {
        Symbology::Code11 => &code11::CODE_11,
        Symbology::Msi => &msi::MSI,
        Symbology::Code39 => &code39::CODE_39,
        Symbology::Codabar => &codabar::CODABAR,
        Symbology::Itf => &two_of_five::ITF,
        Symbology::Ean13 => &ean::EAN_13,
        Symbology::Ean8 => &ean::EAN_8,
        Symbology::Upca => &ean::UPC_A,
        Symbology::Upce => &ean::UPC_E,
        Symbology::Isbn => &ean::ISBN,
        Symbology::Code128 => &code128::CODE_128,
        Symbology::Gs1128 => &code128::GS1_128,
        Symbology::Code93 => &code93::CODE_93,
        Symbology::Industrial25 => &two_of_five::INDUSTRIAL,
        Symbology::Iata25 => &two_of_five::IATA,
        Symbology::Matrix25 => &two_of_five::MATRIX,
        Symbology::Plessey => &plessey::PLESSEY,
        Symbology::Code32 => &code32::CODE_32,
    }
}

/// Every table that a symbol may be drawn from, once.
pub(crate) fn tables() -> impl Iterator<Item = &'static Table> {
    let tables =
        Symbology::ALL.iter().map(|&symbology| (symbology, &**definition(symbology).table));
    let own = tables.filter(|(symbology, table)| table.symbologies[0] == *symbology);
    own.map(|it| it.1).chain([&*code11::THREE_WIDTHS])
}

/// The table of `symbology`, or its drawing with three widths, which only Code 11 has.
pub(crate) fn table(symbology: Symbology, three_widths: bool) -> Result<&'static Table> {
    match (three_widths, symbology) {
        (false, _) => Ok(definition(symbology).table),
        (true, Symbology::Code11) => Ok(&code11::THREE_WIDTHS),
        (true, _) => Err(Error::invalid(format!("{symbology} is never drawn with three widths"))),
    }
}

/// The `stated` ratio of wide to narrow if it is a sensible one, or else the customary one.
pub(crate) fn ratio(symbology: Symbology, stated: Option<f64>) -> Result<f64> {
    let definition = definition(symbology);
    if stated.is_some() && definition.table.modular {
        return Err(Error::invalid(format!("{symbology} has no ratio of wide to narrow"))
            .help("its widths are whole numbers of modules"));
    }
    match stated.unwrap_or(definition.ratio) {
        ratio @ 1.5..=4.0 => Ok(ratio),
        ratio => Err(Error::invalid(format!("expected a ratio of 1.5 to 4, found {ratio}"))),
    }
}

/// What `word` says as a symbol of `symbology`, which must be one of its table's.
pub(crate) fn interpret(
    word: &Word,
    symbology: Symbology,
    convention: Convention,
) -> Result<Message, Mismatch> {
    if !word.verifies() {
        return Err(Mismatch::Unverified);
    }
    let definition = definition(symbology);
    let message = (definition.read)(definition, word, convention)?;
    match convention.length {
        Some(length) if message.text.chars().count() != length => {
            Err(Mismatch::Rule("the message does not have the stated length"))
        }
        _ => Ok(message),
    }
}

/// The usual name of `word`'s symbology and all its characters, whether or not its checks verify.
pub(crate) fn transcribe(word: &Word) -> (Symbology, String) {
    let read = |&symbology| {
        let definition = definition(symbology);
        Some((symbology, (definition.read)(definition, word, Convention::default()).ok()?.encoded))
    };
    word.table.symbologies.iter().find_map(read).unwrap_or_else(|| (word.symbology(), word.spelt()))
}
