//! The local page of Certes and its JSON routes.
