//! The table of all rows: its columns, and their order under a sort, a filter and a search.

use super::words::{energy_unit, row_name, verdict_name};
use crate::numeric::shared::Shared;
use crate::report::format::{ABSENT, decimals_for, fixed};
use crate::run::Task;
use crate::study::areas::classify::class_name;
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Column {
    Id,
    Period,
    Unit,
    Verdict,
    Measured,
    Expected,
    Low,
    High,
    Excess,
    Class,
}

impl Column {
    /// The columns that this result has values for.
    pub fn of(result: &AreaResult) -> Vec<Self> {
        let mut columns = vec![Self::Id];
        columns.extend(result.rows.periods.as_ref().map(|_| Self::Period));
        columns.extend(result.rows.units.as_ref().map(|_| Self::Unit));
        columns.extend(result.assessment.as_ref().map(|_| Self::Verdict));
        columns.extend([Self::Measured, Self::Expected, Self::Low, Self::High]);
        columns.extend(result.supplied.as_ref().map(|_| Self::Excess));
        columns.push(Self::Class);
        columns
    }

    pub fn title(self, result: &AreaResult) -> String {
        let with_unit =
            |name: &str| format!("{name}{}", if result.assessment.is_some() { " (%)" } else { "" });
        match self {
            Self::Id => result.rows.id_column.clone().unwrap_or_else(|| tr!("Row").into()),
            Self::Period => tr!("Period").into(),
            Self::Unit => tr!("Unit").into(),
            Self::Verdict => tr!("Verdict").into(),
            Self::Measured => with_unit(tr!("Measured")),
            Self::Expected => with_unit(tr!("Expected")),
            Self::Low => with_unit(tr!("Low")),
            Self::High => with_unit(tr!("High")),
            Self::Excess => trf!("Excess ({})", energy_unit(result)),
            Self::Class => tr!("Class").into(),
        }
    }

    pub fn is_numeric(self) -> bool {
        !matches!(self, Self::Id | Self::Period | Self::Unit | Self::Verdict | Self::Class)
    }

    /// NaN where the row has none, and in a column of text.
    pub fn number(self, result: &AreaResult, row: usize) -> f64 {
        match self {
            Self::Measured => result.measured[row],
            Self::Expected => result.forecasts[row].expected,
            Self::Low => result.prediction(row).low,
            Self::High => result.prediction(row).high,
            Self::Excess => result.excess_energy(row).unwrap_or(f64::NAN),
            _ => f64::NAN,
        }
    }

    /// Empty where the row has none, and in a column of numbers.
    pub fn text(self, result: &AreaResult, row: usize) -> String {
        match self {
            Self::Id => Some(row_name(result, row)),
            Self::Period => result.rows.period(row).map(Into::into),
            Self::Unit => result.rows.unit(row).map(Into::into),
            Self::Verdict => result.verdict(row).map(|verdict| verdict_name(verdict).into()),
            Self::Class => result.classes.of(row).map(|class| class_name(class).into()),
            _ => None,
        }
        .unwrap_or_default()
    }

    pub fn decimals(self, result: &AreaResult) -> usize {
        if self == Self::Excess { 0 } else { decimals_for(result.accuracy.baseline_mse.sqrt(), 3).max(2) }
    }

    pub fn display(self, result: &AreaResult, row: usize) -> String {
        if self.is_numeric() {
            return fixed(self.number(result, row), self.decimals(result));
        }
        Some(self.text(result, row)).filter(|text| !text.is_empty()).unwrap_or_else(|| ABSENT.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sort {
    pub column: Column,
    pub descending: bool,
}

impl Sort {
    /// The order of [`AreaResult::by_urgency`].
    pub const URGENCY: Self = Self { column: Column::Verdict, descending: false };
}

impl Task for Sort {
    const NAME: &'static str = "sort";
    type Input = AreaResult;
    type Output = Shared<u32>;

    /// Rows with no value come last either way.
    fn run(self, result: &AreaResult) -> Shared<u32> {
        let mut unit_names: Vec<&str> =
            result.rows.units.iter().flat_map(|units| units.labels.iter()).collect();
        unit_names.sort_unstable();
        let value = |row: usize| match self.column {
            Column::Period => result.rows.periods.as_ref().map_or(0.0, |periods| periods.of_row[row].into()),
            Column::Unit => result
                .rows
                .unit(row)
                .map_or(f64::NAN, |name| unit_names.partition_point(|other| *other < name) as f64),
            Column::Class => result.classes.of(row).map_or(f64::NAN, f64::from),
            column => column.number(result, row),
        };
        let mut rows = match self.column {
            Column::Id => by_id(result),
            Column::Verdict => result.by_urgency.to_vec(),
            _ => {
                return by_value(
                    (0..result.measured.len())
                        .map(|row| if self.descending { -value(row) } else { value(row) }),
                );
            }
        };
        if self.descending {
            rows.reverse();
        }
        rows.into()
    }
}

fn by_id(result: &AreaResult) -> Vec<u32> {
    let mut ids: Vec<(&str, u32)> = result.rows.ids.iter().zip(0..).collect();
    // Whole numbers sort by value if the shorter comes first.
    let numbered = ids.iter().all(|(id, _)| id.bytes().all(|byte| byte.is_ascii_digit()));
    ids.sort_by_key(|&(id, _)| (if numbered { id.len() } else { 0 }, id));
    ids.into_iter().map(|(_, row)| row).collect()
}

fn by_value(values: impl Iterator<Item = f64>) -> Shared<u32> {
    let mut keyed: Vec<(f64, u32)> =
        values.map(|value| if value.is_nan() { f64::INFINITY } else { value }).zip(0..).collect();
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    keyed.into_iter().map(|(_, row)| row).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub verdict: Option<Verdict>,
    /// The whole name of one.
    pub unit: Option<String>,
    /// Part of an ID, a name or a unit, in any letter case.
    pub search: String,
}

/// Gives the places in `among` of the rows that pass the filter.
#[derive(Serialize, Deserialize)]
pub struct Find {
    pub among: Shared<u32>,
    pub filter: Filter,
}

impl Task for Find {
    const NAME: &'static str = "find";
    type Input = AreaResult;
    type Output = Shared<u32>;

    fn run(self, result: &AreaResult) -> Shared<u32> {
        let (Filter { verdict, unit, search }, rows) = (self.filter, &result.rows);
        let search = search.trim().to_lowercase();
        let has_it = |text: &str| match text.is_ascii() {
            true => {
                text.as_bytes().windows(search.len()).any(|part| part.eq_ignore_ascii_case(search.as_bytes()))
            }
            false => text.to_lowercase().contains(&search),
        };
        let texts = |row: usize| {
            [Some(rows.ids.get(row)), rows.names.as_ref().map(|names| names.get(row)), rows.unit(row)]
        };
        let passes = |row: usize| {
            (verdict.is_none() || verdict == result.verdict(row))
                && (unit.is_none() || unit.as_deref() == rows.unit(row))
                && (search.is_empty() || texts(row).into_iter().flatten().any(has_it))
        };
        self.among.iter().zip(0..).filter(|&(&row, _)| passes(row as usize)).map(|(_, place)| place).collect()
    }
}
