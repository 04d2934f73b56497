//! Code 39, in which pairs of characters may by agreement stand for the rest of ASCII.

use std::sync::LazyLock;

use certes_core::Result;

use super::ascii::{self, ALPHABET};
use crate::grammar::{Convention, Definition, Written};
use crate::message::{Message, Mismatch};
use crate::symbology::Symbology;
use crate::table::{Table, Word, guard, spelling};

const WIDTHS: &str = "nnnwwnwnn_ wnnwnnnnw_ nnwwnnnnw_ wnwwnnnnn_ nnnwwnnnw_ wnnwwnnnn_ nnwwwnnnn_
        nnnwnnwnw_ wnnwnnwnn_ nnwwnnwnn_ wnnnnwnnw_ nnwnnwnnw_ wnwnnwnnn_ nnnnwwnnw_
        wnnnwwnnn_ nnwnwwnnn_ nnnnnwwnw_ wnnnnwwnn_ nnwnnwwnn_ nnnnwwwnn_ wnnnnnnww_
        nnwnnnnww_ wnwnnnnwn_ nnnnwnnww_ wnnnwnnwn_ nnwnwnnwn_ nnnnnnwww_ wnnnnnwwn_
        nnwnnnwwn_ nnnnwnwwn_ wwnnnnnnw_ nwwnnnnnw_ wwwnnnnnn_ nwnnwnnnw_ wwnnwnnnn_
        nwwnwnnnn_ nwnnnnwnw_ wwnnnnwnn_ nwwnnnwnn_ nwnwnwnnn_ nwnwnnnwn_ nwnnnwnwn_
        nnnwnwnwn_";

pub(super) static CODE_39: Definition =
    Definition { read, write, ..Definition::plain(Symbology::Code39, &TABLE, ALPHABET, 2.0) };

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let sets = [guard("nwnnwnwnn_"), spelling(ALPHABET, WIDTHS), guard("nwnnwnwnn")];
    Table::new(&[Symbology::Code39, Symbology::Code32], sets)
});

fn read(this: &Definition, word: &Word, convention: Convention) -> Result<Message, Mismatch> {
    if !convention.full_ascii {
        return this.read_plain(word, convention);
    }
    let message = this.read_plain(word, Convention { length: None, ..convention })?;
    let text = ascii::expand(message.text.bytes().map(|it| (it, b"$%/+".contains(&it))));
    Ok(Message { text: text?, ..message })
}

fn write(this: &Definition, text: &str, convention: Convention) -> Result<Written> {
    if !convention.full_ascii {
        return this.write_plain(text, convention);
    }
    this.check_characters(text, |c| c.is_ascii(), "its characters are those of ASCII")?;
    let pairs = text.bytes().flat_map(|it| ascii::shifted(it).map_or(vec![it], Vec::from));
    let mut written = this.write_plain(&pairs.map(char::from).collect::<String>(), convention)?;
    (written.caption, written.message.text) = (text.to_owned(), text.to_owned());
    Ok(written)
}
