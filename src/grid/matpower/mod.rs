//! Reads a MATPOWER case file, which is a MATLAB function that fills in three matrices.

mod expression;
mod matrices;
mod script;
mod statements;

use super::case::Case;
use super::error::GridError;

pub fn parse(text: &str) -> Result<Case, GridError> {
    matrices::to_case(&script::run(&statements::split(text)?)?)
}

/// Whether `text` assigns a system base, as every case does.
pub fn is_case(text: &str) -> bool {
    text.match_indices("baseMVA").any(|(at, word)| text[at + word.len()..].trim_start().starts_with('='))
}
