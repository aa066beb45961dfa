//! Why files cannot be read as a table, and what the reader has to ask.

use super::choices::Role;
use super::profile::ColumnProfile;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TableError {
    /// Which of several files is at fault.
    In(String, Box<TableError>),
    Empty,
    Damaged,
    Password,
    NotAWorkbook,
    UnpacksTooLarge,
    /// Markup with no table in it.
    WebPage,
    NotText,
    NotATable,
    NoHeader,
    NoRows,
    TooManyRows,
    TooManyColumns(usize),
    RowTooWide {
        line: u32,
        found: usize,
        columns: usize,
    },
    UnclosedQuote {
        line: u32,
    },
    CutShort {
        line: u32,
    },
    NotNumbers {
        column: String,
    },
    /// The two energies give this median rate, which no network has.
    UnitsDisagree {
        supplied: String,
        other: String,
        median_rate: f64,
    },
    /// One is in kWh and the other in kVAh.
    ApparentEnergy {
        column: String,
    },
    /// A spreadsheet has cut long IDs to a few digits.
    RoundedIds {
        column: String,
        example: String,
    },
    /// Two files that each have a loss, in different columns.
    CannotStack {
        first: String,
        second: String,
    },
    /// Each with some of its IDs, if it has an ID column.
    CannotJoin {
        main: (String, Vec<String>),
        other: (String, Vec<String>),
    },
    /// The files are about a table, as crews' findings are, but it is not among them.
    NoTable,
    NoFeatures,
    /// With the columns as far as they are understood.
    Question(Question, Vec<ColumnProfile>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    NoRate,
    /// The address names a column to predict that the table does not have.
    Unknown(String),
    /// A loss with no unit, which may be a rate or an energy.
    RateOrEnergy(Examples),
    /// The only rate is a target, a theoretical one or the like.
    QualifiedRate(Examples),
    /// Several columns could have this role.
    Which(Role, Vec<Examples>),
    /// The stated rate is not the one that the energies give, as in these pairs.
    RatesDisagree {
        column: String,
        pairs: Vec<(f64, f64)>,
    },
    /// Such as `1.614`, where nothing else in the file shows which mark is the decimal one.
    Decimal {
        column: String,
        cell: Cell,
    },
    DayOrder(Examples),
    /// Whether this energy is a part of the energy sold, or is to be added to it.
    Unmetered(Examples),
    /// Twelve months with no year, in no order.
    FirstMonth,
    /// Whether 0.45 is 0.45 % or 45 %.
    Scale(Examples),
    /// Each sheet's name and its number of rows, and whether they have the same columns.
    Sheet(Vec<(String, usize)>, bool),
}

impl From<Question> for TableError {
    fn from(question: Question) -> Self {
        Self::Question(question, Vec::new())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Examples {
    pub column: String,
    pub cells: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub line: u32,
    pub text: String,
}
