//! The columns' names, from a header of one row or several.

use super::header::Header;
use super::layout::clean;
use super::unit::Unit;
use super::words::words;
use super::{date, number};
use csv::StringRecord;
use std::collections::BTreeSet;
use std::ops::Range;

/// Fewer numbers may count up by chance.
const LEAST_RUN: usize = 5;

type Row = Vec<String>;

/// Whether cells number the columns or name months, as 1, 2, 3 or 202412, 202501 do.
pub fn counts_up(cells: &[&str]) -> bool {
    let numbers: Option<Vec<u32>> =
        cells.iter().map(|cell| cell.trim_matches(['(', ')']).parse().ok()).collect();
    let follows = |a: &u32, b: &u32| a.checked_add(1) == Some(*b) || (a % 100 == 12 && b % 100 == 1);
    numbers.is_some_and(|numbers| {
        numbers.chunk_by(follows).any(|run| run.len() >= LEAST_RUN)
            && numbers.chunk_by(follows).all(|run| run.len() > 1)
    })
}

/// The records that make the header, and the names. `main` is the one with the most names in it.
pub fn around(records: &[StringRecord], main: usize) -> (Range<usize>, Vec<String>) {
    let width = records[main..].iter().map(StringRecord::len).max().unwrap_or(0);
    let row = |index: usize| -> Option<Row> {
        let record = records.get(index)?;
        let cell = |column| {
            record.get(column).map(clean).filter(|cell| !number::is_missing(cell)).unwrap_or_default()
        };
        Some((0..width).map(|column| cell(column).split_whitespace().collect::<Vec<_>>().join(" ")).collect())
    };
    let (mut rows, mut names) = (main..main + 1, row(main).unwrap_or_default());
    if let Some(upper) = main.checked_sub(1).and_then(row).filter(holds_groups) {
        (rows.start, names) = (main - 1, merge(&upper, &names, false));
    }
    while let Some(lower) = row(rows.end) {
        let numbers_columns = counts_up(&filled(&lower).collect::<Vec<_>>())
            && filled(&lower).count() == filled(&names).count();
        match () {
            () if numbers_columns => {}
            () if continues(&names, &lower) => names = merge(&names, &lower, true),
            () => break,
        }
        rows.end += 1;
    }
    (rows, all_different(names))
}

fn filled(row: &Row) -> impl Iterator<Item = &str> + Clone {
    row.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

/// A title has one cell, at the left, and a line of details has colons.
fn holds_groups(row: &Row) -> bool {
    (filled(row).count() > 1 || row.first().is_some_and(String::is_empty))
        && !row.iter().any(|cell| cell.contains([':', '：']))
}

/// Whether `lower` is more of the header, and not a first row of data that has no number.
fn continues(upper: &Row, lower: &Row) -> bool {
    let fills_gap = (1..upper.len()).any(|column| {
        !lower[column].is_empty() && (upper[column].is_empty() || upper[column] == upper[column - 1])
    });
    let known = filled(lower).filter(|cell| is_unit(cell) || Header::of(cell).meaning.is_some()).count();
    fills_gap || (known > 0 && 2 * known >= filled(lower).count())
}

fn is_unit(cell: &str) -> bool {
    Unit::named(&words(cell)).is_some_and(|_| Header::of(cell).meaning.is_none() || cell.len() < 4)
        || cell.starts_with(['(', '[', '（'])
}

/// A cell of `upper` stands over the empty ones to its right, as a merged cell does.
fn merge(upper: &Row, lower: &Row, upper_leads: bool) -> Row {
    let mut group = "";
    let name = |(own, low): (&'_ String, &String), group: &str| {
        let (above, below, joined) = (Header::of(group), Header::of(low), format!("{group} {low}"));
        let is_needed = filled(lower).filter(|other| other == low).count() > 1
            || date::read(low).is_some()
            || above.qualified;
        let gains_meaning = !below.exact && Header::of(&joined).exact;
        match () {
            () if low.is_empty() || low == own => own.clone(),
            () if group.is_empty() => low.clone(),
            () if is_unit(low) => format!("{group} ({})", low.trim_matches(['(', ')', '[', ']', '（', '）'])),
            () if is_needed || gains_meaning || (upper_leads && below.meaning.is_none()) => joined,
            () => above
                .unit
                .filter(|_| below.unit.is_none())
                .map_or_else(|| low.clone(), |unit| format!("{low} ({})", unit.symbol)),
        }
    };
    let mut names = Row::new();
    for (own, low) in upper.iter().zip(lower) {
        if !own.is_empty() {
            group = own;
        }
        names.push(name((own, low), group));
    }
    names
}

fn all_different(names: Row) -> Row {
    let mut taken = BTreeSet::new();
    let distinct = |(mut name, number): (String, usize)| {
        if name.is_empty() {
            name = format!("Column {number}");
        }
        while !taken.insert(name.to_lowercase()) {
            name = format!("{name} (column {number})");
        }
        name
    };
    names.into_iter().zip(1..).map(distinct).collect()
}
