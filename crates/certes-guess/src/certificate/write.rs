//! Writing a certificate.

use std::fmt::Write;

use certes_check::{MAX_REPLIES, MAX_TABLE, Rules};
use certes_core::text::MAX_TEXT_BYTES;
use certes_core::{Budget, Error, Result, Stopped};
use certes_game::{Evidence, Move, NEVER, Rules as _};

use super::rules;
use crate::fast::FastRules;
use crate::fast::symmetry::{Map, generators};
use crate::game::{Game, Kind};
use crate::solve::problem::Problem;
use crate::solve::{Objective, Solution};

/// As many claims as the longest text that can be read has room for.
const MAX_CLAIMS: usize = MAX_TEXT_BYTES / 16;
/// The search takes a limit from here up as none, so its evidence is for the game without one.
const NO_LIMIT: u32 = 255;

impl Game {
    /// Fails if [`certify`] would refuse this game, so that it can be asked before a long proof.
    ///
    /// # Errors
    ///
    /// If the secrets have weights, or the game is too large for the checker's table of replies.
    pub fn check_certifiable(&self) -> Result<()> {
        if self.is_weighted() {
            return Err(Error::invalid("a certificate is for secrets that are all equally likely"));
        }
        if self.secret_count().saturating_mul(self.guess_count()) > MAX_TABLE {
            return Err(Error::limit(format!(
                "a certificate's game may have at most {MAX_TABLE} secrets times guesses"
            )));
        }
        if FastRules::new(self).labels().is_none() && self.secret_count() > MAX_REPLIES {
            return Err(Error::limit(format!(
                "a certificate's game may have at most {MAX_REPLIES} replies to a guess"
            ))
            .help(format!("that allows up to five letters, or up to {MAX_REPLIES} secrets")));
        }
        Ok(())
    }
}

/// A certificate of the solution's strategy and lower bound, for [`check`](crate::check), or `None`
/// if the budget runs out. It proves the bound again, on one thread, which takes about as long.
///
/// ```
/// # use certes_core::Budget;
/// # use certes_guess::{Game, SolveOptions, certify, check, solve};
/// let budget = Budget::new();
/// let solution = solve(&Game::mastermind(3, 4)?, &SolveOptions::new(), &budget)?;
/// let certificate = certify(&solution, &budget)?.unwrap();
/// let checked = check(&certificate, None, &budget)?;
/// assert_eq!((checked.total, checked.lower_bound, checked.proved), (Some(206), Some(206), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`Game::check_certifiable`], and if the certificate would be longer than 256 MiB.
pub fn certify(solution: &Solution, budget: &Budget) -> Result<Option<String>> {
    let problem = &solution.problem;
    problem.game.check_certifiable()?;
    let (rules, bound) = (FastRules::new(&problem.game), solution.lower_bound.unwrap_or(NEVER));
    let too_long = || {
        Error::limit(format!(
            "the lower bound has no certificate of under {} MiB",
            MAX_TEXT_BYTES >> 20
        ))
    };
    let Ok(evidence) =
        certes_game::certify(&rules, &problem.task(&rules), bound, MAX_CLAIMS, budget)
    else {
        return Ok(None);
    };
    let mut writer = Writer::new(&problem.game);
    let whole = writer.cite(&[], &problem.game.remaining(&[]));
    let Ok(claims) = writer.claims(&evidence.ok_or_else(too_long)?, budget) else {
        return Ok(None);
    };
    let text = [
        statement(solution),
        writer.symmetries(),
        format!("claims{whole}\n"),
        claims,
        "end\n".to_owned(),
    ]
    .concat();
    if text.len() > MAX_TEXT_BYTES { Err(too_long()) } else { Ok(Some(text)) }
}

