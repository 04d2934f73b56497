//! The upper bound: the plays, one for each secret, must be those of one legal strategy.

use std::collections::HashMap;

use certes_core::Budget;

use crate::fault::Fault;
use crate::game::Mode;
use crate::header::Header;

pub(crate) fn replay(header: &Header, budget: &Budget) -> Result<(), Fault> {
    let Header { statement, game, plays, .. } = header;
    let wrong = |reason: String| Err(Fault::Unproved(reason));
    if plays.is_empty() && statement.cost.is_none() {
        return Ok(());
    }
    // The guess that is made after each series of replies.
    let mut choices: HashMap<Vec<u32>, usize> =
        HashMap::from_iter(header.first.map(|first| (Vec::new(), first)));
    for secret in 0..game.secrets {
        budget.check()?;
        let name = game.name(secret);
        let ends_there = |play: &&Vec<usize>| {
            play.iter().position(|&guess| guess == secret) == Some(play.len() - 1)
        };
        let Some(play) = plays.get(secret).filter(ends_there) else {
            return wrong(format!("Play {} should end by finding {name}.", secret + 1));
        };
        for (turn, &guess) in play.iter().enumerate() {
            let made = &play[..turn];
            let replies =
                |secret| Vec::from_iter(made.iter().map(|&guess| game.reply(guess, secret)));
            let is_legal = match game.mode {
                Mode::Normal => true,
                Mode::Hard => game.uses(guess, game.hints(made, secret), secret),
                Mode::Consistent => guess < game.secrets && replies(guess) == replies(secret),
            };
            if !is_legal {
                return wrong(format!(
                    "Against {name}, the rules do not allow guess {}.",
                    turn + 1
                ));
            }
            if *choices.entry(replies(secret)).or_insert(guess) != guess {
                return wrong(format!(
                    "Against {name}, guess {} is not the one made before on the same replies.",
                    turn + 1
                ));
            }
        }
    }
    let lengths = || plays.iter().map(|play| play.len() as u32);
    let (total, worst) = (lengths().sum(), lengths().max().unwrap_or(0));
    if statement.cost != Some((total, worst)) {
        return wrong(format!(
            "The strategy has a total of {total} and a worst case of {worst}, which is not what is stated."
        ));
    }
    if statement.limit.is_some_and(|limit| worst > limit) {
        return wrong(format!("The strategy may take {worst} guesses, which breaks the limit."));
    }
    Ok(())
}
