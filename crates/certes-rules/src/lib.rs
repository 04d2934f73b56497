//! Deductions from named items and counting rules.
