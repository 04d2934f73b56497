//! Files that were once misread or refused, documents, and our own output read back.

use certes_barcode::{
    BatchOptions, Checks, EncodeOptions, ReadOptions, Reading, Scheme, Source, Symbology, encode,
    encode_batch,
};
use certes_core::{Budget, Outcome};

use crate::encoded;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read_with(bytes: &[u8], options: &ReadOptions) -> Reading {
    Source::from_bytes(bytes).unwrap().read(options, &Budget::new()).unwrap()
}

fn read(bytes: &[u8]) -> Reading {
    read_with(bytes, &ReadOptions::new())
}

fn paged(reading: &Reading) -> Vec<(usize, &str)> {
    reading.symbols.iter().map(|it| (it.page, it.message.text.as_str())).collect()
}

#[test]
fn stacked_serial_numbers_are_each_read_once() {
    let numbers = |range: std::ops::RangeInclusive<u32>, prefix: &str| -> Vec<String> {
        range.map(|number| format!("{prefix}{number}")).collect()
    };
    assert_eq!(encoded(&read(&fixture("stack.png"))), numbers(25194247..=25194254, ""));
    assert_eq!(encoded(&read(&fixture("stack-bare.png"))), numbers(2024100..=2024104, "SN"));
}

#[test]
fn the_variants_of_tiff_and_png_open() {
    for (name, text) in [
        ("group3.tif", "PAGE-1"),
        ("palette.tif", "PAGE-1"),
        ("big.tif", "PAGE-1"),
        ("group4-lsb.tif", "PUMP-7"),
        ("tiled-lzw.tif", "PUMP-7"),
        ("ycbcr-jpeg.tif", "PUMP-7"),
        ("rgb10.png", "PUMP-7"),
        ("code11-three-widths.png", "4719-0358"),
    ] {
        let found = read(&fixture(name));
        assert_eq!(encoded(&found), [text], "{name}");
        assert!(!found.symbols[0].inverted, "{name}");
    }
}

#[test]
fn every_page_of_a_tiff_is_read_unless_the_budget_runs_out() {
    let source = Source::from_bytes(&fixture("three-pages.tif")).unwrap();
    let all = [(1, "PAGE-1"), (2, "PAGE-2"), (3, "PAGE-3")];
    let mut partial = 0;
    for steps in [0, 4, 8, 12, 16, 24, 10_000] {
        let found = source.read(&ReadOptions::new(), &Budget::new().step_limit(steps)).unwrap();
        assert!(all.starts_with(&paged(&found)));
        assert!(
            found.outcome == Outcome::Unfinished || (found.pages, found.symbols.len()) == (3, 3)
        );
        assert!(steps < 10_000 || found.outcome == Outcome::Solved);
        partial += usize::from((1..3).contains(&found.symbols.len()));
    }
    assert!(partial > 0);
}

