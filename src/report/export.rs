//! Writes a result as a file. It is a task, so that a large one does not freeze the page.

use super::{areas, grid};
use crate::run::{RunError, Task};
use crate::study::job::StudyResult;
use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::ByteBuf;

pub(super) type ExportError = Box<dyn std::error::Error>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Export {
    Json {
        total_ms: f64,
    },
    Csv,
    /// Of an area study only.
    Workbook,
}

impl Task for Export {
    const NAME: &'static str = "export";
    type Input = StudyResult;
    type Output = Result<ByteBuf, RunError>;

    fn run(self, result: &StudyResult) -> Self::Output {
        let bytes = match (result, self) {
            (StudyResult::Areas(result), Self::Json { total_ms }) => areas::files::json(result, total_ms),
            (StudyResult::Areas(result), Self::Csv) => areas::files::csv(result),
            (StudyResult::Areas(result), Self::Workbook) => areas::workbook::write(result),
            (StudyResult::Grid(_), Self::Workbook) => return Err(RunError::Garbled),
            (StudyResult::Grid(result), Self::Json { total_ms }) => grid::files::json(result, total_ms),
            (StudyResult::Grid(result), Self::Csv) => grid::files::csv(result),
        };
        bytes.map(ByteBuf::from).map_err(|_| RunError::Garbled)
    }
}

/// Serialises an iterator's items without collecting them.
pub(super) struct Sequence<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
