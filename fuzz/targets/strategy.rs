//! Saved strategies: whatever opens can be verified, exported and saved again.

#![no_main]

use certes::guess::{Strategy, verify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(strategy) = Strategy::parse(text) else { return };
    let _ = (verify(&strategy), strategy.paths(), strategy.to_key(), strategy.to_mermaid());
    let saved = strategy.to_json();
    assert_eq!(Strategy::parse(&saved).map(|again| again.to_json()), Ok(saved));
});
