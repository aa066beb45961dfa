//! Writes results as files. Each is a task, so that a large one does not freeze the page.

use super::figure::{Figure, files};
use super::sharing::DrawCode;
use super::{areas, grid};
use crate::numeric::shared::Shared;
use crate::run::host::Handler;
use crate::run::{RunError, Task};
use crate::study::job::StudyResult;
use crate::study::record::Record;
use serde::{Deserialize, Serialize, Serializer};

pub const HANDLERS: &[Handler] = &[
    Handler::of::<Export>(),
    Handler::of::<SaveStudy>(),
    Handler::of::<WriteSummary>(),
    Handler::of::<WriteFigure>(),
    Handler::of::<DrawCode>(),
];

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
    type Output = Result<Shared<u8>, RunError>;

    fn run(self, result: &StudyResult) -> Self::Output {
        let bytes = match (result, self) {
            (StudyResult::Areas(result), Self::Json { total_ms }) => areas::files::json(result, total_ms),
            (StudyResult::Areas(result), Self::Csv) => areas::files::csv(result),
            (StudyResult::Areas(result), Self::Workbook) => areas::workbook::write(result),
            (StudyResult::Grid(_), Self::Workbook) => return Err(RunError::Garbled),
            (StudyResult::Grid(result), Self::Json { total_ms }) => grid::files::json(result, total_ms),
            (StudyResult::Grid(result), Self::Csv) => grid::files::csv(result),
        };
        bytes.map(Shared::from).map_err(|_| RunError::Garbled)
    }
}

/// Writes a saved study: the record, with the results file in it.
#[derive(Serialize, Deserialize)]
pub struct SaveStudy {
    pub record: Record,
    pub total_ms: f64,
}

impl Task for SaveStudy {
    const NAME: &'static str = "save study";
    /// `None` for a summary.
    type Input = Option<StudyResult>;
    type Output = Result<Shared<u8>, RunError>;

    fn run(self, result: &Option<StudyResult>) -> Self::Output {
        let results =
            result.as_ref().map(|result| Export::Json { total_ms: self.total_ms }.run(result)).transpose()?;
        Ok(Record { results, ..self.record }.to_file()?.into())
    }
}

/// Writes what a link without data holds, as JSON.
#[derive(Serialize, Deserialize)]
pub struct WriteSummary;

impl Task for WriteSummary {
    const NAME: &'static str = "write summary";
    type Input = Record;
    type Output = Result<Shared<u8>, RunError>;

    fn run(self, Record { address, summary, .. }: &Record) -> Self::Output {
        Ok(serde_json::json!({ "address": address, "summary": summary }).to_string().into_bytes().into())
    }
}

/// Writes a figure as a file.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum WriteFigure {
    Svg,
    Csv,
}

impl Task for WriteFigure {
    const NAME: &'static str = "write figure";
    type Input = Figure;
    type Output = Result<Shared<u8>, RunError>;

    fn run(self, figure: &Figure) -> Self::Output {
        let bytes = match self {
            Self::Svg => files::svg(figure).map(String::into_bytes),
            Self::Csv => files::csv(figure),
        };
        bytes.map(Shared::from).ok_or(RunError::Garbled)
    }
}

/// Serialises an iterator's items without collecting them.
pub(super) struct Sequence<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
