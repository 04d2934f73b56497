//! The saved form of a strategy: JSON, with one step on each line.
//!
//! A step is `[turn, reply, guess]`: on this turn, after this reply to the nearest step above with
//! the turn before, make this guess. The list is flat so that any JSON reader can take a deep
//! strategy, and so that two strategies can be compared line by line.

use std::borrow::Cow;

use certes_core::text::lines;
use certes_core::{Error, Result};
use certes_game::{MAX_TURNS, Move, Tree};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::bounded::{Bounded, TOO_MANY};
use super::saved_game::{LATEST_VERSION, SavedGame};
use crate::game::Game;

const FORMAT: Format = Format {
    name: "certes-strategy",

    noun: "strategy",
    advice: "`certes guess solve GAME -o FILE` saves a strategy",
};
/// Two for each secret of the largest game.
pub(crate) const MAX_STEPS: usize = 1 << 22;
/// A kind of saved file.
pub(crate) struct Format {
    pub name: &'static str,

    /// What such a file holds, for messages.
    pub noun: &'static str,
    /// How to make one.
    pub advice: &'static str,
}

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Saved<'a> {
    version: u64,
    game: SavedGame,
    total: u64,
    worst: u32,
    #[serde(borrow)]
    steps: Bounded<Step<'a>, MAX_STEPS>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Step<'a>(u32, #[serde(borrow)] Cow<'a, str>, #[serde(borrow)] Cow<'a, str>);

pub(super) fn write(game: &Game, tree: &Tree, (total, worst): (u64, u32)) -> String {
    let saved_game = SavedGame::of(game);
    let version = saved_game.version();
    let saved_game = serde_json::to_string(&saved_game).expect("names and numbers");
    let steps: Vec<String> = steps(game, tree).iter().map(|step| json!(step).to_string()).collect();
    let (Format { name, .. }, steps) = (FORMAT, steps.join(",\n"));
    format!(
        "{{\n\"format\": \"{name}\",\n\"version\": {version},\n\"total\": {total},\n\"worst\": {worst},\n\
         \"game\": {saved_game},\n\"steps\": [\n{steps}\n]\n}}\n"
    )
}

pub(crate) fn steps(game: &Game, tree: &Tree) -> Vec<Step<'static>> {
    let mut steps = Vec::new();
    let mut stack = vec![(1, String::new(), tree)];
    while let Some((turn, reply, tree)) = stack.pop() {
        steps.push(Step(turn, reply.into(), game.name(tree.guess).into()));
        let branches = tree.branches.iter().rev();
        stack.extend(branches.map(|(reply, next)| (turn + 1, game.reply_name(*reply), next)));
    }
    steps
}

/// The game, the tree, and the total and worst case that are claimed for it.
pub(super) fn read(text: &str) -> Result<(Game, Tree, (u64, u32))> {
    let saved: Saved = FORMAT.read(text)?;
    FORMAT.check_version(&saved.game, saved.version)?;
    let game = saved.game.build()?;
    let tree = assemble(&game, &saved.steps.0)?;
    Ok((game, tree, (saved.total, saved.worst)))
}

impl Format {
    /// Reads a file of this kind and version.
    pub(crate) fn read<'a, T: Deserialize<'a>>(&self, text: &'a str) -> Result<T> {
        let text = text.trim_start_matches('\u{feff}');
        self.check_heading(text)?;
        serde_json::from_str(text).map_err(|error| self.located(text, &error))
    }

    /// Checks that a file has the version that its game calls for.
    pub(crate) fn check_version(&self, saved: &SavedGame, version: u64) -> Result<()> {
        if saved.version() != version {
            let (noun, right) = (self.noun, saved.version());
            return Err(Error::invalid(format!(
                "the {noun} has version {version}, but its game is one of version {right}"
            ))
            .help("a newer Certes may read it"));
        }
        Ok(())
    }

    /// Comes first, because the rest of a later version's file may have another shape.
    fn check_heading(&self, text: &str) -> Result<()> {
        let Self { name, noun, advice } = *self;
        let heading: Heading =
            serde_json::from_str(text).map_err(|error| self.located(text, &error).help(advice))?;
        if heading.format != name {
            let message = format!("expected the format `{name}`, found `{}`", heading.format);
            return Err(Error::invalid(message).help(advice));
        }
        if !(1..=LATEST_VERSION).contains(&heading.version) {
            let found = heading.version;
            let message = format!(
                "the {noun} has version {found}, and only versions up to {LATEST_VERSION} can be read"
            );
            return Err(Error::invalid(message).help("a newer Certes may read it"));
        }
        Ok(())
    }

    fn located(&self, text: &str, error: &serde_json::Error) -> Error {
        let full = error.to_string();
        let cause = full.rsplit_once(" at line ").map_or(&full[..], |(cause, _)| cause);
        let refusal = if cause.starts_with(TOO_MANY) {
            Error::limit(cause)
        } else {
            Error::invalid(format!("this is not a saved {}: {cause}", self.noun))
        };
        match lines(text).nth(error.line().saturating_sub(1)) {
            Some(line) => refusal.within(
                line.number,
                line.text,
                error.column().saturating_sub(1)..error.column(),
            ),
            None => refusal.at(error.line().max(1), 1),
        }
    }
}

/// Builds the tree from its steps. `open` holds the steps that lead to the latest, with their replies.
pub(crate) fn assemble(game: &Game, steps: &[Step]) -> Result<Tree> {
    let mut open: Vec<(u32, Tree)> = Vec::new();
    let mut moves = Vec::new();
    for (number, Step(turn, reply, guess)) in (1..).zip(steps) {
        let blame = |error: Error| Error::invalid(format!("step {number}: {}", error.message()));
        let turn = *turn as usize;
        if turn > MAX_TURNS as usize {
            return Err(Error::limit(format!(
                "step {number}: a game may last at most {MAX_TURNS} turns"
            )));
        }
        if turn == 0 || turn > open.len() + 1 || (turn == 1) != (number == 1) {
            return Err(blame(Error::invalid(format!(
                "turn {turn} cannot follow turn {}",
                open.len()
            ))));
        }
        close(game, &mut open, turn - 1)?;
        let guess = game.find(guess).map_err(blame)?;
        let reply = if turn == 1 { 0 } else { game.find_reply(reply).map_err(blame)? };
        if let Some((_, parent)) = open.last() {
            if reply == game.reply(parent.guess, parent.guess) {
                return Err(blame(Error::invalid("nothing can follow a winning reply")));
            }
            moves.truncate(turn - 2);
            moves.push(Move { guess: parent.guess, reply });
        }
        let wins = (guess as usize) < game.secret_count() && game.fits(&moves, guess);
        open.push((reply, Tree { guess, wins, branches: Vec::new() }));
    }
    let root = close(game, &mut open, 0)?;
    root.ok_or_else(|| Error::invalid("the strategy has no steps"))
}

/// Hangs the open steps past the first `keep` on their parents. Returns the root if it was closed.
fn close(game: &Game, open: &mut Vec<(u32, Tree)>, keep: usize) -> Result<Option<Tree>> {
    while open.len() > keep
        && let Some((reply, mut tree)) = open.pop()
    {
        tree.branches.sort_by_key(|&(reply, _)| reply);
        if let Some(pair) = tree.branches.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let (guess, reply) = (game.name(tree.guess), game.reply_name(pair[0].0));
            return Err(Error::invalid(format!("two steps follow the reply {reply} to {guess}")));
        }
        match open.last_mut() {
            Some((_, parent)) => parent.branches.push((reply, tree)),
            None => return Ok(Some(tree)),
        }
    }
    Ok(None)
}
