//! Finds columns that give the loss away, by their name or by their values.

use super::choices::Role;
use super::column::{Column, glance};
use super::header::Meaning;
use super::part::Part;
use super::texts::NONE;
use crate::numeric::stats::{mean_and_sd, spearman};

/// No honest feature follows a measured loss rate this closely.
const CORRELATION: f64 = 0.995;
/// Taking an unrelated percentage from the rate leaves more than this share of its spread.
const SPREAD_LEFT: f64 = 0.9;
/// Fewer rows could follow the rate by chance.
const LEAST_ROWS: usize = 10;
const CORRELATED_ROWS: usize = 500;
/// A grade, such as high, medium or low, has at most this many values.
const MOST_GRADES: usize = 8;
/// A threshold cuts between neighbouring rates. Two kinds of area lie this many usual gaps apart, or overlap.
const WIDE_GAP: f64 = 10.0;
const NEIGHBOURS: usize = 5;

pub fn gives_away(column: &Column, part: &Part, rates: &[f64]) -> bool {
    use Meaning::{Finding, Loss, Lost, Outcome, Rate, Sold, Supplied};
    let header = &column.header;
    // "Last month (%)" beside a loss rate is a loss rate too.
    let by_name =
        matches!(header.meaning, Some(Rate | Loss | Lost | Sold | Meaning::Unmetered | Outcome | Finding))
            || (header.qualified && header.meaning.is_none() && column.is_percent());
    let is_energy = |other: &&Column| {
        other.numbers.is_some()
            && (other.header.meaning == Some(Supplied)
                || other.header.unit.is_some_and(|unit| unit.is_energy()))
    };
    let is_supply =
        |column: &Column| column.header.meaning == Some(Supplied) || column.chosen == Some(Role::Supplied);
    let mut divisors = part
        .columns
        .iter()
        .filter(|other| is_energy(other) || is_supply(other))
        .filter(|_| !is_supply(column) && header.meaning.is_none());
    by_name
        || follows(column, None, rates)
        || divisors.any(|divisor| follows(column, Some(divisor), rates))
        || is_grade(column, rates)
        || (header.meaning.is_none() && column.is_percent() && is_share_of(column, rates))
}

/// A percentage that is a part of the rate, such as its non-technical part: the rate varies less without it.
fn is_share_of(column: &Column, rates: &[f64]) -> bool {
    let pairs = glance(rates.len()).filter_map(|row| Some((*column.values().get(row)?, rates[row])));
    let pairs = pairs.filter(|(value, rate)| !value.is_nan() && (0.0..100.0).contains(rate));
    let spread = |of: fn((f64, f64)) -> f64| mean_and_sd(pairs.clone().map(of)).1;
    pairs.clone().count() >= 3 * LEAST_ROWS
        && spread(|(value, rate)| rate - value) < SPREAD_LEFT * spread(|(_, rate)| rate)
}

fn follows(column: &Column, divisor: Option<&Column>, rates: &[f64]) -> bool {
    let value = |row: usize| {
        Some(column.values().get(row)? / divisor.map_or(Some(&1.0), |divisor| divisor.values().get(row))?)
    };
    let pairs = glance(rates.len())
        .filter_map(|row| Some((value(row)?, rates[row])))
        .filter(|(value, rate)| (value + rate).is_finite());
    let pairs: Vec<_> = pairs.take(CORRELATED_ROWS).collect();
    pairs.len() >= LEAST_ROWS
        && spearman(pairs.into_iter()).is_some_and(|correlation| correlation.abs() > CORRELATION)
}

/// Whether its few values cut the rates into bands, as a "pass" or "fail" does.
fn is_grade(column: &Column, rates: &[f64]) -> bool {
    let mut rows: Vec<u32> =
        glance(rates.len()).filter(|&row| !rates[row].is_nan()).map(|row| row as u32).collect();
    rows.sort_by(|&a, &b| rates[a as usize].total_cmp(&rates[b as usize]));
    let levels = column.cells.gather(&rows).levels();
    let (grades, rate) = (levels.count() + usize::from(levels.of_row.contains(&NONE)), |place: usize| {
        rates[rows[place] as usize]
    });
    // Equal rates may fall on either side of a threshold that was applied before rounding.
    let cuts: Vec<usize> =
        (1..rows.len()).filter(|&place| levels.of_row[place] != levels.of_row[place - 1]).collect();
    let bands = cuts.chunk_by(|&a, &b| rate(a) == rate(b - 1)).count() + 1;
    let is_tight = |&place: &usize| {
        let (low, high) = (place.saturating_sub(NEIGHBOURS + 1), (place + NEIGHBOURS).min(rows.len() - 1));
        let gap = rate(place) - rate(place - 1);
        place > 2
            && place + 2 < rows.len()
            && gap <= WIDE_GAP * ((rate(high) - rate(low) - gap) / (high - low - 1) as f64).max(0.01)
    };
    let is_varied = rows.chunk_by(|&a, &b| rates[a as usize] == rates[b as usize]).count() >= 3 * LEAST_ROWS;
    (2..=MOST_GRADES).contains(&grades) && bands <= grades + 1 && is_varied && cuts.iter().any(is_tight)
}
