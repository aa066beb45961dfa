//! Why a network cannot be read or studied.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GridError {
    /// A fault in a case file.
    Line {
        line: usize,
        fault: LineFault,
    },
    UnknownFormat,
    MissingField(String),
    TooManyBuses {
        buses: usize,
        limit: usize,
    },
    TooDense,
    NoSlack,
    /// Most of the load has no path to a slack bus. This is one of its buses.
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
    /// An edit names a bus, branch or generator that the network does not have in service.
    NoSuchElement {
        edit: String,
    },
    /// The network fails as it is edited.
    Edited(Box<GridError>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LineFault {
    Unclosed,
    /// The file ends here, before its data does.
    CutShort,
    /// A value lies across two of the format's fixed columns.
    OutOfColumns,
    Revision(u32),
    /// A value is in kV, and its bus has no base voltage.
    NoBaseVoltage(u32),
    UnknownTable(u32),
    BadValue(String),
    RowLength {
        found: usize,
        needed: usize,
    },
    UnknownBus(u32),
    RepeatedBus(u32),
    /// Code that could change the result, and that the reader does not run.
    Unsupported(String),
    Equipment(Equipment),
}

/// What would change the result, and has no model here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Equipment {
    InductionMachine,
    UserModel,
    SeriesVoltageSource,
    /// The file only lists changes to another case.
    ChangeCase,
}

impl LineFault {
    pub fn at(self, line: usize) -> GridError {
        GridError::Line { line, fault: self }
    }
}
