//! Outcomes, budgets, errors and text intake shared by the parts of Certes.
