//! Chess960: guess the back rank, and be told how many squares match.

use super::{Game, Kind, Symbol};

const POSITIONS: usize = 960;
const PIECES: [char; 5] = ['B', 'K', 'N', 'Q', 'R'];

impl Game {
    /// Guess one of the 960 starting ranks of Fischer random chess. The reply is the number of
    /// squares that hold the right piece.
    pub fn chess960() -> Self {
        let symbol = |piece| PIECES.partition_point(|&other| other < piece) as Symbol;
        let symbols = (0..POSITIONS).flat_map(rank).map(symbol).collect();
        Self::new(Kind::Chess960, PIECES.to_vec(), 8, POSITIONS, symbols)
    }
}

/// The guess with this standard position number. Guesses are numbered in the same way.
pub(super) fn numbered(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number < POSITIONS as u32)
}

/// The rank with this number in Scharnagl's scheme, in which the classical one is 518.
fn rank(number: usize) -> [char; 8] {
    let mut rank = [' '; 8];
    rank[number % 4 * 2 + 1] = 'B';
    rank[number / 4 % 4 * 2] = 'B';
    let mut place = |piece, nth_empty| {
        if let Some(square) = rank.iter_mut().filter(|square| **square == ' ').nth(nth_empty) {
            *square = piece;
        }
    };
    place('Q', number / 16 % 6);
    let mut knights = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    if let Some((left, right)) = knights.nth(number / 96) {
        place('N', right);
        place('N', left);
    }
    for piece in ['R', 'K', 'R'] {
        place(piece, 0);
    }
    rank
}

#[cfg(test)]
mod tests {
    use cozy_chess::Board;

    use super::*;

    #[test]
    fn position_numbers_agree_with_a_chess_library() {
        let game = Game::chess960();
        for number in 0..960 {
            let fen = Board::chess960_startpos(number).to_string();
            let name = game.name(number);
            assert_eq!(name.to_lowercase(), fen[..8]);
            assert_eq!(game.find(&name.to_lowercase()).unwrap(), number);
            assert_eq!(game.find(&number.to_string()).unwrap(), number);
        }
        assert!(game.find("960").is_err());
        assert!(game.find("KRRBBNNQ").is_err());
    }
}
