//! Optimal question trees for a table of hypotheses by tests, with costs and weights.
//!
//! One exact search (`proof`, `expected` and `worst`, over `graph`) serves two kinds of state. In
//! `certain` a state is a set of hypotheses, each with one outcome under each test. In `uncertain`
//! cells may allow several outcomes and rows may share a name. Each brings its own bounds and its
//! own quick plans, and `turns` divides the effort between proving and improving.

mod amount;
mod bounds;
pub(crate) mod certain;
mod expected;
mod graph;
mod meter;
pub(crate) mod plan;
mod proof;
pub(crate) mod turns;
pub(crate) mod uncertain;
mod worst;
