//! The parts of an xlsx workbook, one to a line. They are packed here, since a fuzzer cannot mend
//! an archive's checksums.

#![no_main]

use std::io::{Cursor, Write};

use certes::plan::Table;
use zip::write::SimpleFileOptions;

const PARTS: [&str; 6] = [
    "xl/worksheets/1.xml",
    "xl/sharedStrings.xml",
    "xl/styles.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "_rels/.rels",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in PARTS.into_iter().zip(bytes.split(|&byte| byte == b'\n')) {
        archive.start_file(name, SimpleFileOptions::default()).expect("a new name");
        archive.write_all(content).expect("room in memory");
    }
    let _ = Table::from_bytes(archive.finish().expect("room in memory").get_ref());
});