fn statement(solution: &Solution) -> String {
    let Problem { game, objective, limit, first } = &solution.problem;
    let (rules, mode) = rules::of(game);
    let mut lines = vec!["certes-certificate 1".to_owned()];
    match rules {
        Rules::Chess960 => lines.push("game chess960".to_owned()),
        Rules::Pegs { pegs, colours, distinct, per_peg } => {
            let (repeats, replies) =
                (if distinct { "no" } else { "yes" }, if per_peg { "marks" } else { "counts" });
            lines.push(format!(
                "game pegs\nlength {pegs}\ncolours {colours}\nrepeats {repeats}\nreplies {replies}"
            ));
        }
        Rules::Words { answers, guesses } => {
            lines.push("game words".to_owned());
            for (keyword, list) in [("answers", answers), ("guesses", guesses)] {
                lines.extend(list.chunks(16).map(|words| format!("{keyword} {}", words.join(" "))));
            }
        }
    }
    lines.push(format!(
        "mode {mode}\nobjective {}",
        if *objective == Objective::Total { "total" } else { "worst" }
    ));
    lines.extend(limit.filter(|&limit| limit < NO_LIMIT).map(|limit| format!("limit {limit}")));
    lines.extend(first.map(|first| format!("first {}", game.name(first))));
    lines.push(format!(
        "bound {}",
        solution.lower_bound.map_or("inf".to_owned(), |bound| bound.to_string())
    ));
    if let Some(strategy) = &solution.strategy {
        lines.push(format!("total {}\nworst {}", strategy.claimed.0, strategy.claimed.1));
        let paths = strategy.paths();
        let paths: Vec<&str> = paths.lines().collect();
        let secrets = game.by_name().iter().filter_map(|&secret| paths.get(secret as usize));
        lines.extend(secrets.map(|path| format!("play {path}")));
    }
    lines.join("\n") + "\n"
}

struct Writer<'a> {
    game: &'a Game,
    /// The certificate's number for each guess. Only Chess960 numbers them otherwise than by name.
    numbers: Vec<u32>,
    /// The symmetries cited so far.
    maps: Vec<Map>,
}

impl<'a> Writer<'a> {
    fn new(game: &'a Game) -> Self {
        let mut numbers = Vec::from_iter(0..game.guess_count() as u32);
        if game.kind() == Kind::Chess960 {
            (0..).zip(game.by_name()).for_each(|(number, &guess)| numbers[guess as usize] = number);
        }
        Self { game, numbers, maps: Vec::new() }
    }

    fn has_pegs(&self) -> bool {
        matches!(self.game.kind(), Kind::Mastermind | Kind::BullsAndCows)
    }

    /// The numbers of the symmetries that the search may have used at a position, each after a space.
    fn cite(&mut self, made: &[u32], secrets: &[u32]) -> String {
        let maps = match self.game.kind() {
            Kind::Chess960 if made.is_empty() => {
                vec![((0..self.game.length()).rev().collect(), vec![0])]
            }
            _ if self.has_pegs() => generators(self.game, made, secrets),
            _ => Vec::new(),
        };
        let number = |map: Map| {
            let number =
                self.maps.iter().position(|known| *known == map).unwrap_or(self.maps.len());
            self.maps.extend((number == self.maps.len()).then_some(map));
            format!(" {number}")
        };
        maps.into_iter().map(number).collect()
    }

    fn symmetries(&self) -> String {
        let alphabet = self.game.alphabet();
        let line = |(places, colours): &Map| {
            let from = String::from_iter(&alphabet[..colours.len()]);
            let to = String::from_iter(colours.iter().map(|&colour| alphabet[usize::from(colour)]));
            format!(
                "symmetry {from} {to} {}\n",
                Vec::from_iter(places.iter().map(usize::to_string)).join(" ")
            )
        };
        let mirror = if self.game.kind() == Kind::Chess960 { "mirror 0\n" } else { "" };
        self.maps.iter().map(line).collect::<String>() + mirror
    }

    /// A line for each claim, and one for each move towards it that the lines above do not make.
    fn claims(&mut self, evidence: &Evidence, budget: &Budget) -> Result<String, Stopped> {
        let (game, mut text, mut ticker) = (self.game, String::new(), budget.ticker());
        // The moves of the last line and, where there are symmetries to find, the secrets before and after each.
        let (mut path, mut sets): (Vec<Move>, _) = (Vec::new(), vec![game.remaining(&[])]);
        for claim in evidence.claims() {
            ticker.tick()?;
            for (turn, &guess) in claim.made.iter().enumerate() {
                let (made, is_last) = (
                    Move { guess, reply: game.reply(guess, claim.secret) },
                    turn + 1 == claim.made.len(),
                );
                if path.get(turn) == Some(&made) && !is_last {
                    continue;
                }
                path.truncate(turn);
                path.push(made);
                let _ = write!(
                    text,
                    "{turn} {} {}",
                    self.numbers[guess as usize], self.numbers[claim.secret as usize]
                );
                if self.has_pegs() {
                    sets.truncate(turn + 1);
                    sets.push(
                        sets[turn]
                            .iter()
                            .copied()
                            .filter(|&secret| game.fits(&[made], secret))
                            .collect(),
                    );
                }
                if is_last {
                    let cited = self.cite(claim.made, &sets[sets.len() - 1]);
                    let _ = if claim.floor == NEVER {
                        write!(text, " inf{cited}")
                    } else {
                        write!(text, " {}{cited}", claim.floor)
                    };
                }
                text.push('\n');
            }
        }
        Ok(text)
    }
}
