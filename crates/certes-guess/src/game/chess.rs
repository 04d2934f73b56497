//! Chess960: guess the back rank, and be told how many squares match.

pub(super) const POSITIONS: usize = 960;
pub(super) const PIECES: [char; 5] = ['B', 'K', 'N', 'Q', 'R'];

/// The rank that has `text` for its standard position number.
pub(super) fn numbered(text: &str) -> Option<String> {
    text.parse()
        .ok()
        .filter(|&number| number < POSITIONS)
        .map(|number| String::from_iter(rank(number)))
}

/// The rank with this number in Scharnagl's scheme, in which the classical one is 518.
pub(super) fn rank(number: usize) -> [char; 8] {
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

    use crate::Game;

    #[test]
    fn position_numbers_agree_with_a_chess_library() {
        let game = Game::chess960();
        for number in 0..960 {
            let fen = Board::chess960_startpos(number).to_string();
            let guess = game.find(&number.to_string()).unwrap();
            assert_eq!(game.find(&fen[..8]).unwrap(), guess);
            assert_eq!(game.name(guess), fen[..8].to_uppercase());
            assert!(game.name(959 - guess).chars().eq(game.name(guess).chars().rev()));
        }
        assert!(game.find("960").is_err());
        assert!(game.find("KRRBBNNQ").is_err());
    }
}
