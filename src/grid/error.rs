//! Why a network cannot be read or studied.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GridError {
    /// A fault in a case file.
    Line {
        line: usize,
        fault: LineFault,
    },
    MissingField(String),
    TooManyBuses {
        buses: usize,
        limit: usize,
    },
    TooDense,
    NoSlack,
    Island {
        bus: u32,
    },
    ZeroImpedance {
        from: u32,
        to: u32,
    },
    NoLoad,
    /// The base case does not solve.
    NoSolution,
    /// The base case solves, but not within the generators' reactive limits.
    NoSolutionWithinLimits,
    /// The continuation did not reach a critical point above λ = 1.
    NoCriticalPoint {
        lambda: f64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LineFault {
    Unclosed,
    BadValue(String),
    RowLength {
        found: usize,
        needed: usize,
    },
    UnknownBus(u32),
    RepeatedBus(u32),
    /// Code or equipment that could change the result, and that the reader does not represent.
    Unsupported(String),
}

impl LineFault {
    pub fn at(self, line: usize) -> GridError {
        GridError::Line { line, fault: self }
    }
}
