//! What the reader did to a table that its user should know.

use super::error::Cell;
use serde::{Deserialize, Serialize};

const QUOTED_CHARACTERS: usize = 60;
/// The most IDs that a note lists. It counts them all.
const LISTED_IDS: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    /// Cells of a numeric column that hold no number, and count as missing.
    Unreadable {
        column: String,
        count: usize,
        first: Cell,
    },
    /// Zeros where no area has none, which count as missing.
    Zeros {
        column: String,
        count: usize,
    },
    Fractions {
        column: String,
    },
    RateFromEnergy {
        columns: Vec<String>,
    },
    /// Empty cells took the value above them, as merged cells show it.
    FilledDown {
        column: String,
    },
    /// A column for each month became a row for each.
    Months {
        count: usize,
    },
    /// The IDs repeat from one value of this column to the next, so it is a part of them.
    Qualified {
        scope: String,
    },
    /// Each stacked part is a period, in this order unless its name is a month.
    PartsAsPeriods {
        labels: Vec<String>,
    },
    Stacked {
        parts: Vec<String>,
    },
    Joined {
        part: String,
        matched: usize,
    },
    UnusedSheet {
        part: String,
    },
    Ids {
        issue: IdIssue,
        part: String,
        count: usize,
        ids: Vec<String>,
    },
    /// The address gives a role to a column that is not there.
    NoSuchColumn {
        column: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IdIssue {
    /// In more than one row of the same period. Every row is kept.
    Repeated,
    /// In several rows of a joined file. Values that differ count as missing.
    RepeatedInJoined,
    /// With no row in a joined file, whose columns then count as missing.
    NotInJoined,
    /// In a joined file or a file of findings only.
    OnlyInJoined,
    /// With a finding that is neither a cleared area nor a confirmed one.
    UnknownFinding,
}

impl Note {
    /// `None` where there are no IDs.
    pub fn ids<'a>(issue: IdIssue, part: &str, ids: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut seen = std::collections::BTreeSet::new();
        let all: Vec<&str> = ids.filter(|id| seen.insert(*id)).collect();
        let ids = all.iter().take(LISTED_IDS).map(|&id| id.into()).collect();
        (!all.is_empty()).then(|| Self::Ids { issue, part: part.into(), count: all.len(), ids })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub line: u32,
    pub why: OddRow,
    pub text: String,
}

impl Skipped {
    pub fn new<'a>(line: u32, why: OddRow, cells: impl Iterator<Item = &'a str>) -> Self {
        let cells: Vec<String> = cells.filter(|cell| !cell.is_empty()).take(4).map(shown).collect();
        Self { line, why, text: shown(&cells.join(" · ")) }
    }
}

/// Short, and without the exponent that a workbook's numbers are passed on with.
pub fn shown(cell: &str) -> String {
    let digits = cell.trim_end_matches('%');
    match digits.parse::<f64>() {
        Ok(number) if digits.contains('e') && digits.contains('.') => {
            format!("{}{}", number as f32, &cell[digits.len()..])
        }
        _ => cell.chars().take(QUOTED_CHARACTERS).collect(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OddRow {
    Title,
    Total,
    RepeatedHeader,
    Remark,
    OtherTable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unused {
    GivesAnswerAway,
    Identifier,
    FreeText,
    Constant,
    Empty,
    Chosen,
}
