//! What the reader did to a table that its user should know.

use super::error::Cell;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    Rows {
        kind: OddRow,
        count: usize,
        first_line: usize,
    },
    LeftOut {
        column: String,
        why: Unused,
    },
    /// Cells of a numeric column that hold no number, and count as missing.
    Unreadable {
        column: String,
        count: usize,
        first: Cell,
    },
    Fractions {
        column: String,
    },
    RateFromEnergy {
        columns: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OddRow {
    Total,
    RepeatedHeader,
    Remark,
    /// Kept, with its last cells missing.
    Short,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unused {
    GivesAnswerAway,
    Identifier,
    FreeText,
    Constant,
}
