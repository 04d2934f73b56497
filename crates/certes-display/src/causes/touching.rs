//! Bridges between any two segments, which test patterns can tell apart.
//!
//! Two segments that touch look alike in every frame, and like the brighter or the darker of what
//! was meant for them. That is checked frame by frame, and leaves few pairs to be solved for.

use crate::engine::Model;
use crate::layout::Place;
use crate::log::Log;

/// Two segments joined by a short circuit.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) places: [Place; 2],
    pub(super) lit_wins: bool,
}

impl Touch {
    fn lights(self, pattern: &[u8]) -> bool {
        let [a, b] = self.places.map(|place| place.is_in(pattern));
        if self.lit_wins { a || b } else { a && b }
    }

    /// Makes `model` expect what its patterns then look like.
    pub(super) fn apply(self, model: &mut Model) {
        for pattern in &mut model.patterns {
            let lit = self.lights(pattern);
            for place in self.places {
                pattern[place.part] &= !place.mask();
                pattern[place.part] |= if lit { place.mask() } else { 0 };
            }
        }
    }
}

/// The pairs that account for all that was seen of them, some of which is wrong under `model`.
pub(super) fn find(model: &Model, log: &Log) -> Vec<Touch> {
    let pattern = |frame: usize| &model.patterns[log.intended[frame] as usize][..];
    let follows = |place: Place, lit: &dyn Fn(&[u8]) -> bool| {
        (0..log.len()).all(|frame| {
            let seen = log.frame(frame)[place.part];
            place.mask() & if lit(pattern(frame)) { seen.dark } else { seen.lit } == 0
        })
    };
    let places: Vec<(Place, bool)> = log
        .layout
        .places()
        .map(|place| (place, follows(place, &|sent| place.is_in(sent))))
        .collect();
    let mut found = Vec::new();
    for (index, &(first, is_right)) in places.iter().enumerate() {
        for &(second, _) in places[index + 1..].iter().filter(|other| !(is_right && other.1)) {
            let touches = [true, false].map(|lit_wins| Touch { places: [first, second], lit_wins });
            found.extend(touches.into_iter().filter(|touch| {
                touch.places.iter().all(|&place| follows(place, &|sent| touch.lights(sent)))
            }));
        }
    }
    found
}
