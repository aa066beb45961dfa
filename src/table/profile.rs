//! Each column as the page shows it, for the user to check.

use super::choices::Role;
use super::column::{Column, glance};
use super::identity::holds_dates;
use super::notes::Unused;
use super::texts::NONE;
use crate::numeric::stats::{extremes, quantile};
use serde::{Deserialize, Serialize};

const BARS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Number,
    Text,
    Date,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnProfile {
    pub name: String,
    /// `None` before the table is understood.
    pub role: Option<Result<Role, Unused>>,
    pub kind: Kind,
    pub unit: Option<String>,
    pub missing: usize,
    /// For numbers, a histogram without the outer 1 % at each end. For text, the commonest values.
    pub bars: Vec<u32>,
    /// Of numbers, the least and the greatest.
    pub extremes: Option<(f64, f64)>,
    /// Of text, how many values it has.
    pub different: usize,
    pub examples: Vec<String>,
}

pub fn of(column: &Column, role: Option<Result<Role, Unused>>) -> ColumnProfile {
    let is_label =
        matches!(role, Some(Ok(Role::Id | Role::Name | Role::Period | Role::Unit | Role::Category)));
    let kind = match () {
        () if role == Some(Ok(Role::Period)) || holds_dates(column) => Kind::Date,
        () if is_label || column.numbers.is_none() || (role.is_none() && column.is_code()) => Kind::Text,
        () => Kind::Number,
    };
    let (name, unit) = (column.name.clone(), column.header.unit.map(|unit| unit.symbol.into()));
    let mut profile = ColumnProfile {
        name,
        role,
        kind,
        unit,
        missing: 0,
        bars: Vec::new(),
        extremes: None,
        different: 0,
        examples: column.examples().cells,
    };
    if kind == Kind::Number {
        let (values, is_filled) = (column.values(), |value: &f64| !value.is_nan());
        let sample = glance(values.len()).map(|row| values[row]).filter(is_filled);
        let [low, high] = [0.01, 0.99].map(|share| quantile(sample.clone(), share));
        profile.bars = vec![0; BARS];
        sample.for_each(|value| {
            profile.bars[(((value - low) / (high - low) * BARS as f64) as usize).min(BARS - 1)] += 1
        });
        profile.missing = values.len() - values.iter().copied().filter(is_filled).count();
        profile.extremes =
            Some(extremes(values.iter().copied().filter(is_filled))).filter(|(low, high)| low <= high);
    } else {
        let levels = column.levels();
        let mut counts = vec![0; levels.count()];
        levels.of_row.iter().filter(|&&level| level != NONE).for_each(|&level| counts[level as usize] += 1);
        (profile.missing, profile.different) =
            (column.rows() - counts.iter().sum::<u32>() as usize, counts.len());
        counts.sort_unstable_by(|a, b| b.cmp(a));
        counts.truncate(BARS);
        profile.bars = counts;
    }
    profile
}
