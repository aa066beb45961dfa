//! Turns a column into a feature, or says why it is none.

use super::choices::{Choices, Role};
use super::column::{Column, glance};
use super::error::TableError;
use super::header::{Meaning, Quantity};
use super::identity::holds_dates;
use super::notes::{Note, Unused};
use super::period;
use super::texts::{NONE, Texts};
use super::vocabulary;
use crate::numeric::stats::median;
use serde::{Deserialize, Serialize};

/// Text with more different values than this is not a category.
const MOST_LEVELS: usize = 250;
/// Nor is text whose values appear, on average, in fewer rows than this.
const ROWS_PER_LEVEL: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FeatureInfo {
    pub name: String,
    /// Equal for names that differ only in spelling or in their unit.
    pub key: String,
    pub quantity: Option<Quantity>,
    /// Its symbol, and its size in the first unit of its kind.
    pub unit: Option<(String, f64)>,
    /// For a category, the text of each level.
    pub levels: Option<Texts>,
}

pub struct FeatureColumn {
    pub info: FeatureInfo,
    /// NaN where missing. For a category, the number of its level.
    pub values: Vec<f32>,
}

impl FeatureColumn {
    /// One that does not is of use only to a model that was trained on another table.
    pub fn varies(&self) -> bool {
        let mut filled = self.values.iter().filter(|value| !value.is_nan());
        filled.next().is_some_and(|first| filled.any(|value| value != first))
    }
}

pub(super) fn of(
    column: &Column,
    is_supply: bool,
    choices: &Choices,
    notes: &mut Vec<Note>,
) -> Result<Result<FeatureColumn, Unused>, TableError> {
    let header = &column.header;
    let mut info = FeatureInfo {
        name: column.name.clone(),
        key: header.key.clone(),
        quantity: None,
        unit: header.unit.map(|unit| (unit.symbol.into(), unit.size)),
        levels: None,
    };
    let is_category = match column.chosen {
        Some(Role::Category | Role::Unit) => true,
        Some(_) => false,
        None if header.meaning == Some(Meaning::Serial)
            || (header.meaning.is_none() && header.unit.is_none() && column.counts_rows()) =>
        {
            return Ok(Err(Unused::Identifier));
        }
        None => {
            column.numbers.is_none()
                || (column.is_code() && !matches!(header.meaning, Some(Meaning::Asset(_))))
        }
    };
    let levels = || column.levels().of_row.iter().map(|&level| level as usize);
    let values: Vec<f32> = if column.chosen != Some(Role::Category) && holds_dates(column) {
        // As an age, a date is the same to within a year in either order of day and month.
        let choices =
            Choices { dates: choices.dates.or(Some(super::date::DayOrder::DayFirst)), ..Choices::default() };
        let dates = period::dates(column, &choices)?.unwrap_or_default();
        let in_years = |level: usize| {
            dates.get(level).copied().flatten().map(|date| date.in_years().unwrap_or(date.month.into()))
        };
        levels().map(|level| in_years(level).unwrap_or(f64::NAN) as f32).collect()
    } else if is_category {
        let count = column.levels().count();
        if column.chosen.is_none() && (count > MOST_LEVELS || count * ROWS_PER_LEVEL > column.rows()) {
            return Ok(Err(if column.is_code() { Unused::Identifier } else { Unused::FreeText }));
        }
        info.levels = Some(column.labels().collect());
        levels().map(|level| if level == NONE as usize { f32::NAN } else { level as f32 }).collect()
    } else {
        info.quantity = if let Some(Meaning::Asset(quantity)) = header.meaning {
            Some(quantity)
        } else {
            is_supply.then_some(Quantity::Supply)
        };
        let values = without_false_zeros(column, info.quantity, notes)?;
        // A higher gauge is a thinner wire, and no main line is under 10 mm².
        let is_gauge = || {
            vocabulary::is("gauge", &header.key)
                || median(
                    glance(values.len()).map(|row| values[row].into()).filter(|value: &f64| !value.is_nan()),
                ) < 10.0
        };
        info.quantity = info.quantity.filter(|&quantity| quantity != Quantity::Section || !is_gauge());
        values
    };
    Ok(Ok(FeatureColumn { info, values }))
}

/// Asset registers hold a zero where nobody entered a value.
fn without_false_zeros(
    column: &Column,
    quantity: Option<Quantity>,
    notes: &mut Vec<Note>,
) -> Result<Vec<f32>, TableError> {
    let mut values: Vec<f32> = column.checked_values(notes)?.iter().map(|&value| value as f32).collect();
    if quantity.is_some_and(|quantity| quantity != Quantity::Supply) {
        let count = values.iter_mut().filter(|value| **value == 0.0).map(|zero| *zero = f32::NAN).count();
        notes.extend((count > 0).then(|| Note::Zeros { column: column.name.clone(), count }));
    }
    Ok(values)
}
