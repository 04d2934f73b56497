//! Optimal test plans from a table of hypotheses and tests.
