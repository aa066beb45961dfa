//! The table of all rows: its columns, and their order under a sort, a filter and a search.

use super::words::{energy_unit, row_name, verdict_name};
use crate::report::format::{ABSENT, decimals_for, fixed};
use crate::study::areas::classify::class_name;
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            Self::Class => result.classes.of_row[row].map(|class| class_name(class).into()),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sort {
    pub column: Column,
    pub descending: bool,
}

/// Rows with no value come last either way. By verdict, the greatest excess leads.
pub fn sorted(result: &AreaResult, Sort { column, descending }: Sort) -> Vec<u32> {
    let mut rows: Vec<u32> = (0..result.measured.len() as u32).collect();
    if column == Column::Id {
        let texts = &result.rows.ids;
        // Whole numbers sort by value if the shorter comes first.
        let numbered = texts.iter().all(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        rows.sort_by_key(|&row| {
            (if numbered { texts.get(row as usize).len() } else { 0 }, texts.get(row as usize))
        });
        if descending {
            rows.reverse();
        }
        return rows;
    }
    let mut unit_names: Vec<&str> = result.rows.units.iter().flat_map(|units| units.labels.iter()).collect();
    unit_names.sort_unstable();
    let key = |row: usize| match column {
        Column::Verdict => urgency(result, row),
        Column::Period => {
            (result.rows.periods.as_ref().map_or(0.0, |periods| periods.of_row[row].into()), 0.0, 0.0)
        }
        Column::Unit => (
            result
                .rows
                .unit(row)
                .map_or(f64::NAN, |name| unit_names.partition_point(|other| *other < name) as f64),
            0.0,
            0.0,
        ),
        Column::Class => (result.classes.of_row[row].map_or(f64::NAN, f64::from), 0.0, 0.0),
        _ => (column.number(result, row), 0.0, 0.0),
    };
    let sign = if descending { -1.0 } else { 1.0 };
    let mut keyed: Vec<_> = rows.iter().map(|&row| (key(row as usize), row)).collect();
    keyed.sort_by(|(a, _), (b, _)| {
        let by = |a: f64, b: f64| {
            a.is_nan()
                .cmp(&b.is_nan())
                .then((sign * a).partial_cmp(&(sign * b)).unwrap_or(std::cmp::Ordering::Equal))
        };
        by(a.0, b.0).then_with(|| by(a.1, b.1)).then_with(|| by(a.2, b.2))
    });
    keyed.into_iter().map(|(_, row)| row).collect()
}

/// The verdict, and then for flagged rows the excess in energy and in points, greatest first.
fn urgency(result: &AreaResult, row: usize) -> (f64, f64, f64) {
    match result.verdict(row) {
        Some(Verdict::AboveExpected) => (
            0.0,
            -result.excess_energy(row).unwrap_or(0.0),
            result.forecasts[row].expected - result.measured[row],
        ),
        other => (other.map_or(0.0, |verdict| f64::from(verdict as u8)), 0.0, 0.0),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub verdict: Option<Verdict>,
    /// Part of an ID, a name or a unit, in any letter case.
    pub search: String,
}

pub fn filtered(result: &AreaResult, order: &[u32], filter: &Filter) -> Vec<u32> {
    let search = filter.search.trim().to_lowercase();
    let texts = |row: usize| {
        [
            Some(result.rows.ids.get(row)),
            result.rows.names.as_ref().map(|names| names.get(row)),
            result.rows.unit(row),
        ]
    };
    let found =
        |row: usize| texts(row).into_iter().flatten().any(|text| text.to_lowercase().contains(&search));
    let kept = |&row: &u32| {
        (filter.verdict.is_none() || filter.verdict == result.verdict(row as usize))
            && (search.is_empty() || found(row as usize))
    };
    order.iter().copied().filter(kept).collect()
}
