//! Workbooks and web pages give what the same cells give as CSV.

use super::{Rows, content, question, read, read_all, values};
use crate::support::{joined, seeded, simulated_rows};
use losslab::table::choices::Choices;
use losslab::table::error::{Question, TableError};
use losslab::table::notes::Note;
use proptest::prelude::*;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use std::io::{Cursor, Write};

/// Numbers as numbers: IDs padded by their format, and rates as fractions shown in percent.
fn xlsx(sheets: &[(&str, &[Vec<String>])], (top, left): (u32, u16)) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (top..).zip(*rows) {
            for (column, cell) in (left..).zip(cells) {
                let format = |code: &str| Format::new().set_num_format(code);
                match (cell.parse::<f64>(), ExcelDateTime::parse_from_str(cell), column - left) {
                    (Ok(id), _, 0) => sheet.write_number_with_format(row, column, id, &format("00000")),
                    (Ok(rate), _, 4) => {
                        sheet.write_number_with_format(row, column, rate / 100.0, &format("0.0%"))
                    }
                    (Ok(number), ..) => sheet.write_number(row, column, number),
                    (_, Ok(date), _) => {
                        sheet.write_datetime_with_format(row, column, date, &format("mmm-yy"))
                    }
                    _ => sheet.write_string(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    book.save_to_buffer().unwrap()
}

fn wrapped(rows: &Rows, row: &str, cell: impl Fn(&str) -> String) -> String {
    rows.iter()
        .map(|cells| format!("<{row}>{}</{row}>\n", cells.iter().map(|text| cell(text)).collect::<String>()))
        .collect()
}

fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn ods(rows: &Rows) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) if !text.starts_with("00") => {
            format!(r#"<table:table-cell office:value-type="float" office:value="{text}"/>"#)
        }
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let content = format!(
        r#"<office:document-content><table:table table:name="A">{}</table:table></office:document-content>"#,
        wrapped(rows, "table:table-row", cell).replace('\n', "")
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_container_gives_the_same_values(seed: u64, corner in (0..4u32, 0..3u16)) {
        let mut rows = simulated_rows(40, seed);
        (rows[3][2], rows[4][3]) = (String::new(), "1.614".into());
        rows.iter_mut().enumerate().for_each(|(index, row)| row.push(if index == 0 { "Month" } else { "2025-03-01" }.into()));
        let notes = [vec!["Exported from the loss system".to_owned()]];
        let html = wrapped(&rows, "TR", |text| format!("<td class='x'><b>{text}</b>&nbsp;"));
        let xml = wrapped(&rows, "Row", |text| format!("<Cell><Data ss:Type=\"String\">{text}</Data></Cell>"));
        let files = [
            xlsx(&[("Notes", &notes), ("Areas", &rows)], corner),
            xlsx(&[("East", &rows[..15]), ("West", &[&rows[..1], &rows[15..]].concat())], corner),
            ods(&rows),
            format!("<html><script>'<td>'</script><table><tr><td colspan=6>Losses &amp; more</table><table>{html}</table>").into(),
            format!("<?xml version=\"1.0\"?><Workbook><Worksheet ss:Name=\"A\"><Table>{xml}</Table></Worksheet></Workbook>").into(),
        ];
        for file in files {
            prop_assert_eq!(values(file), values(joined(&rows, ",")));
        }
    }
}

#[test]
fn the_binary_xls_format_is_read() {
    let template = include_bytes!("../../../assets/template.csv");
    assert_eq!(values(include_bytes!("../../fixtures/simulated-template.xls")), values(template));
}

#[test]
fn cells_that_span_rows_and_columns_keep_their_places() {
    let html = "<table><tr><th rowspan=2>Area ID<th rowspan=2>Month<th colspan=2>Energy (kWh)<tr><th>Supplied<th>Sold
        <tr><td rowspan=2>A1<td>2025-01<td>100<td>95<tr><td>2025-02<td>200<td>180</table>";
    assert_eq!(
        values(html),
        values(
            "Area ID,Month,Energy supplied (kWh),Energy sold (kWh)\nA1,2025-01,100,95\nA1,2025-02,200,180\n"
        )
    );
}

#[test]
fn sheets_of_the_same_areas_are_months_if_so_named_and_are_otherwise_asked_about() {
    let (first, mut second) = (simulated_rows(40, 1), simulated_rows(40, 1));
    second[1][4] = "9.5".into();
    let months = read(xlsx(
        &[
            ("Feb 2025", &second),
            ("Jan 2025", &first),
            ("Summary", &[&first[0][3..], &first[1][3..]].map(Vec::from)),
        ],
        (0, 0),
    ))
    .unwrap();
    assert_eq!(
        (months.rows.period(0), &months.rows.periods.as_ref().unwrap().of_row[39..41]),
        (Some("2025-02"), &[1, 0][..])
    );
    assert!(months.reading.notes.contains(&Note::UnusedSheet { part: "file [Summary]".into() }));
    let drafts = xlsx(&[("Draft", &first), ("Final", &second)], (0, 0));
    assert_eq!(
        question(read(&drafts)),
        Question::Sheet(vec![("Draft".into(), 40), ("Final".into(), 40)], true)
    );
    let chosen = read_all(&[("", &drafts)], &Choices { sheet: Some("final".into()), ..Choices::default() });
    assert_eq!(content(&chosen.unwrap()), values(joined(&second, ",")));
}

#[test]
fn a_cut_a_foreign_and_an_oversized_archive_are_each_named() {
    let whole = xlsx(&[("A", &simulated_rows(40, 1))], (0, 0));
    let document = zipped(&[("word/document.xml", "<w/>")]);
    let stating = |size: u32| {
        // The unpacked size is 24 bytes into an entry of the central directory.
        let (mut bytes, at) =
            (whole.clone(), whole.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24);
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let errors = [whole[..whole.len() / 2].into(), document, stating(2_000_000_000), stating(1)]
        .map(|bytes| read(bytes).err().unwrap());
    assert_eq!(
        errors,
        [TableError::Damaged, TableError::NotAWorkbook, TableError::UnpacksTooLarge, TableError::Damaged]
    );
}
