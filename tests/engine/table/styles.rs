//! However a table is saved or typed, it reads as the clean one does, or says what is wrong.

use super::{content, question, read, read_all, values};
use crate::support::{joined, seeded, shared, simulated_rows};
use losslab::table::choices::{Choices, Mark};
use losslab::table::error::{Cell, Question, TableError};
use losslab::table::notes::{Note, OddRow};
use proptest::prelude::*;

fn with_thousands(cell: &str, separator: char) -> String {
    let whole = cell.find(['.', ',']).unwrap_or(cell.len());
    if whole > 3 { format!("{}{separator}{}", &cell[..whole - 3], &cell[whole - 3..]) } else { cell.into() }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_mix_of_styles_gives_the_same_values(
        seed: u64,
        delimiter in prop::sample::select(vec![",", ";", "\t", "|"]),
        ending in prop::sample::select(vec!["\n", "\r\n", "\r", "\n\n"]),
        missing in prop::sample::select(vec!["", "NA", "--", "#DIV/0!", "null"]),
        encoding in 0..3,
        [commas, grouped, quoted, title, total, serial, repeated, upper, percent, padded, reversed, units, fractions]: [bool; 13],
    ) {
        let mut rows = simulated_rows(40, seed);
        rows[7][2].clear();
        let expected = values(joined(&rows, ","));
        for row in &mut rows[1..] {
            if fractions && !percent {
                row[4] = format!("{:.4}", row[4].parse::<f64>().unwrap() / 100.0);
            }
            for cell in row[1..].iter_mut().filter(|cell| !cell.is_empty()) {
                *cell = cell.replace('.', if commas { "," } else { "." });
                if grouped {
                    *cell = with_thousands(cell, if commas { '.' } else { ',' });
                }
            }
            row[4] += if percent { " %" } else { "" };
            row[1] += if units { " m" } else { "" };
        }
        rows[7][2] = missing.into();
        if upper {
            rows[0].iter_mut().for_each(|name| *name = name.to_uppercase());
        }
        if reversed {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        if serial {
            rows.iter_mut().enumerate().for_each(|(index, row)| row.insert(0, if index == 0 { "No.".into() } else { index.to_string() }));
        }
        let width = rows[0].len();
        let line = |cells: &[&str]| -> Vec<String> { cells.iter().chain(&[""; 6]).take(if padded { width } else { cells.len() }).map(|&cell| cell.into()).collect() };
        if repeated {
            rows.insert(20, rows[0].clone());
        }
        if total {
            rows.extend([line(&["Total", "123", "", "4"]), line(&[""]), line(&["Source: billing system"])]);
        }
        if title {
            rows.splice(0..0, [line(&["Loss report, East"]), line(&["Year", "2025"]), line(&[""])]);
        }
        for cell in rows.iter_mut().flatten().filter(|cell| quoted || cell.contains(delimiter)) {
            *cell = format!("\"{cell}\"");
        }
        let text = joined(&rows, delimiter).replace('\n', ending);
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        prop_assert_eq!(values(bytes), expected);
    }

    #[test]
    fn garbage_is_refused_without_a_panic(text in "([a-c0-2 .,;\"%é\n]|Loss rate){0,80}") {
        prop_assert!(read(&text).is_err() || text.contains("Loss rate"));
    }
}

#[test]
fn a_row_of_units_a_sep_line_and_quoted_ids_change_nothing() {
    let clean = joined(&simulated_rows(40, 1), ",");
    let body = clean.split_once('\n').unwrap().1;
    let with_units = format!("Area ID,Line length,Load rate,Power supply,Line loss rate\n,m,%,MWh,%\n{body}");
    for text in
        [with_units, format!("sep=;\n{}", clean.replace(',', ";")), clean.replace("00007", "=\"00007\"")]
    {
        assert_eq!(values(text), values(&clean));
    }
}

#[test]
fn legacy_encodings_are_decoded() {
    let clean = joined(&simulated_rows(40, 1), ",");
    let body = clean.split_once('\n').unwrap().1;
    let chinese = (encoding_rs::GBK, "台区编号,线路长度(米),平均负载率(%),台区供电量(MWh),台区线损率(%)");
    let portuguese = (
        encoding_rs::WINDOWS_1252,
        "Trafo,Extensão da rede,Carregamento médio,Energia injetada (MWh),Perdas (%)",
    );
    for (encoding, header) in [chinese, portuguese] {
        let bytes = encoding.encode(&format!("{header}\n{body}")).0.into_owned();
        assert_eq!(values(&bytes), values(&clean));
        assert_eq!(read(bytes).unwrap().reading.columns[1].name, header.split(',').nth(1).unwrap());
    }
}

#[test]
fn the_shared_files_read_as_the_clean_one() {
    let Some(clean) = shared("files/clean.csv") else { return };
    for name in [
        "fractions.csv",
        "gbk-title-total.csv",
        "percent-signs-bom.csv",
        "semicolons-latin1.csv",
        "unicode-text.txt",
        "two-sheets-percent-format.xlsx",
        "web-export.xls",
    ] {
        assert_eq!(values(shared(&format!("files/{name}")).unwrap()), values(&clean), "{name}");
    }
}

#[test]
fn skipped_rows_and_unreadable_cells_are_reported_by_line() {
    let mut rows = simulated_rows(40, 1);
    rows[5][1] = "about 900".into();
    let table =
        read(format!("Title\n\n{}Total,1,2,3,4\n", joined(&rows, ",")).replace('\n', "\r\n")).unwrap();
    let first = Cell { line: 8, text: "about 900".into() };
    let unreadable = Note::Unreadable { column: "Line length (m)".into(), count: 1, first };
    let skipped: Vec<_> = table.reading.skipped[0].1.iter().map(|row| (row.line, row.why)).collect();
    assert_eq!(
        (skipped, table.reading.notes),
        (vec![(1, OddRow::Title), (44, OddRow::Total)], vec![unreadable])
    );
    assert_eq!(table.reading.columns[1].missing, 1);
}

#[test]
fn units_beside_numbers_are_converted_and_a_zero_length_is_missing() {
    let mut rows = simulated_rows(40, 1);
    (rows[1][1], rows[2][1], rows[3][1]) = ("1250".into(), String::new(), "905".into());
    let expected = values(joined(&rows, ","));
    (rows[1][1], rows[2][1], rows[3][1]) = ("1.25 km".into(), "0".into(), "９０５米".into());
    assert_eq!(values(joined(&rows, ",")), expected);
}

#[test]
fn an_ambiguous_mark_is_asked_about_and_the_answer_is_used() {
    let text = "ID;Length;Loss rate\na;1.614;3\nb;950;4\n";
    assert_eq!(
        question(read(text)),
        Question::Decimal { column: "Length".into(), cell: Cell { line: 2, text: "1.614".into() } }
    );
    let answered =
        read_all(&[("file", text.as_bytes())], &Choices { decimal: Some(Mark::Comma), ..Choices::default() });
    assert_eq!(content(&answered.unwrap()), values(text.replace('.', "")));
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let clean = joined(&simulated_rows(40, 1), ",");
    let (header, body) = clean.split_once('\n').unwrap();
    let cases = [
        (" \n".into(), TableError::Empty),
        (",,\n,,\n".into(), TableError::Empty),
        ("PK\x03\x04".into(), TableError::Damaged),
        (clean[..clean.len() - 16].into(), TableError::CutShort { line: 41 }),
        ("<html><p>Log in".into(), TableError::WebPage),
        (format!("a,b\n{}", "1,2\n".repeat(2_000_001)), TableError::TooManyRows),
        ("<table><tr>".into(), TableError::Damaged),
        ("GIF89a\x01\0".into(), TableError::NotText),
        ("Dear all,\nthe losses rose.\nPlease look.\nThanks\n".into(), TableError::NotATable),
        (header.into(), TableError::NoRows),
        (body.into(), TableError::NoHeader),
        (clean.replace("00009,", "00009,4,"), TableError::RowTooWide { line: 10, found: 6, columns: 5 }),
        (clean.replace("00009,", "\"00009,"), TableError::UnclosedQuote { line: 10 }),
        (format!("{}b\n{}1\n", "a,".repeat(500), "1,".repeat(500)), TableError::TooManyColumns(501)),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text).err(), Some(expected));
    }
}
