//! A complete way to play a game, which can be saved, checked, followed and drawn.

pub(crate) mod bounded;
pub(crate) mod file;
pub(crate) mod saved_game;

use std::fmt;
use std::sync::Arc;

use certes_core::Result;
use certes_core::export::{Outline, Step};
use certes_game::{Move, Tree};

use crate::game::{Game, Kind, Mode};

/// What to guess after each series of replies.
///
/// One that is read from a file may be wrong: [`verify`](crate::verify) says whether it finds
/// every secret.
#[derive(Clone, PartialEq, Eq)]
pub struct Strategy {
    game: Game,
    pub(crate) tree: Arc<Tree>,
    /// The total and the worst case, as the search or the file gave them.
    pub(crate) claimed: (u64, u32),
}

impl Strategy {
    pub(crate) fn new(game: Game, tree: Arc<Tree>) -> Self {
        Self { claimed: (tree.total(game.weights()), tree.worst()), game, tree }
    }

    /// An optimal strategy for Chess960: 4607 guesses in all, and never more than 6.
    ///
    /// It is a stored copy of what `certes guess solve chess960 -o FILE` saves.
    pub fn chess960() -> Self {
        Self::parse(include_str!("chess960.json")).expect("a test replays the stored strategy")
    }

    /// The optimal strategy that is stored for `game`, if there is one.
    pub(crate) fn stored_for(game: &Game) -> Option<Self> {
        (game.kind() == Kind::Chess960 && game.mode() == Mode::Free).then(Self::chess960)
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn parse(text: &str) -> Result<Self> {
        let (game, tree, claimed) = file::read(text)?;
        Ok(Self { game, tree: Arc::new(tree), claimed })
    }

    /// The strategy and its game, word lists included, as a file that later versions will read.
    pub fn to_json(&self) -> String {
        file::write(&self.game, &self.tree, self.claimed)
    }

    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// One line for each secret that it finds: the guesses in order, the secret last.
    pub fn paths(&self) -> String {
        let mut paths = String::new();
        for secret in 0..self.game.secret_count() as u32 {
            let next = |&tree: &_| branch(tree, self.game.reply(tree.guess, secret));
            let guesses: Vec<u32> =
                std::iter::successors(Some(&*self.tree), next).map(|tree| tree.guess).collect();
            if guesses.last() == Some(&secret) {
                let names: Vec<String> =
                    guesses.into_iter().map(|guess| self.game.name(guess)).collect();
                paths += &(names.join(" ") + "\n");
            }
        }
        paths
    }

    /// The strategy as a numbered key for printing.
    pub fn to_key(&self) -> String {
        self.outline().key()
    }

    /// The strategy in Graphviz's DOT language.
    pub fn to_graphviz(&self) -> String {
        self.outline().graphviz()
    }

    /// The strategy as a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        self.outline().mermaid()
    }

    /// A place in the outline is a guess, with the tree below it unless it is known to win.
    fn outline(&self) -> Outline {
        let game = &self.game;
        Outline::new((self.tree.guess, Some(&*self.tree)), |(guess, tree)| {
            let Some(tree) = tree.filter(|tree| !tree.branches.is_empty()) else {
                return Step::End(vec![game.name(guess)]);
            };
            let wrong =
                tree.branches.iter().map(|(reply, next)| (*reply, (next.guess, Some(next))));
            let right = tree.wins.then(|| (game.reply(guess, guess), (guess, None)));
            let branches = wrong.chain(right).map(|(reply, place)| (game.reply_name(reply), place));
            Step::Ask(game.name(guess), branches.collect())
        })
    }

    /// What is left of the strategy after `moves`, if they follow it.
    pub(crate) fn after(&self, moves: &[Move]) -> Option<&Tree> {
        moves.iter().try_fold(&*self.tree, |tree, made| {
            branch(tree, made.reply).filter(|_| tree.guess == made.guess)
        })
    }
}

/// What a strategy costs, in a sentence. `weight` is that of all the `secrets`, if they have weights.
pub(crate) fn costs(total: u64, worst: u32, secrets: usize, weight: Option<u64>) -> String {
    let mean = total as f64 / weight.unwrap_or(secrets as u64) as f64;
    let over = weight.map(|weight| format!(" over a weight of {weight}")).unwrap_or_default();
    format!("Total {total}{over}, mean {mean:.4}, worst {worst}.")
}

pub(crate) fn branch(tree: &Tree, reply: u32) -> Option<&Tree> {
    let index = tree.branches.binary_search_by_key(&reply, |&(reply, _)| reply).ok()?;
    Some(&tree.branches[index].1)
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strategy({}, opening {})", self.game, self.game.name(self.tree.guess))
    }
}
