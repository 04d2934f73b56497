//! Workbooks, written here part by part so that they can also be written wrongly.

use std::io::{Cursor, Write};

use certes_core::ErrorKind;
use certes_plan::Table;
use zip::write::SimpleFileOptions;

use crate::{LAMP, refused, report_of};

/// A workbook of these sheets, each a name and the content of its `<worksheet>`.
fn workbook(sheets: &[(&str, String)], styles: &str) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: usize, role: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{kind}/{role}" Target="{target}"/>"#)
    };
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (id, (name, content)) in sheets.iter().enumerate() {
        names += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        parts
            .push((format!("xl/worksheets/{id}.xml"), format!("<worksheet>{content}</worksheet>")));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    let fixed = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/styles.xml", format!("<styleSheet>{styles}</styleSheet>")),
    ];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in
        fixed.map(|(name, content)| (name.to_owned(), content)).into_iter().chain(parts)
    {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The cells of comma-separated text. A cell that begins with `<` is taken as XML.
fn cells(text: &str) -> String {
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(_) => format!("<c><v>{cell}</v></c>"),
        Err(_) if cell.starts_with('<') => cell.to_owned(),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    format!("<sheetData>{}</sheetData>", text.lines().map(row).collect::<String>())
}

fn one_sheet(text: &str) -> Vec<u8> {
    workbook(&[("Sheet1", cells(text))], "")
}

#[test]
fn a_sheet_gives_the_same_report_as_its_text() {
    assert_eq!(report_of(one_sheet(LAMP)), report_of(LAMP));
    let inset = format!("Lamps\n\n,{}", LAMP.replace('\n', "\n,"));
    let title = r#"<mergeCells><mergeCell ref="A1:F1"/></mergeCells>"#;
    assert_eq!(report_of(workbook(&[("A", cells(&inset) + title)], "")), report_of(LAMP));
}

#[test]
fn the_first_sheet_with_a_table_is_read_unless_another_is_named() {
    let sheets = [
        ("Cover", cells("Lamps\nby us")),
        ("Lamp", cells(LAMP)),
        ("Coin", cells("side,up\nheads,1")),
    ];
    let bytes = workbook(&sheets, "");
    let table = Table::from_bytes(&bytes).unwrap();
    assert!(table.notes()[0].starts_with("read the sheet `Lamp`, and not `Cover` or `Coin`"));
    assert!(Table::from_sheet(&bytes, "coin").unwrap().tests().eq(["up"]));
    assert!(Table::from_sheet(&bytes, "Dice").unwrap_err().advice().unwrap().contains("`Coin`"));
}

#[test]
fn dates_and_truth_values_are_outcomes_as_they_are_shown() {
    let text = "h,t\na,<c s=\"1\"><v>45000</v></c>\nb,<c t=\"b\"><v>1</v></c>";
    let styles = r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>"#;
    let choices = report_of(workbook(&[("A", cells(text))], styles)).next.unwrap().choices;
    assert!(choices.iter().map(|choice| &choice.outcome).eq(["2023-03-15", "TRUE"]));
}

#[test]
fn cells_that_would_be_misread_are_refused() {
    refused(one_sheet("h,t\na,<c t=\"e\"><v>#REF!</v></c>"), (2, 2), "#REF!");
    refused(one_sheet("h,t\na,<c><f>1+1</f></c>"), (2, 2), "no saved value");
    refused(one_sheet("h,t\na,0,1\nb,1"), (2, 3), "no name");
    let merged = cells("h,t\na,0\nb,") + r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    refused(workbook(&[("A", merged)], ""), (2, 2), "merged");
}

#[test]
fn sizes_that_a_workbook_names_are_not_trusted() {
    let everything = r#"<dimension ref="A1:XFD1048576"/>"#.to_owned() + &cells(LAMP);
    assert_eq!(report_of(workbook(&[("A", everything)], "")), report_of(LAMP));

    let far_corner = one_sheet("h,t\na,0\n<c r=\"XFD1048576\"><v>1</v></c>");
    let many_styles = workbook(&[("A", cells(LAMP))], &"<xf/>".repeat(1 << 20));
    for bytes in [far_corner, many_styles, claiming(1 << 30)] {
        assert_eq!(Table::from_bytes(&bytes).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert!(Table::from_bytes(&claiming(10)).is_err());
}

/// A workbook whose directory gives this unpacked size for its last part.
fn claiming(size: u32) -> Vec<u8> {
    let mut bytes = one_sheet(LAMP);
    let entry = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_damaged_workbook_is_refused() {
    let bytes = one_sheet(LAMP);
    for length in (4..bytes.len() - 22).step_by(37) {
        assert!(Table::from_bytes(&bytes[..length]).is_err());
    }
    assert!(Table::from_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1").unwrap_err().message().contains(".xls"));
}
