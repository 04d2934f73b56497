//! A game in progress.

use certes_core::{Budget, Error, Result};
use certes_game::{MAX_TURNS, Move};

use crate::game::words::{is_letter, normal_form};
use crate::game::{Game, Kind};
use crate::word_list::WordList;

/// A list is taken to be English if most of so many of its answers are.
const ENGLISH_SAMPLE: usize = 64;
/// So many words make a new game in under a tenth of a second.
const MAX_WIDENED_LATE: usize = 1 << 16;

/// A game, and the guesses and replies so far. The replies need not fit any secret.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) game: Game,
    pub(crate) moves: Vec<Move>,
    any_word: bool,
}

impl Position {
    /// The start of `game`.
    pub fn new(game: &Game) -> Self {
        Self { game: game.clone(), moves: Vec::new(), any_word: false }
    }

    /// Lets Wordle moves use words that are not in the game's lists, for when those may be
    /// shorter than the lists of the puzzle being played.
    #[must_use]
    pub fn with_any_word(self) -> Self {
        Self { any_word: true, ..self }
    }

    /// The position after one more guess and its reply.
    ///
    /// A reply is a count in Chess960, black and white pegs such as `1,2`, or Wordle's colours as
    /// letters (`BYGBB`), digits (`01200`) or coloured squares.
    pub fn after(&self, guess: &str, reply: &str) -> Result<Self> {
        if self.moves.len() >= MAX_TURNS as usize {
            return Err(Error::limit(format!("a game may have at most {MAX_TURNS} moves")));
        }
        let guess = guess.trim();
        let mut position = match self.game.find(guess) {
            Ok(_) => self.clone(),
            Err(error) => self.admitting(guess).ok_or(error)?,
        };
        let made = Move { guess: position.game.find(guess)?, reply: self.game.find_reply(reply)? };
        position.moves.push(made);
        Ok(position)
    }

    /// The position after a move written `GUESS=REPLY` or `GUESS REPLY`.
    pub fn after_move(&self, text: &str) -> Result<Self> {
        // A word may hold a `=` but no white space, and a reply white space but no `=`.
        let splits = [text.rsplit_once('='), text.trim().split_once(char::is_whitespace)];
        let mut readings =
            splits.into_iter().flatten().map(|(guess, reply)| self.after(guess, reply));
        let first = readings.next().ok_or_else(|| {
            Error::invalid(format!("expected GUESS=REPLY, found `{text}`"))
                .help(format!("a reply is {}", self.game.reply_advice()))
        })?;
        first.or_else(|error| readings.find_map(Result::ok).ok_or(error))
    }

    /// If the last guess repeats an earlier one, the position in which its reply corrects that one's.
    #[must_use]
    pub fn as_correction(&self) -> Option<Self> {
        let mut position = self.clone();
        let last = position.moves.pop()?;
        *position.moves.iter_mut().rfind(|made| made.guess == last.guess)? = last;
        Some(position)
    }

    /// The guesses and their replies, in their standard forms.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (String, String)> {
        self.moves.iter().map(|made| (self.game.name(made.guess), self.game.reply_name(made.reply)))
    }

    /// The same position in a game that has `word` among its guesses, if that is allowed.
    fn admitting(&self, word: &str) -> Option<Self> {
        let game = &self.game;
        let is_word =
            word.chars().all(is_letter) && normal_form(word).chars().count() == game.length();
        let is_like_others =
            |letter| char::is_alphabetic(letter) || game.alphabet().contains(&letter);
        if !(self.any_word
            && game.kind() == Kind::Wordle
            && is_word
            && normal_form(word).chars().all(is_like_others))
        {
            return None;
        }
        Some(Self { game: game.with_guess(&normal_form(word)).ok()?, ..self.clone() })
    }

    /// The same moves in a Wordle whose secret may be any word that fits them, if one does that is
    /// not among the answers. Where any word may be played, English lists gain the built-in words.
    /// A very long list is not widened once the budget is spent.
    pub(crate) fn widened(&self, budget: &Budget) -> Option<Self> {
        let game = &self.game;
        let is_in_time = || game.guess_count() <= MAX_WIDENED_LATE || budget.check().is_ok();
        (game.kind() == Kind::Wordle && is_in_time()).then_some(())?;
        let english = WordList::english(game.length()).ok().filter(|english| {
            let some = (0..game.secret_count() as u32)
                .step_by(game.secret_count().div_ceil(ENGLISH_SAMPLE));
            let known = some
                .clone()
                .filter(|&answer| english.words().binary_search(&game.name(answer)).is_ok());
            2 * known.count() > some.count()
        });
        let mut others = game.secret_count() as u32..game.guess_count() as u32;
        (others.any(|word| game.fits(&self.moves, word)) || (self.any_word && english.is_some()))
            .then_some(())?;
        let mut words =
            Vec::from_iter((0..game.guess_count() as u32).map(|guess| game.name(guess)));
        words.extend(
            english.iter().filter(|_| self.any_word).flat_map(|english| english.words()).cloned(),
        );
        let all = WordList::of(words)?;
        let all = if english.is_some() { all.by_commonness() } else { all };
        let wider = Game::from_lists(&all, None).ok()?.in_mode(game.mode());
        let wider = self.in_game(&wider);
        (0..wider.game.secret_count() as u32)
            .any(|word| wider.game.fits(&wider.moves, word))
            .then_some(wider)
    }

    /// The same moves in a game that has all this one's guesses.
    pub(crate) fn in_game(&self, game: &Game) -> Self {
        let renumber = |made: &Move| {
            let guess = game.find(&self.game.name(made.guess)).expect("the game has every guess");
            Move { guess, ..*made }
        };
        Self {
            game: game.clone(),
            moves: self.moves.iter().map(renumber).collect(),
            any_word: self.any_word,
        }
    }

    /// The position after only the first `count` moves.
    pub(crate) fn earlier(&self, count: usize) -> Self {
        Self { moves: self.moves[..count].to_vec(), ..self.clone() }
    }
}
