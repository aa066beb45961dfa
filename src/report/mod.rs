//! Results as words, figures, tables and files.

pub mod areas;
pub mod export;
pub mod figure;
pub mod format;
pub mod grid;
pub mod problems;
mod spreadsheet;
pub mod summary;
