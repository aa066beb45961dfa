//! Finds the value to predict: a loss rate in percent, unless the user names another column.

use super::column::Column;
use super::error::{TableError, TargetDoubt};
use super::notes::Note;
use super::vocabulary::{Meaning, Unit};
use crate::numeric::stats::quantile;
use serde::{Deserialize, Serialize};

/// Under a header that says percent, rates whose median is below this are still fractions.
const LEAST_MEDIAN_PERCENT: f64 = 0.25;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TargetChoice {
    #[default]
    Find,
    /// This column, which is a loss rate only if its header says so.
    Column(String),
    /// This column is the loss rate, whatever its header.
    Rate(String),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Target {
    pub name: String,
    /// NaN where missing.
    pub values: Vec<f64>,
    pub is_rate: bool,
    /// The energy that entered each area, where the file gives it with a unit.
    pub supplied_kwh: Option<Vec<f64>>,
    /// The index of its column, unless it was worked out from energies.
    pub(super) column: Option<usize>,
}

pub(super) fn find(
    columns: &[Column],
    choice: &TargetChoice,
    notes: &mut Vec<Note>,
) -> Result<Target, TableError> {
    let ask = |doubt| {
        let numeric = columns.iter().filter(|column| column.numbers.is_some() && is_measure(column));
        let numeric: Vec<String> = numeric.map(|column| column.name.clone()).collect();
        if numeric.is_empty() { TableError::NotATable } else { TableError::NeedsTarget { doubt, numeric } }
    };
    let energies = Energies::of(columns);
    let (index, is_rate) = match choice {
        TargetChoice::Column(name) | TargetChoice::Rate(name) => {
            let named =
                columns.iter().position(|column| column.name.to_lowercase() == name.trim().to_lowercase());
            let index = named.ok_or_else(|| ask(TargetDoubt::Unknown(name.clone())))?;
            (index, matches!(choice, TargetChoice::Rate(_)) || rate_rank(&columns[index]).is_some())
        }
        TargetChoice::Find => {
            let best = columns.iter().filter_map(rate_rank).min();
            if best != Some(RateRank::Plain)
                && let Some(target) = energies.rate(notes)?
            {
                return Ok(target);
            }
            let rates: Vec<usize> = (0..columns.len())
                .filter(|&index| best.is_some() && rate_rank(&columns[index]) == best)
                .collect();
            match rates[..] {
                [index] => (index, true),
                [] => return Err(ask(doubt_without_rate(columns))),
                _ => {
                    return Err(ask(TargetDoubt::SeveralRates(
                        rates.iter().map(|&index| columns[index].name.clone()).collect(),
                    )));
                }
            }
        }
    };
    let column = &columns[index];
    let mut values = column.checked_values(notes)?.to_vec();
    if is_rate && holds_fractions(column, &values) {
        values.iter_mut().for_each(|value| *value = tidy(100.0 * *value));
        notes.push(Note::Fractions { column: column.name.clone() });
    }
    let supplied_kwh = if is_rate { energies.supplied_kwh(notes)? } else { None };
    Ok(Target { name: column.name.clone(), values, is_rate, supplied_kwh, column: Some(index) })
}

fn is_measure(column: &Column) -> bool {
    let filled = column.numbers.iter().flat_map(|numbers| &numbers.values).any(|value| !value.is_nan());
    filled && !matches!(column.meaning, Some(Meaning::Id | Meaning::Serial | Meaning::Period))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RateRank {
    Plain,
    Qualified,
}

fn rate_rank(column: &Column) -> Option<RateRank> {
    match column.meaning? {
        Meaning::Rate => Some(RateRank::Plain),
        Meaning::Loss if column.is_percent() => Some(RateRank::Plain),
        Meaning::OtherRate => Some(RateRank::Qualified),
        Meaning::OtherLoss if column.is_percent() => Some(RateRank::Qualified),
        _ => None,
    }
}

fn doubt_without_rate(columns: &[Column]) -> TargetDoubt {
    let unitless =
        columns.iter().find(|column| column.meaning == Some(Meaning::Loss) && column.unit.is_none());
    unitless.map_or(TargetDoubt::NoRate, |column| TargetDoubt::RateOrEnergy(column.name.clone()))
}

fn holds_fractions(column: &Column, values: &[f64]) -> bool {
    let size = |share| quantile(values.iter().copied().filter(|&value| value > 0.0), share);
    let signs = column.numbers.as_ref().is_some_and(|numbers| numbers.has_percent_signs);
    !signs && size(0.9) <= 1.0 && (!column.is_percent() || size(0.5) < LEAST_MEDIAN_PERCENT)
}

/// Drops the rounding error of a conversion, so that 0.034 gives exactly what 3.4 does.
fn tidy(percent: f64) -> f64 {
    (percent * 1e10).round() / 1e10
}

struct Energies<'a> {
    supplied: Option<&'a Column>,
    generated: Option<&'a Column>,
    sold: Option<&'a Column>,
    lost: Option<&'a Column>,
}

impl<'a> Energies<'a> {
    fn of(columns: &'a [Column]) -> Self {
        let only = |meaning| {
            let mut found = columns.iter().filter(|column| {
                column.meaning == Some(meaning) && column.numbers.is_some() && !column.is_percent()
            });
            found.next().filter(|_| found.next().is_none())
        };
        Self {
            supplied: only(Meaning::Supplied),
            generated: only(Meaning::Generated),
            sold: only(Meaning::Sold),
            lost: only(Meaning::Loss).filter(|column| column.unit.is_some()),
        }
    }

    /// A column with no unit is taken to share one with the others.
    fn in_kwh(&self, column: &Column, notes: &mut Vec<Note>) -> Result<Vec<f64>, TableError> {
        let factor =
            [Some(column), self.supplied, self.sold, self.lost].into_iter().flatten().find_map(kwh_factor);
        Ok(column.checked_values(notes)?.iter().map(|value| value * factor.unwrap_or(1.0)).collect())
    }

    fn entering(&self, supplied: &Column, notes: &mut Vec<Note>) -> Result<Vec<f64>, TableError> {
        let mut entering = self.in_kwh(supplied, notes)?;
        if let Some(generated) = self.generated {
            // Areas with no rooftop generation usually have an empty cell here.
            let exports = entering
                .iter_mut()
                .zip(self.in_kwh(generated, notes)?)
                .filter(|(_, export)| !export.is_nan());
            exports.for_each(|(total, export)| *total += export);
        }
        Ok(entering)
    }

    fn supplied_kwh(&self, notes: &mut Vec<Note>) -> Result<Option<Vec<f64>>, TableError> {
        self.supplied
            .filter(|column| kwh_factor(column).is_some())
            .map(|column| self.entering(column, notes))
            .transpose()
    }

    fn rate(&self, notes: &mut Vec<Note>) -> Result<Option<Target>, TableError> {
        let (Some(supplied), Some(other)) = (self.supplied, self.sold.or(self.lost)) else { return Ok(None) };
        let rate = |(entering, other): (f64, f64)| {
            let lost = if self.sold.is_some() { entering - other } else { other };
            if entering > 0.0 { tidy(100.0 * lost / entering) } else { f64::NAN }
        };
        let values =
            self.entering(supplied, notes)?.into_iter().zip(self.in_kwh(other, notes)?).map(rate).collect();
        let used = [Some(supplied), self.generated, Some(other)].into_iter().flatten();
        notes.push(Note::RateFromEnergy { columns: used.map(|column| column.name.clone()).collect() });
        let supplied_kwh = self.supplied_kwh(notes)?;
        Ok(Some(Target { name: "Loss rate (%)".into(), values, is_rate: true, supplied_kwh, column: None }))
    }
}

fn kwh_factor(column: &Column) -> Option<f64> {
    if let Some(Unit::Energy(factor)) = column.unit { Some(factor) } else { None }
}
