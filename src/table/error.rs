//! Why a file cannot be read as a table.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TableError {
    Empty,
    Workbook,
    WebPage,
    NotText,
    NotATable,
    NoHeader,
    NoRows,
    TooManyRows,
    TooManyColumns(usize),
    RowTooWide {
        line: usize,
        found: usize,
        columns: usize,
    },
    UnclosedQuote {
        line: usize,
    },
    /// Such as `1.614`, where nothing else in the file shows which mark is the decimal one.
    AmbiguousNumber {
        column: String,
        cell: Cell,
    },
    NotNumbers {
        column: String,
    },
    /// The user has to say which of the `numeric` columns to study.
    NeedsTarget {
        doubt: TargetDoubt,
        numeric: Vec<String>,
    },
    NoFeatures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TargetDoubt {
    NoRate,
    SeveralRates(Vec<String>),
    /// A loss with no unit, which may be a rate or an energy.
    RateOrEnergy(String),
    /// The address names a column that the file does not have.
    Unknown(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub line: usize,
    pub text: String,
}
