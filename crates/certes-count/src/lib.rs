//! Exact counting under rules of the form 'between lo and hi of these are true'.
