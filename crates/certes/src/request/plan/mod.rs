//! `plan/...`.

mod distinguish;
mod solve;
mod table;

pub use distinguish::PlanDistinguish;
pub use solve::PlanSolve;
pub use table::TableFields;
