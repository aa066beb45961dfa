//! Gives each column other than the target its role: ID, period, feature or none.

use super::Table;
use super::column::Column;
use super::error::TableError;
use super::notes::{Note, Unused};
use super::target::Target;
use super::vocabulary::Meaning;
use crate::numeric::stats::spearman;

/// Text with more different values than this is not a category.
const MAX_LEVELS: usize = 250;
/// Nor is text whose values appear, on average, in fewer rows than this.
const ROWS_PER_LEVEL: usize = 4;
/// A column called "Area" or "Feeder" with fewer different values is a category, not the ID.
const LEAST_IDS: usize = 20;
/// No honest feature follows a measured loss rate this closely.
const GIVEAWAY_CORRELATION: f64 = 0.995;
const GIVEAWAY_ROWS: usize = 500;
/// Fewer rows could follow the rate by chance.
const LEAST_GIVEAWAY_ROWS: usize = 10;

pub struct FeatureColumn {
    pub name: String,
    /// NaN where missing. For a category, the number of its level.
    pub values: Vec<f32>,
    pub levels: Option<usize>,
}

pub(super) fn assign(
    mut columns: Vec<Column>,
    target: Target,
    mut notes: Vec<Note>,
) -> Result<Table, TableError> {
    if let Some(index) = target.column {
        columns.remove(index);
    }
    let period = columns.iter().position(|column| column.meaning == Some(Meaning::Period));
    let periods = period.map(|index| columns.remove(index).cells);
    let ids =
        id_column(&columns).map(|index| columns.remove(index)).map(|column| (column.name, column.cells));
    let supplied = columns.iter().find(|column| column.meaning == Some(Meaning::Supplied));
    let mut features = Vec::new();
    for column in columns.iter().filter(|column| column.cells.iter().any(|cell| !cell.is_empty())) {
        let feature = if target.is_rate && gives_away(column, supplied, &target.values) {
            Err(Unused::GivesAnswerAway)
        } else if column.meaning == Some(Meaning::Serial) || counts_rows(column) {
            Err(Unused::Identifier)
        } else if column.numbers.is_none() || is_code(column) {
            category(column)
        } else {
            numeric(column, column.checked_values(&mut notes)?)
        };
        match feature {
            Ok(feature) => features.push(feature),
            Err(why) => notes.push(Note::LeftOut { column: column.name.clone(), why }),
        }
    }
    Ok(Table { ids, periods, target, features, notes })
}

/// The best column that is named as an ID, or else the first that looks like one.
fn id_column(columns: &[Column]) -> Option<usize> {
    let different = |index: usize| columns[index].cells.numbered().1;
    let rows = columns.first()?.cells.iter().len();
    let named = (0..columns.len())
        .filter(|&index| columns[index].meaning == Some(Meaning::Id) && is_whole_or_text(&columns[index]));
    let named =
        named.map(|index| (index, different(index))).filter(|&(_, count)| count >= LEAST_IDS.min(rows / 2));
    let unnamed = || {
        let textual = |index: &usize| columns[*index].numbers.is_none() || is_code(&columns[*index]);
        (0..columns.len()).filter(textual).find(|&index| !fits_category(different(index), rows))
    };
    let numbered = || columns.iter().position(counts_rows).or_else(|| ascends(&columns[0]).then_some(0));
    named.rev().max_by_key(|&(_, count)| count).map(|(index, _)| index).or_else(unnamed).or_else(numbered)
}

fn values(column: &Column) -> &[f64] {
    column.numbers.as_ref().map_or(&[], |numbers| &numbers.values)
}

fn is_whole_or_text(column: &Column) -> bool {
    values(column).iter().all(|value| value.is_nan() || value.fract() == 0.0)
}

/// Digits that name something and measure nothing.
fn is_code(column: &Column) -> bool {
    let leading_zero = |cell: &str| matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]);
    is_whole_or_text(column) && (column.meaning == Some(Meaning::Id) || column.cells.iter().any(leading_zero))
}

fn ascends(column: &Column) -> bool {
    values(column).len() > 1 && is_whole_or_text(column) && values(column).is_sorted_by(|a, b| a < b)
}

fn counts_rows(column: &Column) -> bool {
    values(column).len() > 1 && values(column).is_sorted_by(|a, b| a + 1.0 == *b)
}

/// By its name, or because it, or its ratio to the energy supplied, ranks the rows as the rate does.
fn gives_away(column: &Column, supplied: Option<&Column>, rates: &[f64]) -> bool {
    use Meaning::{Loss, OtherLoss, OtherRate, OtherSold, Rate, Sold};
    let rows = (0..values(column).len()).step_by(rates.len().div_ceil(GIVEAWAY_ROWS).max(1));
    let follows_rate = |divisor: &dyn Fn(usize) -> f64| {
        let pairs = rows.clone().map(|row| (values(column)[row] / divisor(row), rates[row]));
        let enough =
            pairs.clone().filter(|(value, rate)| !(value + rate).is_nan()).count() >= LEAST_GIVEAWAY_ROWS;
        enough && spearman(pairs).is_some_and(|correlation| correlation.abs() > GIVEAWAY_CORRELATION)
    };
    let supplied = supplied.map(values).filter(|supplied| !supplied.is_empty());
    matches!(column.meaning, Some(Rate | OtherRate | Loss | OtherLoss | Sold | OtherSold))
        || follows_rate(&|_| 1.0)
        || supplied.is_some_and(|supplied| follows_rate(&|row| supplied[row]))
}

fn fits_category(levels: usize, rows: usize) -> bool {
    levels <= MAX_LEVELS && levels * ROWS_PER_LEVEL <= rows
}

fn category(column: &Column) -> Result<FeatureColumn, Unused> {
    let (numbers, levels) = column.cells.numbered();
    if !fits_category(levels, numbers.len()) {
        return Err(if is_code(column) { Unused::Identifier } else { Unused::FreeText });
    }
    if numbers.iter().all(|number| *number == numbers[0]) {
        return Err(Unused::Constant);
    }
    let values = numbers.into_iter().map(|number| number.map_or(f32::NAN, |number| number as f32)).collect();
    Ok(FeatureColumn { name: column.name.clone(), values, levels: Some(levels) })
}

fn numeric(column: &Column, values: &[f64]) -> Result<FeatureColumn, Unused> {
    let mut filled = values.iter().filter(|value| !value.is_nan());
    if filled.next().is_none_or(|first| filled.all(|value| value == first)) {
        return Err(Unused::Constant);
    }
    Ok(FeatureColumn {
        name: column.name.clone(),
        values: values.iter().map(|&value| value as f32).collect(),
        levels: None,
    })
}
