//! Labels one above another, whose numbers differ little.

use certes_sim::barcode::stack;
use certes_vision::Picture;

use crate::{encoded, reading};

fn simulate(seeds: std::ops::Range<u64>, most: usize) {
    let mut faults = Vec::new();
    for case in seeds.map(|seed| stack(seed, most)) {
        let found = reading(Picture::from_bytes(&case.shot.bytes).unwrap().grey());
        let (mut ours, mut truth) = (encoded(&found), case.encoded.clone());
        ours.sort();
        truth.sort();
        if ours != truth {
            let invented: Vec<_> =
                ours.iter().filter(|it| !truth.iter().any(|own| own == *it)).collect();
            faults.push(format!("{}: read {}, invented {invented:?}", case.recipe, ours.len()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_label_of_a_stack_is_read_once() {
    simulate(0..40, 12);
    simulate(40..42, 100);
}

#[test]
#[ignore = "takes about a minute"]
fn every_label_of_many_stacks_is_read_once() {
    simulate(1000..1200, 100);
}
