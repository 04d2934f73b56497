//! `mines/solve`.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::boards::{BoardFields, MinesPosition};
use crate::mines::{self, Analysis, Effort, SolveOptions};
use crate::request::contract::{Export, Extras, Request};
use crate::request::fields::{InField, OrText, With, chance, exclusive};
use crate::{Budget, Result};

/// Find every certain cell, count the layouts and give each cell's chance of a mine.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend("x-series" = "maybe"))]
#[non_exhaustive]
pub struct MinesSolve {
    /// The boards.
    #[serde(flatten)]
    pub boards: BoardFields,
    /// Also find the move most likely to win the game, with the reason and the runners-up.
    pub best: bool,
    /// Give probabilities as exact fractions.
    pub exact: bool,
    /// With no total, assume that each cell was given a mine with this chance, such as 0.2 or 20%.
    #[serde(deserialize_with = "chance")]
    #[schemars(with = "Option<OrText<f64>>", extend("x-flag" = {"value": "CHANCE"}))]
    pub density: Option<f64>,
    /// Find the certain cells only, not the layouts or probabilities.
    pub certain_only: bool,
}

impl Request for MinesSolve {
    type Problem = MinesPosition;
    type Report = Analysis;

    fn check(&self) -> Result<()> {
        exclusive(&[
            ("exact", self.exact),
            ("density", self.density.is_some()),
            ("certain_only", self.certain_only),
        ])
    }

    fn read(&self) -> Result<MinesPosition> {
        self.boards.only()
    }

    fn solve(&self, position: &MinesPosition, budget: &Budget) -> Result<Analysis> {
        let options = SolveOptions::new()
            .ignore_flags(self.boards.ignore_flags)
            .certain_only(self.certain_only)
            .exact(self.exact)
            .with(self.density, SolveOptions::density)
            .with(self.best.then_some(Effort::Thorough), SolveOptions::best);
        let field = if self.exact { "exact" } else { "density" };
        let mut analysis = mines::solve(&position.board, &options, budget).in_field(field)?;
        (analysis.board, analysis.doubtful) = position.as_read();
        analysis.notes.clone_from(&position.notes);
        Ok(analysis)
    }

    fn run_all(self, budget: &Budget) -> Result<impl Iterator<Item = Result<Analysis>>> {
        self.check()?;
        Ok(self.boards.clone().all()?.map(move |position| self.solve(&position?, budget)))
    }
}

impl Extras for MinesSolve {
    const EXPORTS: &[Export<Self>] = &[
        ("svg", |request, analysis| Ok(Some(analysis.to_svg(&request.read()?.board).into()))),
        ("png", |request, analysis| Ok(request.read()?.screenshot.map(|it| it.annotate(analysis)))),
    ];

    fn extras(&self, position: &MinesPosition, analysis: &Analysis) -> Value {
        let repairs = analysis.conflict.iter().flat_map(|conflict| &conflict.repairs);
        json!({
            "board": position.board.to_string(),
            "summary": analysis.summary(),
            "repairs": repairs.map(ToString::to_string).collect::<Vec<_>>(),
        })
    }
}
