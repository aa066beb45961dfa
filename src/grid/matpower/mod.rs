//! Reads and writes a MATPOWER case file, which is a MATLAB function that fills in three matrices.

mod expression;
mod matrices;
mod script;
mod statements;
mod write;

pub use write::write;

use super::error::GridError;
use super::formats::Format;
use super::import::Imported;

pub(super) fn read(text: &str) -> Result<Imported, GridError> {
    Ok(matrices::to_draft(script::run(&statements::split(text)?)?)?.finish(Format::Matpower))
}

/// Whether `text` assigns a system base, as every case does.
pub(super) fn is_case(text: &str) -> bool {
    text.match_indices("baseMVA").any(|(at, word)| text[at + word.len()..].trim_start().starts_with('='))
}
