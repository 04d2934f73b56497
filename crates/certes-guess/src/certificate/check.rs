//! Handing a certificate to the checker, and reporting what it finds.

use certes_check::{Fault, Rules, Statement};
use certes_core::text::{plural, printable};
use certes_core::{Budget, Outcome, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::rules;
use crate::game::Game;
use crate::solve::Objective;
use crate::strategy::costs;

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// `solved` if it proves all that it says, `contradiction` if it does not, and `unfinished` if
    /// the check was stopped. Only when `solved` are costs and bounds given.
    pub outcome: Outcome,
    /// The game, in words.
    pub game: String,
    /// How many secrets the game has.
    pub secrets: usize,
    /// What the bound is on.
    pub objective: Objective,
    /// The most guesses that a game may take, if that is limited.
    pub limit: Option<u32>,
    /// The opening, if the bound is only for strategies that begin with it.
    pub first: Option<String>,
    /// The strategy's guesses over all secrets; absent, like `worst`, if it holds no strategy.
    pub total: Option<u64>,
    /// The length of its longest game.
    pub worst: Option<u32>,
    /// No strategy does better by the objective; absent if there is no strategy at all.
    pub lower_bound: Option<u64>,
    /// Whether the strategy is proved optimal, or it is proved that there is none.
    pub proved: bool,
    /// How many claims about positions were checked.
    pub claims: usize,
    /// The first thing found wrong.
    pub reason: Option<String>,
    /// What the check leaves to the reader.
    pub notes: Vec<String>,
}

/// Checks a certificate from [`certify`](crate::certify), or from anyone, without any of the search.
/// If a `game` is given, the certificate must have its very secrets and guesses, in any mode.
///
/// # Errors
///
/// If the text is not a certificate, or is past a limit. A false certificate is a report.
pub fn check(text: &str, game: Option<&Game>, budget: &Budget) -> Result<Check> {
    let statement = certes_check::statement(text)?;

    let has_own_lists = game.is_none() && matches!(statement.rules, Rules::Words { .. });
    let lists = "the proof is about the word lists in the certificate; --answers and --guesses compare them with yours";
    let mut report = Check {
        outcome: Outcome::Contradiction,
        game: describe(&statement),
        secrets: statement.secrets,
        objective: if statement.is_worst { Objective::Worst } else { Objective::Total },
        limit: statement.limit,
        first: statement.first.as_deref().map(|first| printable(first).into_owned()),
        total: None,
        worst: None,
        lower_bound: None,
        proved: false,
        claims: 0,
        reason: None,
        notes: Vec::from_iter(has_own_lists.then(|| lists.to_owned())),
    };
    let checked = match game.filter(|game| !is_about(&statement, game)) {
        Some(game) => Err(Fault::Unproved(format!(
            "It is about another game, or other word lists, than {game}."
        ))),
        None => certes_check::check(text, budget),
    };
    match checked {
        Ok(claims) => {
            let value =
                statement.cost.map(|(total, worst)| if statement.is_worst { worst } else { total });
            (report.outcome, report.claims, report.proved) =
                (Outcome::Solved, claims, value == statement.bound);
            (report.total, report.worst) =
                statement.cost.map(|(total, worst)| (u64::from(total), worst)).unzip();
            report.lower_bound = statement.bound.map(u64::from);
        }
        Err(Fault::Unproved(reason)) => report.reason = Some(printable(&reason).into_owned()),
        Err(Fault::Stopped) => report.outcome = Outcome::Unfinished,
        Err(Fault::Unreadable(error)) => return Err(error),
    }
    Ok(report)
}

fn is_about(statement: &Statement, game: &Game) -> bool {
    let mut stated = statement.rules.clone();
    if let Rules::Words { answers, guesses } = &mut stated {
        answers.sort_unstable();
        guesses.sort_unstable();
    }
    !game.is_weighted() && stated == rules::of(game).0
}

/// The game in words.
fn describe(statement: &Statement) -> String {
    let name = match &statement.rules {
        Rules::Chess960 => "Chess960".to_owned(),
        Rules::Pegs { pegs, colours, distinct, per_peg } => {
            let count = colours.chars().count();
            let repeats = if *distinct { ", no repeats" } else { "" };
            let replies = if *per_peg { ", a reply for each peg" } else { "" };

            format!(
                "Mastermind, {} and {}{repeats}{replies}",
                plural(pegs, "peg"),
                plural(count, "colour")
            )
        }
        Rules::Words { answers, guesses } => {
            let words = plural(answers.len() + guesses.len(), "word");
            format!("Wordle, {} among {words}", plural(answers.len(), "answer"))
        }
    };
    let mode = match &statement.mode[..] {
        "hard" => ", hard mode",
        "consistent" => ", possible secrets only",
        _ => "",
    };
    name + mode
}

impl Check {
    /// What was checked and found.
    pub fn sentences(&self) -> Vec<String> {
        if let Some(reason) = &self.reason {
            return vec![format!("This certificate for {} is wrong.", self.game), reason.clone()];
        }
        if self.outcome == Outcome::Unfinished {
            return vec![
                "The check was stopped, so the certificate is neither accepted nor refused."
                    .to_owned(),
            ];
        }
        let limit = self
            .limit
            .map(|limit| format!(", within {}", plural(limit, "guess")))
            .unwrap_or_default();
        let first =
            self.first.as_ref().map(|first| format!(", opening with {first}")).unwrap_or_default();
        let mut sentences = vec![format!("{}{limit}{first}: the certificate holds.", self.game)];
        sentences.extend(
            self.total
                .zip(self.worst)
                .map(|(total, worst)| costs(total, worst, self.secrets, None)),
        );
        let objective = if self.objective == Objective::Total { "total" } else { "worst case" };
        sentences.push(match self.lower_bound {
            None => "No strategy always wins within the limit.".to_owned(),
            Some(bound) if self.proved => {
                format!("No strategy has a {objective} under {bound}, so this one is optimal.")
            }
            Some(bound) => {
                format!("No strategy has a {objective} under {bound}. That proves none optimal.")
            }
        });
        sentences
    }
}
