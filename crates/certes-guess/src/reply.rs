//! Replies as people write them: letters, digits or pasted squares.

use certes_core::{Error, Result};

use crate::game::words::Mark;
use crate::game::{Game, Kind, Scoring, pegs, words};

/// Follows some pasted emoji, to ask that they be drawn in colour.
const EMOJI_SELECTOR: char = '\u{fe0f}';

impl Game {
    /// A reply in its standard form: `3`, `1,2` or `BYGBB`.
    pub(crate) fn reply_name(&self, reply: u32) -> String {
        match self.scoring() {
            Scoring::Matches => reply.to_string(),
            Scoring::Counts => {
                let (black, white) = pegs::decode(reply);
                format!("{black},{white}")
            }
            Scoring::Marks => {
                let signs =
                    if self.kind() == Kind::Wordle { ['B', 'Y', 'G'] } else { ['-', 'W', 'B'] };
                words::decode(reply, self.length()).map(|mark| signs[mark as usize]).collect()
            }
        }
    }

    /// The reply that `text` means. It may be one that no secret gives, such as 7 in Chess960.
    pub(crate) fn find_reply(&self, text: &str) -> Result<u32> {
        let plain = text.trim().replace(EMOJI_SELECTOR, "").to_ascii_uppercase();
        let length = self.length();
        let reply = match self.scoring() {
            Scoring::Matches => {
                count(&plain).filter(|&squares| squares <= length).map(|squares| squares as u32)
            }
            Scoring::Counts => two_counts(&plain)
                .or_else(|| labelled_counts(&plain))
                .or_else(|| key_pegs(&plain))
                .filter(|(black, white)| black + white <= length)
                .map(|(black, white)| pegs::encode(black, white)),
            Scoring::Marks => {
                marks(&plain, if self.kind() == Kind::Wordle { tile } else { key_peg })
                    .filter(|marks| marks.len() == length)
                    .map(|marks| words::encode(&marks))
            }
        };
        reply.ok_or_else(|| {
            Error::invalid(format!("`{text}` is not a reply in this game"))
                .help(format!("write {}", self.reply_advice()))
        })
    }

    /// How replies are written in this game, as a phrase for a prompt or a form.
    pub fn reply_advice(&self) -> String {
        let length = self.length();
        match self.kind() {
            Kind::Chess960 => format!("the number of matching squares, from 0 to {length}"),
            Kind::Mastermind if self.scoring() == Scoring::Marks => format!(
                "{length} signs in the order of the pegs, each B (right), W (belongs elsewhere) or -"
            ),
            Kind::Mastermind => {
                format!("the black and the white pegs as 1,2 or BWW, at most {length} in all")
            }
            Kind::BullsAndCows => {
                format!("the bulls and the cows as 1,2 or 1A2B, at most {length} in all")
            }
            Kind::Wordle => format!(
                "{length} colours, each B (grey), Y or G, or 0, 1 or 2, or a coloured square"
            ),
        }
    }
}

fn count(text: &str) -> Option<usize> {
    text.trim().parse::<u8>().ok().map(usize::from)
}

/// `1,2`, `1 2`, `1/2`, `12`, or a lone `0`.
fn two_counts(text: &str) -> Option<(usize, usize)> {
    let (black, white) = match text.as_bytes() {
        [b'0'] => ("0", "0"),
        [b'0'..=b'9', b'0'..=b'9'] => text.split_at(1),
        _ => text.split_once([',', '/', ';']).or_else(|| text.split_once(' '))?,
    };
    count(black).zip(count(white))
}

/// `1B2W`, `2W`, `1B2C` for bulls and cows, or `1A2B`, in which B is the misplaced kind.
fn labelled_counts(text: &str) -> Option<(usize, usize)> {
    let (placed, misplaced): (_, &[char]) =
        if text.contains('A') { ('A', &['B']) } else { ('B', &['W', 'C']) };
    let (mut black, mut white) = (None, None);
    for piece in text.split_inclusive(char::is_alphabetic) {
        let (number, kind) = match piece.strip_suffix(placed) {
            Some(number) => (number, &mut black),
            None => (piece.strip_suffix(misplaced)?, &mut white),
        };
        if kind.replace(count(number.trim_start_matches([',', ' ']))?).is_some() {
            return None;
        }
    }
    black.or(white).map(|_| (black.unwrap_or(0), white.unwrap_or(0)))
}

/// One sign for each key peg, as in `BWW` or `⚫⚪⚪`; a dash or a dot is an empty hole.
fn key_pegs(text: &str) -> Option<(usize, usize)> {
    let counts = text.chars().try_fold((0, 0), |(black, white), sign| match sign {
        'B' | '⚫' | '⬛' | '●' | '🔴' | '🟥' => Some((black + 1, white)),
        'W' | 'C' | '⚪' | '⬜' | '○' => Some((black, white + 1)),
        '-' | '.' | '_' | ' ' => Some((black, white)),
        _ => None,
    });
    counts.filter(|_| !text.is_empty())
}

fn marks(text: &str, mark: fn(char) -> Option<Mark>) -> Option<Vec<Mark>> {
    text.chars().filter(|&sign| !sign.is_whitespace() && sign != ',').map(mark).collect()
}

/// Orange and blue are the green and yellow of Wordle's high-contrast colours.
fn tile(sign: char) -> Option<Mark> {
    match sign {
        'B' | 'X' | 'W' | '0' | '-' | '.' | '_' | '⬛' | '⬜' => Some(Mark::Grey),
        'Y' | '1' | '🟨' | '🟦' => Some(Mark::Yellow),
        'G' | '2' | '🟩' | '🟧' => Some(Mark::Green),
        _ => None,
    }
}

/// Black is right here and absent in Wordle, so Wordle's colours are refused.
fn key_peg(sign: char) -> Option<Mark> {
    match sign {
        '0' | '-' | '.' | '_' => Some(Mark::Grey),
        'W' | '1' | '⚪' | '○' => Some(Mark::Yellow),
        'B' | '2' | '⚫' | '●' | '🔴' => Some(Mark::Green),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standard(game: &Game, text: &str) -> Option<String> {
        game.find_reply(text).ok().map(|reply| game.reply_name(reply))
    }

    #[test]
    fn pegs_may_be_counted_or_drawn() {
        let game = Game::mastermind(4, 6).unwrap();
        for text in
            ["1,2", "1, 2", "1 2", "12", "1b2w", "2W 1B", "1A2B", "1b2c", "bww", "WB.W", "⚫️⚪️⚪️"]
        {
            assert_eq!(standard(&game, text).as_deref(), Some("1,2"), "{text}");
        }
        for text in ["0", "-", "0,0"] {
            assert_eq!(standard(&game, text).as_deref(), Some("0,0"), "{text}");
        }
        for text in ["", "3", "3,2", "1,2,0", "1b1b", "-1,2", "BBBBB", "999,0", "é"] {
            assert_eq!(standard(&game, text), None, "{text}");
        }
    }

    #[test]
    fn colours_may_be_letters_digits_or_squares() {
        let game = Game::wordle(&["crane"], &["crane"]).unwrap();
        for text in ["BYGBB", "bygbb", "01200", "-yg..", "⬛🟨🟩⬛⬛", "⬜️🟦🟧⬜️⬜️", "b y g b b"]
        {
            assert_eq!(standard(&game, text).as_deref(), Some("BYGBB"), "{text}");
        }
        for text in ["", "BYGB", "BYGBBB", "01230"] {
            assert_eq!(standard(&game, text), None, "{text}");
        }
    }
}
