//! Why a study gave no result.

use super::areas::saved::ModelError;
use super::envelope::Unopened;
use super::fields::Allowed;
use crate::grid::error::GridError;
use crate::run::RunError;
use crate::table::error::TableError;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StudyError {
    UnknownPage(String),
    BadSetting {
        name: String,
        value: String,
        allowed: Allowed,
    },
    Unreadable {
        file: String,
    },
    FileTooLarge {
        file: String,
    },
    /// Of more than one kind: tables, networks, a saved study.
    MixedFiles,
    Table(TableError),
    TooFewAreas {
        usable: usize,
        rows: usize,
        is_rate: bool,
    },
    ConstantTarget {
        column: String,
    },
    Model(ModelError),
    Link(Unopened),
    SavedStudy(Unopened),
    /// Cleaning left too few rows to train on.
    CleanedAway {
        kept: usize,
    },
    Grid {
        system: String,
        error: GridError,
    },
    Run(RunError),
}

impl From<RunError> for StudyError {
    fn from(error: RunError) -> Self {
        Self::Run(error)
    }
}

impl From<TableError> for StudyError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
