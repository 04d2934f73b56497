//! `plan/distinguish`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::table::{DEFAULT_TIME_LIMIT, TableFields};
use crate::plan::{self, Distinctions, Table};
use crate::request::contract::{Extras, Request, or_within};
use crate::{Budget, Result};

/// Find for each name the fewest tests that tell it from all others.
///
/// With no time limit, the search stops after 60 seconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanDistinguish {
    /// The table.
    #[serde(flatten)]
    pub table: TableFields,
}

impl Request for PlanDistinguish {
    type Problem = Table;
    type Report = Distinctions;

    fn read(&self) -> Result<Table> {
        self.table.read(false)
    }

    fn solve(&self, table: &Table, budget: &Budget) -> Result<Distinctions> {
        Ok(plan::distinguish(table, &or_within(budget, DEFAULT_TIME_LIMIT)))
    }
}

impl Extras for PlanDistinguish {}
