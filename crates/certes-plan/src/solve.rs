//! Plans for what remains of a table, with the search that suits it.

use std::borrow::Cow;

use certes_core::{Budget, Error, Outcome, Result};
use ethnum::U256;
use rustc_hash::FxHashMap;

use crate::column::Column;
use crate::describe::{self, first_question};
use crate::fraction::Fraction;
use crate::observed::{Evidence, Seen, find_test};
use crate::options::{Objective, SolveOptions};
use crate::redundancy::{Need, needs};
use crate::remainder::{Mistake, ODDS_AGAINST_MISTAKE, Remainder};
use crate::report::{RedundantTest, Report};
use crate::search::plan::{Step, Steps};
use crate::search::uncertain::Planned;
use crate::search::{certain, uncertain};
use crate::table::Table;

/// When to stop in a table of chances, unless told.
const DEFAULT_CONFIDENCE: f64 = 0.95;

/// Finds the plan of least cost, or the best plan and a lower bound if the budget runs out.
///
/// A table of thousands of rows cannot be proved, so give it a time limit. It fails if the options
/// name a test or an outcome that the table does not have, or a confidence that is no chance, or
/// allow for a mistake in a table too large for that.
pub fn solve(table: &Table, options: &SolveOptions, budget: &Budget) -> Result<Report> {
    let confidence = options.confidence.or(table.has_chances.then_some(DEFAULT_CONFIDENCE));
    if confidence.is_some_and(|confidence| !(confidence > 0.0 && confidence <= 1.0)) {
        return Err(Error::invalid("the confidence must be more than 0 and at most 100%"));
    }
    let seen =
        options.given.iter().map(|given| Seen::new(table, given)).collect::<Result<Vec<_>>>()?;
    let mut available = vec![true; table.tests.len()];
    seen.iter().for_each(|each| available[each.test] = false);
    for name in &options.without {
        available[find_test(table, name)?] = false;
    }
    let tests = table.tests.iter().zip(available).filter_map(|(test, open)| open.then_some(test));
    let evidence = Evidence::new(table, &seen);
    let remainder = Remainder::new(table, tests.collect(), &evidence, options.allow_mistake)?;

    let mut report = Report::contradiction(table, options.objective, confidence);
    if remainder.forms.is_empty() {
        (report.conflict, report.repairs) = (evidence.conflict(), evidence.repairs());
        return Ok(report);
    }
    report.notes.extend(remainder.notes.iter().cloned());
    if options.allow_mistake {
        report.notes.push(format!(
            "one answer may be mistaken; for expected costs, the odds against each are {ODDS_AGAINST_MISTAKE} to 1"
        ));
    }
    let forms = 0..remainder.forms.len();
    let mut names = remainder.names(forms.clone());
    report.candidates = table.spell(&names);
    let unmistaken =
        remainder.names(forms.filter(|&form| remainder.forms[form].mistake == Mistake::None));
    names.retain(|name| unmistaken.binary_search(name).is_err());
    report.if_mistaken = table.spell(&names);
    if confidence.is_some() {
        report.chances = describe::chances(&remainder);
    }
    plan(&remainder, budget, &mut report);
    Ok(report)
}

fn plan(remainder: &Remainder, budget: &Budget, report: &mut Report) {
    let columns: Vec<Cow<Column>> =
        (0..remainder.tests.len()).map(|at| remainder.column(at)).collect();
    let mut plain: Vec<Option<Vec<u16>>> =
        columns.iter().map(|column| renumbered_outcomes(column)).collect();
    let is_certain = report.confidence.is_none()
        && report.candidates.len() == remainder.forms.len()
        && plain.iter().all(Option::is_some);
    if report.confidence.is_some() {
        // A test that tells more may also unsettle a name that was likely enough.
        plain.fill(None);
    }
    let useful = useful_tests(remainder, &plain, budget, report);
    let Planned { solution, scale: weight_scale, exact } = if is_certain {
        let plain = useful.iter().filter_map(|&at| plain[at].take()).collect();
        plan_certain(remainder, &columns, plain, &useful, report.objective, budget)
    } else {
        let problem = uncertain::Problem {
            columns: useful.iter().map(|&at| columns[at].as_ref().clone()).collect(),
            costs: useful.iter().map(|&at| remainder.tests[at].cost).collect(),
            names: (0..remainder.forms.len()).map(|form| remainder.name(form)).collect(),
            weights: remainder.weights.clone(),
            headroom: remainder.headroom(),
            confidence: report.confidence,
        };
        uncertain::solve(&problem, report.objective, budget)
    };

    let steps = &solution.plan.steps;
    let scale = remainder.table.cost_scale;
    let mean_scale = scale * weight_scale * remainder.weights.iter().sum::<U256>();
    let (cost, bound_scale) = match report.objective {
        Objective::Expected => (solution.expected, mean_scale),
        Objective::Worst => (solution.worst, scale),
    };
    report.expected = Some(Fraction::new(solution.expected, mean_scale));
    report.worst = Some(Fraction::new(solution.worst, scale));
    report.lower_bound = Some(Fraction::new(solution.lower_bound, bound_scale));
    report.complete = !steps.iter().any(|step| matches!(step, Step::Unfinished(_)));
    report.proved = report.complete && solution.lower_bound == cost;
    report.tie_broken = solution.tie_broken;
    report.outcome = if report.proved { Outcome::Solved } else { Outcome::Unfinished };
    if !exact {
        report
            .notes
            .push("the expected cost has too many digits to be exact, and is rounded up".into());
    }

    let tests: Vec<_> = useful.iter().map(|&at| remainder.tests[at]).collect();
    if let Some(Step::Ask { test, branches }) = steps.last() {
        report.next =
            Some(first_question(remainder, tests[*test], &columns[useful[*test]], branches));
    }
    let (mut used, mut groups) = (vec![false; remainder.tests.len()], Vec::new());
    for step in steps {
        match step {
            Step::Ask { test, .. } => used[useful[*test]] = true,
            Step::Found(names) if names.len() > 1 && report.confidence.is_none() => {
                groups.push(names)
            }
            Step::Found(_) | Step::Unfinished(_) => {}
        }
    }
    groups.sort_unstable();
    report.inseparable = groups.into_iter().map(|names| remainder.table.spell(names)).collect();
    let unused = remainder.tests.iter().zip(used).filter(|(_, used)| !used);
    report.unused_tests = unused.map(|(test, _)| test.name.clone()).collect();
    report.tree = Some(describe::tree(remainder.table, &tests, steps));
}

