//! What a search is asked.

use crate::rules::Rules;

/// No search looks deeper than this many guesses, which keeps recursion shallow. The longest game
/// of Mastermind, with one peg and 35 colours, takes 35.
pub const MAX_TURNS: u32 = 100;

/// What a strategy should make least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The guesses summed over all secrets, and among equals the longest game.
    Total,
    /// The longest game.
    Worst,
}

/// What is to be proved.
#[derive(Clone, Debug)]
pub struct Task {
    /// The guesses made so far.
    pub made: Vec<u32>,
    /// Exactly the secrets that fit their replies, in rising order; at least one.
    pub secrets: Vec<u32>,
    /// What to make least.
    pub objective: Objective,
    /// The most further guesses that any game may take.
    pub limit: Option<u32>,
    /// The next guess, if it is fixed. It must be legal.
    pub first: Option<u32>,
    /// `(i, n)` to examine only every `n`th opening, from the `i`th, counting from 0.
    pub shard: (usize, usize),
    /// Which short cuts to take.
    pub cuts: Cuts,
}

impl Task {
    /// The least total for a whole game.
    pub fn new(rules: &dyn Rules) -> Self {
        Self {
            made: Vec::new(),
            secrets: (0..rules.secret_count() as u32).collect(),
            objective: Objective::Total,
            limit: None,
            first: None,
            shard: (0, 1),
            cuts: Cuts::ALL,
        }
    }
}

/// The search's short cuts. None changes a value, which tests check by switching each off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cuts {
    /// Bound parts by the number of replies that guesses have.
    pub counting: bool,
    /// Settle small sets by formula.
    pub closing: bool,
    /// Bound sets and guesses by looking one guess ahead.
    pub look_ahead: bool,
    /// Remember what has been proved.
    pub cache: bool,
    /// Try one guess of each orbit.
    pub symmetry: bool,
    /// Drop guesses that others improve on.
    pub dominance: bool,
    /// Count parts in vector instructions.
    pub vectors: bool,
    /// Take each short cut, and start threads, even where the position is too small to repay it.
    pub eager: bool,
}

impl Cuts {
    /// Every short cut, where it pays.
    pub const ALL: Self = Self {
        counting: true,
        closing: true,
        look_ahead: true,
        cache: true,
        symmetry: true,
        dominance: true,
        vectors: true,
        eager: false,
    };

    /// Every short cut, everywhere.
    pub const EAGER: Self = Self { eager: true, ..Self::ALL };

    /// The two above, and then [`Self::EAGER`] with each short cut off in turn.
    pub const VARIANTS: [Self; 9] = [
        Self::ALL,
        Self::EAGER,
        Self { counting: false, ..Self::EAGER },
        Self { closing: false, ..Self::EAGER },
        Self { look_ahead: false, ..Self::EAGER },
        Self { cache: false, ..Self::EAGER },
        Self { symmetry: false, ..Self::EAGER },
        Self { dominance: false, ..Self::EAGER },
        Self { vectors: false, ..Self::EAGER },
    ];
}
