//! Saved layouts of rows. Whatever parses is safe to read a picture with.

#![no_main]

use certes::display::{PhotoOptions, RowLayout, read_photo};
use certes::{Budget, Picture};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(layout) = RowLayout::parse(text) else { return };
    assert_eq!(RowLayout::parse(&layout.to_json()).ok().as_ref(), Some(&layout));
    // The size that the seed has.
    let picture = Picture::new(vec![128; 320 * 288], 320, 288).unwrap();
    let _ = read_photo(picture.grey(), &PhotoOptions::new().layout(layout), &Budget::new());
});
