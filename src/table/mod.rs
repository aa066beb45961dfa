//! From the bytes of some files to one table of areas: its IDs, its target and its features.

pub mod choices;
mod column;
mod combine;
mod container;
mod date;
pub mod error;
pub mod features;
pub mod findings;
pub mod header;
mod identity;
mod layout;
mod leaks;
mod months;
mod names;
pub mod notes;
mod number;
mod numbers;
mod part;
mod percent;
mod period;
pub mod profile;
mod roles;
mod sheet;
pub mod target;
pub mod text;
pub mod texts;
mod tidy;
mod unit;
mod vocabulary;
mod words;

use crate::numeric::shared::Shared;
use choices::Choices;
use error::TableError;
use features::FeatureColumn;
use findings::Finding;
use notes::{Note, Skipped};
use part::Part;
use profile::ColumnProfile;
use serde::{Deserialize, Serialize};
use target::Target;
use texts::{SharedTexts, Texts};

pub const MAX_BYTES: usize = 500_000_000;
pub const MAX_UNPACKED_BYTES: u64 = 1_000_000_000;
pub const MAX_ROWS: usize = 2_000_000;
pub const MAX_COLUMNS: usize = 500;
/// With fewer, a fold's model and its range would rest on a handful of areas.
pub const LEAST_AREAS: usize = 30;

pub struct Table {
    pub rows: RowLabels,
    pub target: Target,
    pub features: Vec<FeatureColumn>,
    pub findings: Vec<Finding>,
    pub reading: Reading,
}

/// What each row is about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RowLabels {
    /// With none, the IDs are the rows' numbers.
    pub id_column: Option<String>,
    pub ids: SharedTexts,
    /// Numbered from 0. Rows with one ID are one area.
    pub areas: Shared<u32>,
    pub names: Option<SharedTexts>,
    /// Numbered in the order of time.
    pub periods: Option<Labelled>,
    pub units: Option<Labelled>,
}

impl RowLabels {
    pub fn area_count(&self) -> usize {
        self.areas.iter().max().map_or(0, |&last| last as usize + 1)
    }

    pub fn period(&self, row: usize) -> Option<&str> {
        self.periods.as_ref()?.get(row)
    }

    pub fn unit(&self, row: usize) -> Option<&str> {
        self.units.as_ref()?.get(row)
    }

    /// The rows of the same area, in the order of time.
    pub fn history_of(&self, row: usize) -> Vec<usize> {
        let mut rows: Vec<usize> =
            (0..self.areas.len()).filter(|&other| self.areas[other] == self.areas[row]).collect();
        rows.sort_by_key(|&row| self.periods.as_ref().map(|periods| periods.of_row[row]));
        rows
    }

    /// Each row with its area's and its period's number, area by area in the order of time.
    pub fn by_area(&self) -> Vec<(u32, u32, u32)> {
        identity::keyed_rows(&self.areas, self.periods.as_ref().map(|periods| &periods.of_row[..]))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labelled {
    pub labels: Texts,
    /// An index into the labels, or [`texts::NONE`].
    pub of_row: Shared<u32>,
}

impl Labelled {
    pub fn get(&self, row: usize) -> Option<&str> {
        Some(self.of_row[row])
            .filter(|&index| index != texts::NONE)
            .map(|index| self.labels.get(index as usize))
    }
}

/// How the files were understood.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    pub columns: Vec<ColumnProfile>,
    pub notes: Vec<Note>,
    /// For each sheet or file, its name and its rows that are not data.
    pub skipped: Vec<(String, Vec<Skipped>)>,
}

/// Each file is its name and its bytes. `progress` gets the share of the work that is done.
pub fn read(files: &[(&str, &[u8])], choices: &Choices, progress: &dyn Fn(f64)) -> Result<Table, TableError> {
    let (mut parts, mut findings, mut reading) = (Vec::new(), Vec::new(), Reading::default());
    for (&(name, bytes), done) in files.iter().zip(0..) {
        let mut own = Reading::default();
        let found = parts_of(name, bytes, choices, &mut own, &|share| {
            progress((f64::from(done) + share) / files.len() as f64)
        });
        let found = found.map_err(|error| {
            if files.len() > 1 && !matches!(error, TableError::Question(..)) {
                TableError::In(name.into(), error.into())
            } else {
                error
            }
        })?;
        // The other sheets of an exported workbook are our own results, not data.
        if found.iter().any(findings::are_in) {
            findings.extend(
                found
                    .iter()
                    .filter(|part| findings::are_in(part))
                    .flat_map(|part| findings::read(part, &mut reading.notes)),
            );
        } else {
            parts.extend(found);
            reading.skipped.extend(own.skipped);
            own.notes.into_iter().for_each(|note| {
                reading.notes.extend(Some(note).filter(|note| !reading.notes.contains(note)))
            });
        }
    }
    if parts.is_empty() {
        return Err(TableError::NoTable);
    }
    let part = combine::combine(parts, choices, &mut reading.notes)?;
    match roles::assign(&part, choices, reading) {
        Err(TableError::Question(question, _)) => {
            let columns = part.columns.iter().filter(|column| !column.is_empty());
            Err(TableError::Question(
                question,
                columns.map(|column| profile::of(column, column.chosen.map(Ok))).collect(),
            ))
        }
        outcome => Ok(Table { findings, ..outcome? }),
    }
}

/// A workbook's sheets that hold no table are passed over, if another holds one.
fn parts_of(
    file: &str,
    bytes: &[u8],
    choices: &Choices,
    reading: &mut Reading,
    progress: &dyn Fn(f64),
) -> Result<Vec<Part>, TableError> {
    use TableError::{Empty, NoHeader, NoRows, NotATable};
    let (mut parts, mut refusal) = (Vec::new(), (0, Empty));

    for page in container::open(bytes)? {
        let mut part = Part { file: file.into(), sheet: page.name.clone(), columns: Vec::new() };
        let mut sheet = match sheet::read(&page, &|share| progress(0.5 * share)) {
            Ok(sheet) => sheet,
            Err(error @ (Empty | NotATable | NoHeader | NoRows)) => {
                reading.notes.extend((error != Empty).then(|| Note::UnusedSheet { part: part.name() }));
                refusal = if page.text.len() >= refusal.0 { (page.text.len(), error) } else { refusal };
                continue;
            }

            Err(error) => return Err(error),
        };
        drop(page);
        part.columns = numbers::type_all(&mut sheet, choices, &|share| progress(0.5 + 0.4 * share));
        sheet.skipped.extend(tidy::drop_totals(&mut part, &sheet.lines));
        sheet.skipped.sort_by_key(|row| row.line);
        reading.skipped.push((part.name(), sheet.skipped));
        reading.notes.extend(tidy::fill_merged_cells(&mut part));
        reading.notes.extend(months::to_rows(&mut part, choices)?);
        reading.notes.extend(percent::convert(&mut part, choices)?);
        parts.push(part);
    }
    if parts.is_empty() { Err(refusal.1) } else { Ok(parts) }
}