#[test]
fn a_damaged_document_is_refused_or_read_rightly() {
    let rng = &mut fastrand::Rng::with_seed(7);
    for name in ["big.tif", "group4-lsb.tif", "tiled-lzw.tif", "ycbcr-jpeg.tif", "scanned.pdf"] {
        let whole = fixture(name);
        for _ in 0..8 {
            let cut = &whole[..rng.usize(..whole.len())];
            let found =
                Source::from_bytes(cut).and_then(|it| it.read(&ReadOptions::new(), &Budget::new()));
            let texts = found.iter().flat_map(encoded);
            assert!(
                texts.into_iter().all(|it| ["PAGE-1", "PAGE-2", "PUMP-7"].contains(&it)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_modulo_11_check_that_verifies_in_two_ways_is_named() {
    let options = ReadOptions::new().checks(Checks::Scheme(Scheme::Mod11));
    let message = &read_with(&fixture("msi-mod11.png"), &options).symbols[0].message;
    assert_eq!(
        (message.text.as_str(), &message.alternatives[..]),
        ("100341", &["10034".to_owned()][..])
    );
    assert!(message.checks_guessed && message.note.as_ref().unwrap().contains("--length"));
    let message = &read_with(&fixture("msi-mod11.png"), &options.length(5)).symbols[0].message;
    assert_eq!(
        (message.text.as_str(), message.checks_guessed, &message.note),
        ("10034", false, &None)
    );
}

#[test]
fn a_2d_code_is_given_as_the_reason() {
    for name in ["qr.png", "data-matrix.png"] {
        assert!(read(&fixture(name)).reason.unwrap().contains("2D code"), "{name}");
    }
    assert!(!read(&fixture("cut-after-dash-1.png")).reason.unwrap().contains("2D code"));
}

#[test]
fn our_own_files_are_read_back() {
    for &symbology in Symbology::ALL {
        let text = crate::random_text(&mut fastrand::Rng::with_seed(8), symbology, 8);
        let label =
            encode(&text, &EncodeOptions::new().symbology(symbology).module_mm(0.25).dpi(300))
                .unwrap();
        let mut files = vec![label.to_svg().into_bytes(), label.to_png().unwrap()];
        files.extend(cfg!(feature = "pdf").then(|| label.to_pdf()));
        for file in files {
            let found = read_with(&file, &ReadOptions::new().symbologies([symbology]));
            assert_eq!(encoded(&found), [&label.message.encoded], "{symbology}");
        }
    }
    let foreign = br#"<svg viewBox="0 0 9 9"><rect width="1" height="9"/></svg>"#;
    assert!(Source::from_bytes(foreign).unwrap_err().message().contains("that Certes writes"));
}

#[test]
#[cfg(feature = "pdf")]
fn a_scanned_document_gives_each_symbol_with_its_page() {
    assert_eq!(paged(&read(&fixture("scanned.pdf"))), [(1, "PAGE-1"), (3, "PAGE-2")]);
}

#[test]
#[cfg(feature = "pdf")]
fn a_sheet_is_read_back_in_order() {
    let texts: Vec<_> = (0..60).map(|i| format!("SN{}", 2024090 + i.min(57))).collect();
    let options = EncodeOptions::new().symbology(Symbology::Code128);
    let sheet = encode_batch(&texts.join("\n"), &options, &BatchOptions::new()).unwrap();
    let page = |i: usize| 1 + i / (sheet.columns * sheet.rows);
    let expected: Vec<_> =
        texts.iter().enumerate().map(|(i, text)| (page(i), text.as_str())).collect();
    assert_eq!((sheet.pages, paged(&read(sheet.pdf()))), (2, expected));
}

#[test]
fn a_batch_finds_its_texts_and_names_what_it_assumed() {
    let options = EncodeOptions::new().symbology(Symbology::Code128);
    let new = BatchOptions::new;
    for (file, batch, texts, note) in [
        ("A1\n\nB2,x\n", new(), &["A1", "B2,x"][..], None),
        ("name;sku\n\"a;b\";A1\nc;B2\n", new().column("SKU"), &["A1", "B2"], None),
        ("x,A1\ny,B2\n", new().column("2"), &["A1", "B2"], None),
        ("x,A1\ny,B2\n", new().column("0"), &["x,A1", "y,B2"], None),
        ("A1,x\nB2,y\n", new(), &["A1", "B2"], Some("--column")),
        ("x,sku\nx,A1\ny,B2\n", new().column("2"), &["A1", "B2"], Some("--header no")),
        ("sku\nA1\nB2\n", new(), &["sku", "A1", "B2"], Some("--header yes")),
        ("sku\nA1\nB2\n", new().header(true), &["A1", "B2"], None),
    ] {
        for (name, bytes) in certes_testkit::variants(file) {
            let sheet = encode_batch(&certes_core::text::decode(&bytes).unwrap(), &options, &batch)
                .unwrap();
            assert_eq!(
                sheet.labels.iter().map(|it| &it.text).collect::<Vec<_>>(),
                texts,
                "{name} {file}"
            );
            assert_eq!(sheet.notes.len(), usize::from(note.is_some()), "{name} {file}");
            assert!(note.is_none_or(|it| sheet.notes[0].contains(it)), "{name} {file}");
        }
    }
}

#[test]
fn a_batch_that_cannot_be_printed_says_where() {
    let (ean, batch) = (EncodeOptions::new().symbology(Symbology::Ean8), BatchOptions::new());
    assert_eq!(encode_batch("1234567\n\n12345671\n", &ean, &batch).unwrap_err().line(), Some(3));
    for bad in [
        batch.clone().grid(20, 1),
        batch.clone().grid(0, 1),
        batch.clone().column("sku"),
        batch.margin_mm(f64::NAN),
    ] {
        assert!(encode_batch("1234567\n", &ean, &bad).is_err());
    }
}
