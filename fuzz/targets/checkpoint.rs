//! Checkpoints of proofs.

#![no_main]

use certes::guess::Checkpoint;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(checkpoint) = Checkpoint::parse(text) else { return };
    let _ = (checkpoint.solution(), checkpoint.merge(&checkpoint));
    assert!(Checkpoint::parse(&checkpoint.to_json()).is_ok());
});
