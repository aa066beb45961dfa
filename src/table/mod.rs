//! From a file's bytes to typed columns, and what each column means.

mod column;
pub mod error;
mod layout;
pub mod notes;
mod number;
pub mod roles;
mod sheet;
pub mod target;
pub mod text;
pub mod texts;
mod vocabulary;

use error::TableError;
use notes::Note;
use roles::FeatureColumn;
use target::{Target, TargetChoice};
use texts::Texts;

pub const MAX_BYTES: usize = 500_000_000;
pub const MAX_ROWS: usize = 2_000_000;
pub const MAX_COLUMNS: usize = 500;

pub struct Table {
    /// The ID column's name and cells.
    pub ids: Option<(String, Texts)>,
    pub periods: Option<Texts>,
    pub target: Target,
    pub features: Vec<FeatureColumn>,
    /// What was skipped, left out or converted.
    pub notes: Vec<Note>,
}

pub fn read(bytes: &[u8], choice: &TargetChoice) -> Result<Table, TableError> {
    let text = text::decode(bytes)?;
    let sheet = sheet::read(&text, &layout::detect(&text)?)?;
    let (columns, mut notes) = column::type_all(sheet);
    let target = target::find(&columns, choice, &mut notes)?;
    roles::assign(columns, target, notes)
}
