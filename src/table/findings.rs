//! What crews found, as typed into the exported list.

use super::date::{self, DayOrder};
use super::header::Meaning;
use super::notes::{IdIssue, Note};
use super::part::Part;
use super::words::words;
use super::{identity, vocabulary};
use serde::{Deserialize, Serialize};

/// The exported list's column that a finding is compared by.
const EXCESS_COLUMN: &str = "Excess (points)";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub id: String,
    pub text: String,
    /// If not, the crew found a cause.
    pub cleared: bool,
    /// The last period that was known at the visit.
    pub through: Option<String>,
    /// Over the expected rate then, in points.
    pub excess: Option<f64>,
}

fn excess_column(part: &Part) -> Option<usize> {
    part.columns.iter().position(|column| words(&column.name) == words(EXCESS_COLUMN))
}

/// Whether it is our own list, or has findings and no loss. A table of losses may have such a column too.
pub fn are_in(part: &Part) -> bool {
    part.meaning(Meaning::Finding).is_some() && (excess_column(part).is_some() || part.loss_keys().is_empty())
}

pub fn read(part: &Part, notes: &mut Vec<Note>) -> Vec<Finding> {
    let named = |meaning| part.meaning(meaning).map(|index| &part.columns[index]);
    // The exported list has its IDs first, under whatever name the table gave them.
    let first = excess_column(part).map(|_| 0);
    let (Some(texts), Some(id)) =
        (named(Meaning::Finding), part.meaning(Meaning::Id).or(first).or_else(|| identity::find(part)))
    else {
        return Vec::new();
    };
    let (mut findings, mut unknown) = (Vec::new(), Vec::new());
    for (row, (id, text)) in part.columns[id]
        .cells
        .iter()
        .zip(texts.cells.iter())
        .enumerate()
        .filter(|(_, (_, text))| !text.is_empty())
    {
        let cleared = vocabulary::is("cleared", &words(text));
        if !cleared && !vocabulary::is("confirmed", &words(text)) {
            unknown.push(id);
            continue;
        }
        // A spreadsheet may have turned the period into a date.
        let as_label = |cell: &str| {
            date::read(cell)
                .and_then(|spelling| spelling.date(DayOrder::DayFirst))
                .map_or_else(|| cell.into(), |date| date.label())
        };
        let through = named(Meaning::Through)
            .map(|column| column.cells.get(row))
            .filter(|cell| !cell.is_empty())
            .map(as_label);
        let excess = excess_column(part)
            .and_then(|index| part.columns[index].values().get(row).copied())
            .filter(|excess| !excess.is_nan());
        findings.push(Finding { id: id.into(), text: text.into(), cleared, through, excess });
    }
    notes.extend(Note::ids(IdIssue::UnknownFinding, &part.name(), unknown.into_iter()));
    findings
}
