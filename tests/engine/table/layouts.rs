//! Headers, totals and months, as reports lay them out.

use super::{Rows, content, question, read, read_all, values};
use crate::support::{joined, simulated_rows};
use losslab::table::choices::{Choices, DayOrder};
use losslab::table::error::Question;
use losslab::table::notes::OddRow;

#[test]
fn a_header_of_several_rows_gives_the_same_columns() {
    let body: String =
        (1..=9).map(|id| format!("A{id},{},{},{}\n", 100 * id, 90 * id + id % 4, 700 + id * id)).collect();
    let expected = values(format!("Area ID,Energy supplied (MWh),Energy sold (MWh),Line length (m)\n{body}"));
    let headers = [
        "Area ID,Energy (MWh),,Line length (m)\n,Supplied,Sold,",
        "Area ID,Energy,,Line\n,Supplied,Sold,length\n,MWh,MWh,m",
        "Details,Values,,\nArea ID,Energy supplied (MWh),Energy sold (MWh),Line length (m)",
        "台区编号,电量(MWh),电量(MWh),线路长度\n台区编号,供电,售电,线路长度",
        "台区编号,供电量(MWh),售电量(MWh),线路长度\nArea ID,Energy supplied,Energy sold,Line length",
        "Loss report,,,\nUnit: East,,Month: 2025-01,\nArea ID,Energy supplied,Energy sold,Line length\n,(MWh),(MWh),(m)",
    ];
    for header in headers {
        assert_eq!(values(format!("{header}\n{body}")), expected, "{header}");
        assert_eq!(
            values(format!("{header}\n{}", body.replace("A5,", &format!("Page 1 of 2,,,\n{header}\nA5,")))),
            expected,
            "{header}"
        );
    }
}

#[test]
fn a_row_that_numbers_the_columns_is_no_area() {
    let clean = joined(&simulated_rows(40, 1), ",");
    assert_eq!(values(clean.replacen('\n', "\n1,2,3,4,5\n", 1)), values(clean));
}

fn total(label: &str, rows: &[Vec<String>]) -> Vec<String> {
    let supply: f64 = rows.iter().map(|row| row[3].parse::<f64>().unwrap()).sum();
    vec![label.into(), String::new(), "40".into(), format!("{supply:.2}"), "5.5".into()]
}

#[test]
fn totals_are_known_by_their_sums_and_an_area_may_be_called_one() {
    let mut rows = simulated_rows(40, 1);
    rows.iter_mut().zip(0..).skip(1).for_each(|(row, index): (_, u8)| {
        row[0] = format!("{}{} Road", char::from(b'A' + index / 9), char::from(b'a' + index % 9))
    });
    (rows[7][0], rows[8][0]) = ("Plaza Total".into(), "Soma".into());
    let report: Rows = [
        &rows[..1],
        &[total("全市", &rows[1..])],
        &rows[1..21],
        &[total("Total East", &rows[1..21])],
        &rows[21..],
        &[total("", &rows[21..])],
    ]
    .concat();
    let table = read(joined(&report, ",")).unwrap();
    assert_eq!(table.reading.skipped[0].1.iter().map(|row| row.line).collect::<Vec<_>>(), [2, 23, 44]);
    assert_eq!(content(&table), values(joined(&rows, ",")));
    assert_eq!(table.rows.ids.get(6), "Plaza Total");
}

#[test]
fn a_second_table_and_a_section_label_are_skipped_row_by_row() {
    let clean = joined(&simulated_rows(40, 1), ",");
    let table = read(clean.replace("00020,", "West,,,,\n00020,") + "\nUnit,Areas,Supply,,\nEast,19,8000,,\n")
        .unwrap();
    let reasons: Vec<OddRow> = table.reading.skipped[0].1.iter().map(|row| row.why).collect();
    assert_eq!(
        (content(&table), reasons),
        (values(clean), vec![OddRow::Remark, OddRow::OtherTable, OddRow::OtherTable])
    );
}

const MONTHS: [usize; 3] = [1, 2, 3];

fn energies(area: usize, month: usize) -> [usize; 2] {
    [1000 + 37 * area * area + 11 * month, 900 + 35 * area * area + 7 * month * area]
}

fn by_month(period: impl Fn(usize) -> String, merged: bool) -> String {
    let row = |area: usize, month: usize| {
        let ([supplied, sold], own) = (energies(area, month), format!("T{area},{}", 500 + area * 7 % 11));
        format!("{},{},{supplied},{sold}\n", if merged && month > 1 { "," } else { &own }, period(month))
    };
    (1..=25).flat_map(|area| MONTHS.map(|month| row(area, month))).fold(
        "Area ID,Line length,Month,Energy supplied (kWh),Energy sold (kWh)\n".into(),
        |text: String, row| text + &row,
    )
}

#[test]
fn months_in_any_spelling_and_under_merged_cells_are_the_same_months() {
    let expected = values(by_month(|month| format!("2025-0{month}"), false));
    let spellings: [fn(usize) -> String; 6] = [
        |month| format!("20250{month}"),
        |month| format!("01/0{month}/2025"),
        |month| format!("{month}/1/2025 0:00"),
        |month| format!("2025-0{month}-28"),
        |month| format!("{}-25", ["Jan", "FEV", "March"][month - 1]),
        |month| format!("2025年{month}月"),
    ];
    for spelling in spellings {
        assert_eq!(values(by_month(spelling, false)), expected, "{}", spelling(2));
    }
    assert_eq!(values(by_month(|month| format!("2025-0{month}"), true)), expected);
    assert_eq!(values(by_month(|month| format!("20250{month}"), false).replace("Month", "Monat")), expected);
}

#[test]
fn dates_that_read_in_two_ways_are_asked_about() {
    let text = by_month(|month| format!("05/0{month}/2025"), false);
    assert!(matches!(question(read(&text)), Question::DayOrder(_)));
    let second = |order| {
        read_all(&[("", text.as_bytes())], &Choices { dates: Some(order), ..Choices::default() })
            .unwrap()
            .rows
            .period(1)
            .unwrap()
            .to_owned()
    };
    assert_eq!([DayOrder::DayFirst, DayOrder::MonthFirst].map(second), ["2025-02", "2025-05-02"]);
}

#[test]
fn a_column_for_each_month_is_a_row_for_each() {
    let row = |area: usize| {
        let cells = [0, 1].map(|side| MONTHS.map(|month| energies(area, month)[side].to_string()).join(","));
        format!("T{area},{},{}\n", 500 + area * 7 % 11, cells.join(","))
    };
    let body: String = (1..=25).map(row).collect();
    let named = |names: [&str; 2]| {
        format!(
            "Area ID,Line length,{}",
            names.map(|name| MONTHS.map(|month| name.replace('#', &month.to_string())).join(",")).join(",")
        )
    };
    let headers = [
        (named(["Supplied 2025-0# (kWh)", "Sold 2025-0# (kWh)"]), "2025-0"),
        (named(["ENE_0# (kWh)", "ENE_OUT_0# (kWh)"]), "0"),
        (named(["#月供电量(kWh)", "#月售电量(kWh)"]), "0"),
        (
            "Area ID,Line length,Energy supplied (kWh),,,Energy sold (kWh),,\n,,Jan,Feb,Mar,Jan,Feb,Mar"
                .into(),
            "0",
        ),
    ];
    for (header, start) in headers {
        assert_eq!(
            values(format!("{header}\n{body}")),
            values(by_month(|month| format!("{start}{month}"), false)),
            "{header}"
        );
    }
}
