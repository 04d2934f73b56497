//! Optimal question trees over hypotheses and tests.
