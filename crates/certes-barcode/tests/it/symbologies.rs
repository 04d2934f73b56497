//! The grammars: what each symbology holds, and how its messages come back from widths.

use certes_barcode::{
    Checks, DecodeOptions, Decoding, EncodeOptions, Label, ReadOptions, Scan, Symbology, Verdict,
    decode, encode, read,
};
use certes_core::Budget;
use certes_testkit::rounds;
use fastrand::Rng;

use crate::{label, random_text, reading};

fn auto(text: &str, symbology: Symbology) -> Label {
    label(text, symbology, Checks::Auto)
}

fn decoded(widths: impl IntoIterator<Item = Option<u32>>, symbology: Symbology) -> Decoding {
    decode(&Scan::new(widths).unwrap(), &DecodeOptions::new().symbology(symbology)).unwrap()
}

#[test]
fn every_symbology_comes_back_from_its_widths_in_either_direction() {
    for seed in 0..rounds(900) {
        let (rng, symbology) =
            (&mut Rng::with_seed(seed as u64), Symbology::ALL[seed % Symbology::ALL.len()]);
        let label = auto(&random_text(rng, symbology, 3 + seed % 11), symbology);
        let mut widths: Vec<_> =
            label.widths().iter().map(|width| Some(width * rng.u32(96..=104))).collect();
        if seed % 5 < 2 {
            widths.reverse();
        }
        let found = decoded(widths, symbology);
        assert_eq!(
            (found.encoded, found.reversed),
            (Some(label.message.encoded), seed % 5 < 2),
            "{symbology}"
        );
    }
}

#[test]
fn the_rule_on_many_widths_matches_trying_every_module() {
    let (mut verdicts, label) = (Vec::new(), auto("Rule 7", Symbology::Code128));
    for seed in 0..rounds(500) {
        let rng = &mut Rng::with_seed(seed as u64);
        let error = rng.u32(40..60);
        let widths: Vec<u32> =
            label.widths().iter().map(|it| it / 2 * rng.u32(1000 - error..=1000 + error)).collect();
        // A module that suits them all may as well be one at which some region is 5% too wide.
        let pairs = || widths.iter().zip(label.widths()).map(|(&width, &meant)| (width, meant / 2));
        let suits = |(over, of): (u32, u32)| {
            pairs().all(|(width, meant)| {
                (95 * over * meant..=105 * over * meant).contains(&(105 * width * of))
            })
        };
        let verdict = decoded(widths.iter().copied().map(Some), Symbology::Code128).verdict;
        assert_eq!(verdict, if pairs().any(suits) { Verdict::Ok } else { Verdict::BadCode });
        verdicts.push(verdict);
    }
    assert!(verdicts.contains(&Verdict::Ok) && verdicts.contains(&Verdict::BadCode));
}

#[test]
fn a_lost_digit_is_recovered_and_a_wrong_one_fails_its_check() {
    let widths = auto("400638133393", Symbology::Ean13).widths().to_vec();
    let hidden = |lost: std::ops::Range<usize>| {
        decoded(
            widths.iter().enumerate().map(|(i, &it)| (!lost.contains(&i)).then_some(it)),
            Symbology::Ean13,
        )
    };
    let found = hidden(32..36);
    assert_eq!(found.text.as_deref(), Some("4006381333931"));
    assert_eq!(found.recovered.iter().flat_map(|it| it.modules).collect::<Vec<_>>(), [1, 4, 1, 1]);
    assert_eq!(hidden(32..40).verdict, Verdict::Ambiguous);
    let wrong = [&widths[..32], &[6, 4, 2, 2], &widths[36..]].concat();
    assert_eq!(decoded(wrong.into_iter().map(Some), Symbology::Ean13).verdict, Verdict::BadC);
}

#[test]
fn add_ons_are_written_decoded_and_read() {
    for (text, symbology, number, digits) in [
        ("0-306-40615-2+51995", Symbology::Isbn, "9780306406157", "51995"),
        ("03600029145+07", Symbology::Upca, "036000291452", "07"),
        ("0425261+12", Symbology::Upce, "04252614", "12"),
    ] {
        let label = auto(text, symbology);
        let found = decoded(label.widths().iter().rev().copied().map(Some), symbology);
        assert_eq!(found.to_string(), format!("Case 1: {number}+{digits}"));
        let found = reading(label.to_picture().unwrap().grey());
        let message = &found.symbols[0].message;
        assert_eq!((message.encoded.as_str(), message.add_on.as_deref()), (number, Some(digits)));
        assert_eq!(
            message.isbn10.as_deref(),
            (symbology == Symbology::Isbn).then_some("0306406152")
        );
        assert_eq!((found.symbols.len(), found.candidates.len()), (1, 0));
    }
}

