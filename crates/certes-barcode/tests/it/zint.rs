//! Against zint: our bars equal its bars, and we read what it writes.

use std::process::Command;

use certes_barcode::{
    Checks, DecodeOptions, EncodeOptions, ReadOptions, Scan, Scheme, Symbology, decode, encode,
    read,
};
use certes_core::Budget;
use certes_vision::Picture;
use fastrand::Rng;

use crate::{label, random_text};

/// Each kind of symbol, with zint's numbers for its symbology and its checks.
const KINDS: [(Symbology, Checks, u8, u8); 30] = [
    (Symbology::Code11, Checks::Count(2), 1, 0),
    (Symbology::Code11, Checks::Count(1), 1, 1),
    (Symbology::Code11, Checks::Count(0), 1, 2),
    (Symbology::Msi, Checks::Count(0), 47, 0),
    (Symbology::Msi, Checks::Scheme(Scheme::Mod10), 47, 1),
    (Symbology::Msi, Checks::Scheme(Scheme::Mod1010), 47, 2),
    (Symbology::Msi, Checks::Scheme(Scheme::Mod11), 47, 3),
    (Symbology::Msi, Checks::Scheme(Scheme::Mod1110), 47, 4),
    (Symbology::Msi, Checks::Scheme(Scheme::Ncr11), 47, 5),
    (Symbology::Msi, Checks::Scheme(Scheme::Ncr1110), 47, 6),
    (Symbology::Code39, Checks::Count(0), 8, 0),
    (Symbology::Code39, Checks::Count(1), 8, 1),
    (Symbology::Codabar, Checks::Count(0), 18, 0),
    (Symbology::Codabar, Checks::Count(1), 18, 1),
    (Symbology::Itf, Checks::Count(0), 3, 0),
    (Symbology::Ean13, Checks::Auto, 13, 0),
    (Symbology::Ean8, Checks::Auto, 13, 0),
    (Symbology::Upca, Checks::Auto, 34, 0),
    (Symbology::Upce, Checks::Auto, 37, 0),
    (Symbology::Code128, Checks::Auto, 20, 0),
    (Symbology::Gs1128, Checks::Auto, 16, 0),
    (Symbology::Code93, Checks::Auto, 25, 0),
    (Symbology::Industrial25, Checks::Count(0), 7, 0),
    (Symbology::Industrial25, Checks::Count(1), 7, 1),
    (Symbology::Iata25, Checks::Count(0), 4, 0),
    (Symbology::Iata25, Checks::Count(1), 4, 1),
    (Symbology::Matrix25, Checks::Count(0), 2, 0),
    (Symbology::Matrix25, Checks::Count(1), 2, 1),
    (Symbology::Plessey, Checks::Auto, 86, 0),
    (Symbology::Code32, Checks::Auto, 129, 0),
];

fn installed() -> bool {
    let found = Command::new("zint").arg("--version").output().is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "CI must have zint installed");
    if !found {
        certes_testkit::skipped("zint is not installed");
    }
    found
}

fn zint(barcode: u8, version: u8, text: &str, flags: &[&str]) -> Vec<u8> {
    // zint wants GS1's identifiers in square brackets.
    let text =
        if barcode == 16 { text.replace('(', "[").replace(')', "]") } else { text.to_owned() };
    let kind =
        [format!("--barcode={barcode}"), format!("--data={text}"), format!("--vers={version}")];
    // The default, 0, cannot be stated.
    let kind = &kind[..if version == 0 { 2 } else { 3 }];
    let output = Command::new("zint").args(kind).args(flags).output().unwrap();
    assert!(output.status.success(), "zint refused {text}");
    output.stdout
}

/// The lengths of the runs in a row of modules written in hexadecimal, up to its last bar.
fn runs(dump: &[u8]) -> Vec<u32> {
    let digits = dump.iter().filter_map(|&digit| char::from(digit).to_digit(16));
    let bits: String = digits.map(|digit| format!("{digit:04b}")).collect();
    bits.trim_end_matches('0').as_bytes().chunk_by(u8::eq).map(|run| run.len() as u32).collect()
}

