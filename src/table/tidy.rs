//! Undoes what a report adds for its readers: totals among the rows, and merged cells.

use super::choices::Role;
use super::column::{Column, glance};
use super::header::{Meaning, Quantity};
use super::notes::{Note, OddRow, Skipped};
use super::part::Part;
use super::texts::NONE;
use super::words::{has_digit, words};
use super::{identity, period, vocabulary};
use crate::numeric::stats::mean;

/// A sum may differ from its rows' by this share, through rounding.
const ROUNDING: f64 = 1e-4;
/// With no label to say so, a total must be the sum of at least this many rows.
const LEAST_SUMMED: usize = 5;
/// Where this share of the IDs have a digit, one with none stands out.
const NUMBERED_SHARE: f64 = 0.8;

/// Rows such as "East total" or "全市". Their label alone is no proof: an area may be called "Plaza Total".
pub fn drop_totals(part: &mut Part, lines: &[u32]) -> Vec<Skipped> {
    let (rows, ids) = (part.rows(), identity::find(part).map(|index| &part.columns[index]));
    let mut is_labelled = vec![false; rows];
    for column in part
        .columns
        .iter()
        .filter(|column| column.numbers.as_ref().is_none_or(|numbers| numbers.unreadable.is_some()))
    {
        let is_total = |label: &str| {
            !label.ends_with(|c: char| c.is_ascii_digit())
                && ["aggregate", "total"].iter().any(|kind| vocabulary::is(kind, &words(label)))
        };
        let totals: Vec<bool> = column.labels().map(is_total).collect();
        is_labelled
            .iter_mut()
            .zip(&column.levels().of_row)
            .for_each(|(flag, &level)| *flag |= totals.get(level as usize) == Some(&true));
    }
    let is_numbered = ids.is_some_and(|ids| {
        mean(
            glance(rows)
                .map(|row| ids.cells.get(row))
                .filter(|id| !id.is_empty())
                .map(|id| f64::from(has_digit(id))),
        ) >= NUMBERED_SHARE
    });
    let odd_ids: Vec<bool> = ids
        .iter()
        .flat_map(|ids| ids.cells.iter())
        .map(|id| id.is_empty() || (is_numbered && !has_digit(id)))
        .collect();
    let stands_out = |row: usize| odd_ids.get(row) == Some(&true);
    let is_suspect: Vec<bool> = (0..rows).map(|row| is_labelled[row] || stands_out(row)).collect();
    let mut is_total: Vec<bool> = (0..rows).map(|row| is_labelled[row] && stands_out(row)).collect();
    let least_summed = |row: usize| match () {
        () if is_labelled[row] => 2,
        () if is_suspect[row] || row == 0 || row + 1 == rows => LEAST_SUMMED,
        () => usize::MAX,
    };
    let passes = if is_suspect.contains(&true) { 3 } else { 2 };
    for values in part.columns.iter().filter(|column| adds_up(column)).map(Column::values) {
        // A total stands below its rows or above them. Each that is found clears the sums of the others.
        for upwards in [false, true, false].into_iter().take(passes) {
            mark_sums(values, &is_suspect, least_summed, upwards, &mut is_total);
        }
    }
    let cells = |row: usize| part.columns.iter().map(move |column| column.cells.get(row));
    let is_heading = |row: usize| {
        stands_out(row)
            && cells(row).filter(|cell| !cell.is_empty()).count() == 1
            && !cells(row).any(has_digit)
    };
    let why = |row: usize| {
        is_total[row].then_some(OddRow::Total).or_else(|| is_heading(row).then_some(OddRow::Remark))
    };
    let skipped: Vec<Skipped> =
        (0..rows).filter_map(|row| Some(Skipped::new(lines[row], why(row)?, cells(row)))).collect();
    if !skipped.is_empty() && skipped.len() < rows {
        let kept: Vec<u32> = (0..rows as u32).filter(|&row| why(row as usize).is_none()).collect();
        part.keep_rows(&kept);
    }
    skipped
}

fn adds_up(column: &Column) -> bool {
    use Meaning::{Asset, Sold, Supplied};
    matches!(
        column.header.meaning,
        Some(Supplied | Sold | Asset(Quantity::Meters | Quantity::Length | Quantity::Capacity))
    )
}

/// Marks each row that is the sum of all the rows before it, or of those since the last total.
fn mark_sums(
    values: &[f64],
    is_suspect: &[bool],
    least_summed: impl Fn(usize) -> usize,
    upwards: bool,
    is_total: &mut [bool],
) {
    let largest =
        values.iter().zip(is_suspect).filter(|pair| !pair.1).fold(0.0, |largest, pair| pair.0.max(largest));
    let mut sums = [(0.0, 0); 2];
    for step in 0..values.len() {
        let row = if upwards { values.len() - 1 - step } else { step };
        let least = least_summed(row);
        let agrees =
            |&(sum, rows): &(f64, usize)| rows >= least && (sum / values[row] - 1.0).abs() <= ROUNDING;
        is_total[row] |= sums.iter().any(agrees);
        if is_total[row] || values[row] > 2.0 * largest {
            sums[1] = (0.0, 0);
        } else if !values[row].is_nan() {
            sums = sums.map(|(sum, rows)| (sum + values[row], rows + 1));
        }
    }
}

/// A merged cell is saved in its first row only.
pub fn fill_merged_cells(part: &mut Part) -> Vec<Note> {
    let has_periods = period::named_column(part).is_some();
    let id = identity::find(part).filter(|&index| has_periods && is_merged(&part.columns[index]));
    let is_filled = |column: &Column| column.cells.iter().map(|cell| !cell.is_empty()).collect::<Vec<_>>();
    let heads = id.map(|index| is_filled(&part.columns[index]));
    let labels = [part.candidates(Role::Unit), part.candidates(Role::Period)].concat();
    let mut notes = Vec::new();
    for (index, column) in part.columns.iter_mut().enumerate() {
        let heads = match &heads {
            _ if labels.contains(&index) && is_merged(column) => is_filled(column),
            // What an area has only in its first row is merged with its ID.
            Some(heads)
                if !column.is_empty()
                    && is_filled(column).iter().zip(heads).all(|(&filled, &head)| head || !filled) =>
            {
                heads.clone()
            }
            _ => continue,
        };
        let sources = heads.into_iter().zip(0..).scan(NONE, |source, (is_head, row)| {
            *source = if is_head { row } else { *source };
            Some(*source)
        });
        *column = column.gather(&sources.collect::<Vec<_>>());
        notes.push(Note::FilledDown { column: column.name.clone() });
    }
    notes
}

/// It starts with a value, is at least half empty, and does not repeat a value in the next row.
fn is_merged(column: &Column) -> bool {
    let filled: Vec<u32> = column.levels().of_row.iter().copied().filter(|&level| level != NONE).collect();
    !column.cells.get(0).is_empty()
        && 2 * filled.len() <= column.rows()
        && filled.windows(2).all(|pair| pair[0] != pair[1])
}