#[test]
fn no_crop_of_an_add_on_reads_as_a_shorter_one() {
    // The first two digits of this one would pass for an add-on by themselves.
    let picture = auto("978030640615+03000", Symbology::Ean13).to_picture().unwrap();
    let grey = picture.grey();
    for width in 215..grey.width() {
        for symbol in reading(grey.crop(0, 0, width, grey.height()).unwrap()).symbols {
            assert!(symbol.message.add_on.is_none_or(|it| it == "03000"), "{width}");
        }
    }
}

#[test]
fn gs1_fields_are_parsed() {
    let label = auto("(01)09501101530003(10)AB-12(17)270131(3103)001250", Symbology::Gs1128);
    let message = &reading(label.to_picture().unwrap().grey()).symbols[0].message;
    assert_eq!(message.symbology, Symbology::Code128);
    assert_eq!(message.text, "010950110153000310AB-12\x1d172701313103001250");
    let fields: Vec<_> = message.gs1.iter().map(|it| format!("{}={}", it.ai, it.value)).collect();
    assert_eq!(fields, ["01=09501101530003", "10=AB-12", "17=270131", "3103=001250"]);
}

#[test]
fn a_particular_use_is_named_only_when_it_alone_is_asked_for() {
    use Symbology::{Code32, Code39, Ean13, Isbn, Upca};
    for (written, text, asked, expected) in [
        (Code32, "01234567", Symbology::ALL, Some((Code39, "0CSSBD"))),
        (Code32, "01234567", &[Code32], Some((Code32, "012345676"))),
        (Code39, "0CSSBF", &[Code32], None),
        (Upca, "03600029145", Symbology::ALL, Some((Upca, "036000291452"))),
        (Upca, "03600029145", &[Ean13], Some((Ean13, "0036000291452"))),
        (Ean13, "978030640615", &[Upca, Isbn], Some((Isbn, "9780306406157"))),
        (Ean13, "400638133393", &[Upca, Isbn], None),
    ] {
        let (picture, options) = (
            auto(text, written).to_picture().unwrap(),
            ReadOptions::new().symbologies(asked.to_vec()),
        );
        let found = read(picture.grey(), &options, &Budget::new()).unwrap();
        assert_eq!(
            found.symbols.first().map(|it| (it.message.symbology, it.message.text.as_str())),
            expected
        );
    }
}

#[test]
fn full_ascii_and_a_third_width_are_by_agreement() {
    let ascii: String = (0..128u8).map(char::from).collect();
    let label = encode(&ascii, &EncodeOptions::new().symbology(Symbology::Code39).full_ascii(true))
        .unwrap();
    let scan = Scan::new(label.widths().iter().copied().map(Some)).unwrap();
    let options = DecodeOptions::new().symbology(Symbology::Code39);
    assert!(decode(&scan, &options).unwrap().text.unwrap().starts_with("%U$A$B"));
    assert_eq!(decode(&scan, &options.full_ascii(true)).unwrap().text, Some(ascii));

    let label = encode("90-1", &EncodeOptions::new().three_widths(true)).unwrap();
    let scan = Scan::new(label.widths().iter().copied().map(Some)).unwrap();
    assert_eq!(decode(&scan, &DecodeOptions::new()).unwrap().verdict, Verdict::BadCode);
    assert_eq!(
        decode(&scan, &DecodeOptions::new().three_widths(true)).unwrap().to_string(),
        "Case 1: 90-1"
    );
}

#[test]
fn a_library_number_has_a_luhn_digit_by_name() {
    let label = label("A3117013206375B", Symbology::Codabar, "mod10".parse().unwrap());
    assert_eq!(label.message.encoded, "31170132063755");
}

#[test]
fn numbers_and_fields_that_break_their_rules_are_refused() {
    for (text, symbology) in [
        ("4006381333932", Symbology::Ean13),
        ("40063813339", Symbology::Ean13),
        ("400638133393+1", Symbology::Ean13),
        ("400638133393", Symbology::Isbn),
        ("0-306-40615-3", Symbology::Isbn),
        ("2425261", Symbology::Upce),
        ("€", Symbology::Code128),
        ("é", Symbology::Code93),
        ("0109501101530003", Symbology::Gs1128),
        ("(01)09501101530004", Symbology::Gs1128),
        ("(17)2701", Symbology::Gs1128),
        ("(5)1", Symbology::Gs1128),
        ("(é)1", Symbology::Gs1128),
        ("(10)", Symbology::Gs1128),
    ] {
        assert!(encode(text, &EncodeOptions::new().symbology(symbology)).is_err(), "{text}");
    }
}
