//! The rest of ASCII as pairs of a shift and a capital, as Code 39 and Code 93 both write it.

use crate::message::Mismatch;

/// The characters that both can write without a shift.
pub(super) const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%";

/// Runs of characters: the shift, the first and last capital, and what the first stands for.
const RUNS: [(u8, u8, u8, u8); 11] = [
    (b'$', b'A', b'Z', 1),
    (b'+', b'A', b'Z', b'a'),
    (b'/', b'A', b'O', b'!'),
    (b'/', b'Z', b'Z', b':'),
    (b'%', b'A', b'E', 27),
    (b'%', b'F', b'J', b';'),
    (b'%', b'K', b'O', b'['),
    (b'%', b'P', b'T', b'{'),
    (b'%', b'U', b'U', 0),
    (b'%', b'V', b'V', b'@'),
    (b'%', b'W', b'W', b'`'),
];

/// The pair for an ASCII character, unless it stands for itself.
pub(super) fn shifted(character: u8) -> Option<[u8; 2]> {
    let pair = |&(shift, first, last, from): &(u8, u8, u8, u8)| {
        let step = character.checked_sub(from).filter(|&step| step <= last - first)?;
        Some([shift, first + step])
    };
    RUNS.iter().find_map(pair).filter(|_| !b"-.".contains(&character))
}

/// The text of these characters, each with whether it is a shift.
pub(super) fn expand(mut characters: impl Iterator<Item = (u8, bool)>) -> Result<String, Mismatch> {
    let mut text = String::new();
    while let Some((character, is_shift)) = characters.next() {
        let meant = if is_shift {
            characters.next().and_then(|it| meaning(character, it.0))
        } else {
            Some(character)
        };
        text.push(
            meant.ok_or(Mismatch::Rule("a shift is not followed by one of its letters"))?.into(),
        );
    }
    Ok(text)
}

fn meaning(shift: u8, capital: u8) -> Option<u8> {
    let run = RUNS.iter().find(|run| run.0 == shift && (run.1..=run.2).contains(&capital));
    match (shift, capital) {
        (b'%', b'X'..=b'Z') => Some(127),
        _ => run.map(|run| run.3 + capital - run.1),
    }
}