#[test]
fn our_bars_equal_zints() {
    if !installed() {
        return;
    }
    let rng = &mut Rng::with_seed(1);
    for (symbology, checks, barcode, version) in KINDS {
        for length in (1..=28).step_by(3).chain([40, 40]) {
            let text = random_text(rng, symbology, length);
            let ours: Vec<u32> =
                label(&text, symbology, checks).widths().iter().map(|it| it / 2).collect();
            let theirs = runs(&zint(barcode, version, &text, &["--dump"]));
            // Code 128 has many ways to write one text, so there we decode theirs, and ours is no longer.
            if matches!(symbology, Symbology::Code128 | Symbology::Gs1128) {
                let scan = Scan::new(theirs.iter().copied().map(Some)).unwrap();
                let found = decode(&scan, &DecodeOptions::new().symbology(symbology)).unwrap();
                assert_eq!(found.text, Some(label(&text, symbology, checks).message.text));
                assert!(!text.is_ascii() || ours.len() <= theirs.len(), "{text:?}");
            } else {
                assert_eq!(ours, theirs, "{symbology} {text:?}");
            }
        }
    }
}

#[test]
fn every_pattern_of_the_large_tables_equals_zints() {
    if !installed() {
        return;
    }
    let ascii = |from: u8, to: u8| (from..=to).map(char::from).collect::<String>();
    let pairs = |from: u8| (from..from + 50).map(|pair| format!("{pair:02}")).collect::<String>();
    let of = |symbology| EncodeOptions::new().symbology(symbology).module(1);
    let mut cases = vec![
        (of(Symbology::Code128), 20, pairs(0)),
        (of(Symbology::Code128), 20, pairs(50)),
        (of(Symbology::Code128), 20, "\t\tAaaa12345678\t\t".to_owned()),
        (of(Symbology::Gs1128), 16, "(10)1234(21)5678".to_owned()),
        (of(Symbology::Isbn), 69, "0306406152+90000".to_owned()),
    ];
    for text in [(1, 40), (41, 84), (85, 127)].map(|(from, to)| ascii(from, to)) {
        cases.push((of(Symbology::Code93), 25, text));
    }
    for text in [(1, 32), (33, 64), (65, 96), (97, 127)].map(|(from, to)| ascii(from, to)) {
        cases.push((of(Symbology::Code39).full_ascii(true), 9, text));
    }
    for digit in 0..10 {
        cases.push((of(Symbology::Ean13), 13, format!("{digit}23456789012+1234{digit}")));
        cases.push((of(Symbology::Upca), 34, format!("1234567890{digit}+1{digit}")));
        cases.extend(
            [0, 1]
                .map(|first| (of(Symbology::Upce), 37, format!("{first}1234{digit}7")))
                .into_iter()
                .skip(2 * usize::from(digit == 0)),
        );
    }
    for (options, barcode, text) in cases {
        assert_eq!(
            encode(&text, &options).unwrap().widths(),
            runs(&zint(barcode, 0, &text, &["--dump"])),
            "{text:?}"
        );
    }
}

#[test]
fn we_read_what_zint_writes() {
    if !installed() {
        return;
    }
    // By default zint leaves no quiet zone at all.
    let styles: [&[&str]; 6] = [
        &[],
        &["--whitesp=10", "--rotate=90"],
        &["--scale=0.5", "--notext"],
        &["--reverse", "--whitesp=12", "--scale=3"],
        &["--box", "--border=4", "--whitesp=10", "--rotate=180"],
        &["--scale=1.5", "--height=12"],
    ];
    let (rng, mut missed) = (&mut Rng::with_seed(2), Vec::new());
    for (symbology, checks, barcode, version) in KINDS {
        for (style, length) in styles.iter().flat_map(|style| [(style, 1), (style, 4), (style, 19)])
        {
            // One character at a pixel to a module is too small to be noticed.
            if length == 1 && style.contains(&"--scale=0.5") {
                continue;
            }

            let text = random_text(rng, symbology, length);
            let file =
                zint(barcode, version, &text, &[*style, &["--direct", "--filetype=png"]].concat());
            let (picture, options) = (
                Picture::from_bytes(&file).unwrap(),
                ReadOptions::new().checks(checks).symbologies([symbology]),
            );
            let found = read(picture.grey(), &options, &Budget::new()).unwrap();
            let texts: Vec<_> = found.symbols.iter().map(|it| it.message.encoded.clone()).collect();
            if texts != [label(&text, symbology, checks).message.encoded] {
                missed.push(format!(
                    "{symbology} {version} {text} {style:?}: {texts:?} {:?}",
                    found.reason
                ));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
