//! Which reply was mistyped, when no secret fits them all.
//!
//! The secrets that contradict the fewest replies give the smallest repairs. Among those, a slip
//! is likelier the less it changes a reply, and then the more secrets it would leave.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use certes_core::shrink::irreducible;
use certes_core::{Budget, Stopped};
use certes_game::Move;

use super::report::{Advice, Change, Repair};
use crate::game::Game;
use crate::game::{Kind, Scoring, pegs, words};
use crate::position::Position;

/// The most repairs, and the most unlisted words, that are offered.
const MAX_OFFERED: usize = 5;
/// Secrets between looks at the budget. A game with fewer is always explained in full.
const SECRETS_PER_CHECK: u32 = 1 << 15;

/// The index of each move to change, with its new reply.
type Changes = Vec<(usize, u32)>;

pub(super) fn explain(position: &Position, advice: &mut Advice, budget: &Budget) {
    let Position { game, moves, .. } = position;
    let secrets = 0..game.secret_count() as u32;
    let clash = irreducible((0..moves.len()).collect(), |indices| {
        let some: Vec<Move> = indices.iter().map(|&index| moves[index]).collect();
        for secret in secrets.clone() {
            check(secret, budget)?;
            if game.fits(&some, secret) {
                return Ok(false);
            }
        }
        Ok(true)
    });
    advice.conflict = clash.members;

    let mut repairs = smallest_repairs(game, moves, budget).unwrap_or_else(|Stopped| {
        advice
            .notes
            .push("time ran out before a repair was found, and fewer moves may clash".into());
        Vec::new()
    });
    let changed = repairs.iter().flat_map(|(changes, _)| changes).map(|&(index, _)| index);
    advice.suspects = changed.collect::<BTreeSet<_>>().into_iter().collect();
    repairs.sort_by_cached_key(|(changes, remaining)| {
        let slips = changes.iter().map(|&(index, reply)| slip(game, moves[index].reply, reply));
        (slips.sum::<usize>(), Reverse(*remaining))
    });
    let change = |(index, reply): (usize, u32)| Change {
        index,
        guess: game.name(moves[index].guess),
        given: game.reply_name(moves[index].reply),
        reply: game.reply_name(reply),
    };
    let repair = |(changes, remaining): (Changes, _)| Repair {
        changes: changes.into_iter().map(change).collect(),
        remaining,
    };
    advice.repairs = repairs.into_iter().take(MAX_OFFERED).map(repair).collect();

    advice.may_be_unlisted = game.kind() == Kind::Wordle;
    let unlisted = (secrets.end..game.guess_count() as u32).filter(|&word| game.fits(moves, word));
    advice.unlisted = unlisted.take(MAX_OFFERED).map(|word| game.name(word)).collect();
}

fn check(secret: u32, budget: &Budget) -> Result<(), Stopped> {
    if (secret + 1).is_multiple_of(SECRETS_PER_CHECK) { budget.check() } else { Ok(()) }
}

/// Each way to change the fewest replies so that secrets fit, with the number that then do.
fn smallest_repairs(
    game: &Game,
    moves: &[Move],
    budget: &Budget,
) -> Result<Vec<(Changes, usize)>, Stopped> {
    let (mut fewest, mut found) = (moves.len(), BTreeMap::new());
    let mut changes = Changes::new();
    for secret in 0..game.secret_count() as u32 {
        check(secret, budget)?;
        let replies = moves.iter().map(|made| game.reply(made.guess, secret)).enumerate();
        changes.clear();
        changes
            .extend(replies.filter(|&(index, reply)| reply != moves[index].reply).take(fewest + 1));
        if changes.len() < fewest {
            fewest = changes.len();
            found.clear();
        }
        if changes.len() == fewest {
            *found.entry(changes.clone()).or_default() += 1;
        }
    }
    Ok(found.into_iter().collect())
}

/// How many small mistakes turn one reply into the other.
fn slip(game: &Game, given: u32, meant: u32) -> usize {
    match game.scoring() {
        Scoring::Matches => given.abs_diff(meant) as usize,
        Scoring::Counts => {
            let ((black, white), meant) = (pegs::decode(given), pegs::decode(meant));
            // Writing the counts the wrong way round is one mistake, and so is one peg's colour.
            let miscounted = black.abs_diff(meant.0).max(white.abs_diff(meant.1));
            if (white, black) == meant {
                1
            } else {
                miscounted.max((black + white).abs_diff(meant.0 + meant.1))
            }
        }
        Scoring::Marks => {
            let marks = |reply| words::decode(reply, game.length());
            marks(given).zip(marks(meant)).filter(|(given, meant)| given != meant).count()
        }
    }
}
