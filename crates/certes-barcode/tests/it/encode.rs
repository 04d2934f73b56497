//! Labels and check characters.

use certes_barcode::{Checks, EncodeOptions, Scheme, Symbology, encode};
use certes_core::ErrorKind;

use crate::label;

#[test]
fn check_characters_have_their_known_values() {
    for (text, scheme, encoded) in [
        ("123-45", Scheme::C, "123-455"),
        ("123-45", Scheme::Ck, "123-4552"),
        ("99", Scheme::Ck9, "9955"),
        ("1234567", Scheme::Mod10, "12345674"),
        ("1234567", Scheme::Mod1010, "123456741"),
        ("1234567", Scheme::Mod11, "12345674"),
        ("6", Scheme::Mod11, "610"),
        ("1234567", Scheme::Ncr11, "12345679"),
        ("CODE 39", Scheme::Mod43, "CODE 39R"),
        ("A37859B", Scheme::Mod16, "37859+"),
        ("3071234500001", Scheme::Gs1, "30712345000010"),
    ] {
        assert_eq!(scheme.name().parse(), Ok(Checks::Scheme(scheme)));
        assert_eq!(
            label(text, scheme.symbology(), Checks::Scheme(scheme)).message.encoded,
            encoded
        );
    }
}

#[test]
fn text_that_would_be_changed_is_refused() {
    for (text, symbology) in [
        ("", Symbology::Code11),
        ("12é", Symbology::Code11),
        ("abc", Symbology::Code39),
        ("A", Symbology::Codabar),
        ("AB", Symbology::Codabar),
        ("A123", Symbology::Codabar),
        ("123", Symbology::Itf),
    ] {
        assert!(encode(text, &EncodeOptions::new().symbology(symbology)).is_err(), "{text}");
    }
}

#[test]
fn sizes_past_their_limits_are_refused() {
    let options = EncodeOptions::new;
    assert_eq!(encode(&"1".repeat(257), &options()).unwrap_err().kind(), ErrorKind::Limit);
    for bad in [options().module(0), options().height(u32::MAX), options().ratio(2.25)] {
        assert!(encode("1", &bad).is_err());
    }
    let vast = encode(&"1".repeat(256), &options().module(50).height(1000)).unwrap();
    assert_eq!(vast.to_picture().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_svg_has_the_bars_of_the_picture_and_a_caption() {
    let label = label("A1+2D", Symbology::Codabar, Checks::Auto);
    let (svg, picture) = (label.to_svg(), label.to_picture().unwrap());
    let mut row = vec![255; picture.grey().width()];
    for bar in svg.split('"').find(|it| it.starts_with('M')).unwrap().split_terminator('z') {
        let numbers: Vec<usize> = bar.split(['M', ' ', 'H', 'V']).flat_map(str::parse).collect();
        row[numbers[0]..numbers[2]].fill(0);
    }
    assert_eq!(row, picture.grey().row(20));
    assert!(row[..24].iter().all(|&level| level == 255) && svg.contains(">A1+2D</text>"));
}
