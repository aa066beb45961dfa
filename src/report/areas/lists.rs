//! The lists to act on, as tables that the page, the printed report and the workbook share.

use super::words::{energy_unit, row_name};
use crate::report::format::{ABSENT, fixed};
use crate::study::areas::lists::{Entry, Lists, Reason};
use crate::study::areas::result::AreaResult;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum List {
    #[default]
    Visit,
    Desk,
    Reinforce,
    Watch,
    Visited,
}

impl List {
    /// The three that every study has, and the others where they hold an area.
    pub fn of(lists: &Lists) -> Vec<Self> {
        let others = [Self::Watch, Self::Visited].into_iter().filter(|list| !list.entries(lists).is_empty());
        [Self::Visit, Self::Desk, Self::Reinforce].into_iter().chain(others).collect()
    }

    pub fn entries(self, lists: &Lists) -> &[Entry] {
        match self {
            Self::Visit => &lists.visit,
            Self::Desk => &lists.desk,
            Self::Reinforce => &lists.reinforce,
            Self::Watch => &lists.watch,
            Self::Visited => &lists.visited,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Visit => tr!("Visit"),
            Self::Desk => tr!("Fix at the desk"),
            Self::Reinforce => tr!("Reinforce"),
            Self::Watch => tr!("Watch"),
            Self::Visited => tr!("Visited"),
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Visit => tr!("Losses that the area’s features do not explain, the largest first."),
            Self::Desk => {
                tr!(
                    "Rates that cannot be right, or are too low. Check the readings, and which meters belong to the area."
                )
            }
            Self::Reinforce => {
                tr!(
                    "Heavy losses that the network explains, by the loss above the qualified band. Theft is an unlikely cause."
                )
            }
            Self::Watch => {
                tr!(
                    "Above the range in the last period only, or steadily but slightly. Another period may settle it."
                )
            }
            Self::Visited => tr!("A crew has reported on these, and their loss has not risen since."),
        }
    }
}

pub fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::AboveRange => tr!("Above its range"),
        Reason::LastingRise => tr!("Lasting rise"),
        Reason::SteadyExcess => tr!("High throughout"),
        Reason::LastingTooLarge => tr!("Too large for months"),
        Reason::RoseAfterVisit => tr!("High again after a visit"),
        Reason::TooLarge => tr!("Rate too large"),
        Reason::NotPositive => tr!("Rate zero or negative"),
        Reason::Missing => tr!("Rate missing"),
        Reason::TooLow => tr!("Rate too low"),
        Reason::EarlyReading => tr!("Meters read early or late"),
        Reason::HeavyLoss => tr!("Heavy loss"),
        Reason::Undecided => tr!("Not yet clear"),
        Reason::Cleared => tr!("Cleared"),
        Reason::Confirmed => tr!("Cause found"),
    }
}

pub enum Value {
    Text(String),
    /// With its decimals. NaN is an empty cell.
    Number(f64, usize),
}

impl Value {
    pub fn display(&self) -> String {
        match self {
            Self::Text(text) if text.is_empty() => ABSENT.into(),
            Self::Text(text) => text.clone(),
            Self::Number(number, decimals) => fixed(*number, *decimals),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Id,
    Name,
    Unit,
    Reason,
    Since,
    Periods,
    Through,
    Measured,
    Expected,
    Points,
    Energy,
    Money,
    Finding,
}

impl Column {
    pub fn of(result: &AreaResult, list: List) -> Vec<Self> {
        let (has_months, has_energy) = (
            result.period_count() > 1,
            result.supplied.is_some() && !matches!(list, List::Desk | List::Visited),
        );
        let columns = [
            (Self::Id, true),
            (Self::Name, result.rows.names.is_some()),
            (Self::Unit, result.rows.units.is_some()),
            (Self::Reason, list == List::Desk || (list == List::Visit && has_months)),
            (Self::Since, has_months && list != List::Visited),
            (Self::Periods, has_months && list != List::Visited),
            (Self::Measured, true),
            (Self::Expected, true),
            (Self::Points, list != List::Desk),
            (Self::Energy, has_energy),
            (Self::Money, has_energy && result.settings.judging.price > 0.0),
            (Self::Finding, list == List::Visited),
        ];
        columns.into_iter().filter_map(|(column, is_shown)| is_shown.then_some(column)).collect()
    }

    pub fn title(self, result: &AreaResult, list: List) -> String {
        let excess = if list == List::Reinforce { tr!("Above the band") } else { tr!("Excess") };
        match self {
            Self::Id => result.rows.id_column.clone().unwrap_or_else(|| tr!("Row").into()),
            Self::Name => tr!("Name").into(),
            Self::Unit => tr!("Unit").into(),
            Self::Reason => tr!("Reason").into(),
            Self::Since => tr!("Since").into(),
            Self::Periods => tr!("Periods").into(),
            Self::Through => tr!("Last period").into(),
            Self::Measured => tr!("Measured (%)").into(),
            Self::Expected => tr!("Expected (%)").into(),
            // Findings that come back are compared by this column, under its English name.
            Self::Points => trf!("{excess} (points)"),
            Self::Energy => format!("{excess} ({})", energy_unit(result)),
            Self::Money => tr!("Money").into(),
            Self::Finding => tr!("Finding").into(),
        }
    }

    pub fn is_text(self) -> bool {
        matches!(
            self,
            Self::Id | Self::Name | Self::Unit | Self::Reason | Self::Since | Self::Through | Self::Finding
        )
    }

    pub fn value(self, result: &AreaResult, list: List, entry: &Entry) -> Value {
        let (rows, text) = (&result.rows, |text: Option<&str>| Value::Text(text.unwrap_or_default().into()));
        // An area that was visited keeps what was known then, so that the next export says the same.
        let finding = result
            .assessment
            .as_ref()
            .and_then(|found| found.lists.finding(entry))
            .filter(|_| list == List::Visited);
        match self {
            Self::Id => Value::Text(row_name(result, entry.last)),
            Self::Name => text(rows.names.as_ref().map(|names| names.get(entry.last))),
            Self::Unit => text(rows.unit(entry.last)),
            Self::Reason => text(Some(reason_name(entry.reason()))),
            Self::Since => text(rows.period(entry.first)),
            Self::Periods => Value::Number(entry.rows as f64, 0),
            Self::Through => {
                text(finding.and_then(|finding| finding.through.as_deref()).or(rows.period(entry.last)))
            }
            Self::Measured => Value::Number(entry.measured, 2),
            Self::Expected => Value::Number(entry.expected, 2),
            Self::Points => {
                Value::Number(finding.and_then(|finding| finding.excess).unwrap_or(entry.excess_points), 2)
            }
            Self::Energy => Value::Number(
                entry.excess_energy().unwrap_or(f64::NAN),
                if result.is_in_kwh() { 0 } else { 2 },
            ),
            Self::Money => {
                Value::Number(entry.excess_energy().unwrap_or(f64::NAN) * result.settings.judging.price, 2)
            }
            Self::Finding => text(finding.map(|finding| finding.text.as_str())),
        }
    }
}
