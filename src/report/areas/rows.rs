//! The table of all rows: its columns, and their order under a sort, a filter and a search.

use super::words::{row_name, verdict_name};
use crate::report::format::{ABSENT, decimals_for, fixed};
use crate::study::areas::classify::class_name;
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Id,
    Period,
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
        columns.extend(result.periods.as_ref().map(|_| Self::Period));
        columns.extend(result.assessment.as_ref().map(|_| Self::Verdict));
        columns.extend([Self::Measured, Self::Expected, Self::Low, Self::High]);
        columns.extend(
            result.assessment.as_ref().and_then(|found| found.excess_kwh.as_ref()).map(|_| Self::Excess),
        );
        columns.push(Self::Class);
        columns
    }

    pub fn title(self, result: &AreaResult) -> String {
        let with_unit =
            |name: &str| format!("{name}{}", if result.assessment.is_some() { " (%)" } else { "" });
        match self {
            Self::Id => result.id_column.clone().unwrap_or_else(|| "Row".into()),
            Self::Period => "Period".into(),
            Self::Verdict => "Verdict".into(),
            Self::Measured => with_unit("Measured"),
            Self::Expected => with_unit("Expected"),
            Self::Low => with_unit("Low"),
            Self::High => with_unit("High"),
            Self::Excess => "Excess (kWh)".into(),
            Self::Class => "Class".into(),
        }
    }

    pub fn is_numeric(self) -> bool {
        !matches!(self, Self::Id | Self::Period | Self::Verdict | Self::Class)
    }

    /// NaN where the row has none, and in a column of text.
    pub fn number(self, result: &AreaResult, row: usize) -> f64 {
        match self {
            Self::Measured => result.measured[row],
            Self::Expected => result.predictions[row].expected,
            Self::Low => result.predictions[row].low,
            Self::High => result.predictions[row].high,
            Self::Excess => result.excess_kwh(row).unwrap_or(f64::NAN),
            _ => f64::NAN,
        }
    }

    /// Empty where the row has none, and in a column of numbers.
    pub fn text(self, result: &AreaResult, row: usize) -> String {
        match self {
            Self::Id => Some(row_name(result, row)),
            Self::Period => result.periods.as_ref().map(|periods| periods.get(row).into()),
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

/// Rows with no value come last either way. By verdict, the crew list's order leads.
pub fn sorted(result: &AreaResult, Sort { column, descending }: Sort) -> Vec<u32> {
    let texts = match column {
        Column::Id => Some(&result.ids),
        Column::Period => result.periods.as_ref(),
        _ => None,
    };
    let mut rows: Vec<u32> = (0..result.measured.len() as u32).collect();
    if let Some(texts) = texts {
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
    let key = |row: usize| match column {
        Column::Verdict => urgency(result, row),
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
            -result.excess_kwh(row).unwrap_or(0.0),
            result.predictions[row].expected - result.measured[row],
        ),
        other => (other.map_or(0.0, |verdict| f64::from(verdict as u8)), 0.0, 0.0),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub verdict: Option<Verdict>,
    /// Part of an ID, in any letter case.
    pub search: String,
    /// Whether the search must be the whole ID.
    pub exact: bool,
}

pub fn filtered(result: &AreaResult, order: &[u32], filter: &Filter) -> Vec<u32> {
    let search = filter.search.trim().to_lowercase();
    let found = |row: usize| {
        let name = row_name(result, row).to_lowercase();
        if filter.exact { name == search } else { name.contains(&search) }
    };
    let kept = |&row: &u32| {
        (filter.verdict.is_none() || filter.verdict == result.verdict(row as usize))
            && (search.is_empty() || found(row as usize))
    };
    order.iter().copied().filter(kept).collect()
}