/// Reports the redundant tests among those whose outcomes are `plain`, and returns all the others.
fn useful_tests(
    remainder: &Remainder,
    plain: &[Option<Vec<u16>>],
    budget: &Budget,
    report: &mut Report,
) -> Vec<usize> {
    let judged: Vec<usize> = (0..plain.len()).filter(|&at| plain[at].is_some()).collect();
    let columns: Vec<&[u16]> = plain.iter().flatten().map(Vec::as_slice).collect();
    let costs: Vec<U256> = judged.iter().map(|&at| remainder.tests[at].cost).collect();
    let name = |at: usize| remainder.tests[at].name.clone();
    let mut is_useful = vec![true; plain.len()];
    for (&at, need) in judged.iter().zip(needs(&columns, &costs, budget)) {
        let covered_by = match need {
            Need::Possible => continue,
            Need::Constant => None,
            Need::Covered(other) => Some(name(judged[other])),
        };
        is_useful[at] = false;
        report.redundant_tests.push(RedundantTest { test: name(at), covered_by });
    }
    (0..plain.len()).filter(|&at| is_useful[at]).collect()
}

/// Plans for the groups of forms that the `useful` tests, whose outcomes are `plain`, treat alike.
fn plan_certain(
    remainder: &Remainder,
    columns: &[Cow<Column>],
    mut plain: Vec<Vec<u16>>,
    useful: &[usize],
    objective: Objective,
    budget: &Budget,
) -> Planned {
    let groups = groups(remainder.forms.len(), &plain);
    if groups.len() < remainder.forms.len() {
        for column in &mut plain {
            *column = groups.iter().map(|group| column[group[0]]).collect();
        }
    }
    let weights =
        groups.iter().map(|group| group.iter().map(|&form| remainder.weights[form]).sum());
    let costs = useful.iter().map(|&at| remainder.tests[at].cost).collect();
    let problem = certain::Problem::new(plain, costs, weights.collect());
    let problem = problem.expect("a table's numbers are checked when it is read");
    let solution = certain::solve(&problem, objective, budget).map(|plan| {
        // Each step that is done waits with a form that ends up in it.
        let (mut steps, mut waiting, mut done) =
            (Steps::default(), vec![(&plan, false)], Vec::new());
        while let Some((plan, is_ready)) = waiting.pop() {
            match plan {
                certain::Plan::Found(group) => {
                    let names = remainder.names(groups[*group].iter().copied());
                    done.push((steps.add(Step::Found(names)), groups[*group][0]));
                }
                certain::Plan::Ask { branches, .. } if !is_ready => {
                    waiting.push((plan, true));
                    waiting.extend(branches.iter().map(|(_, below)| (below, false)));
                }
                certain::Plan::Ask { test, branches } => {
                    let below = done.split_off(done.len() - branches.len());
                    let outcome = |form| columns[useful[*test]].cell(form).outcomes[0];
                    let mut branches: Vec<_> =
                        below.iter().map(|&(step, form)| (outcome(form), step)).collect();
                    branches.sort_unstable();
                    done.push((steps.add(Step::Ask { test: *test, branches }), below[0].1));
                }
            }
        }
        steps
    });
    Planned { solution, scale: U256::ONE, exact: true }
}

/// The classes of rows that agree in every column, in order of appearance.
fn groups(count: usize, columns: &[Vec<u16>]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut alike: Vec<Vec<usize>> = vec![(0..count).collect()];
    let mut places = FxHashMap::default();
    for column in columns {
        let mut parts: Vec<Vec<usize>> = Vec::new();
        // Rows that agree with the first of their class stay in it.
        for class in &mut alike {
            let first = column[class[0]];
            class.retain(|&row| {
                if column[row] != first {
                    let place = *places.entry(column[row]).or_insert_with(|| {
                        parts.push(Vec::new());
                        parts.len() - 1
                    });
                    parts[place].push(row);
                }
                column[row] == first
            });
            places.clear();
        }
        alike.append(&mut parts);
        groups.extend(alike.extract_if(.., |class| class.len() == 1));
    }
    groups.append(&mut alike);
    groups.sort_unstable();
    groups
}

/// The outcomes of a certain column, numbered in order of appearance.
fn renumbered_outcomes(column: &Column) -> Option<Vec<u16>> {
    let (mut numbers, mut count) = (vec![None; column.cells.len()], 0);
    let number = |&cell: &u16| {
        *numbers[usize::from(cell)].get_or_insert_with(|| {
            count += 1;
            count - 1
        })
    };
    column.is_certain().then(|| column.of_row.iter().map(number).collect())
}
