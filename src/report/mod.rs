//! Results as words, figures, tables and files.

pub mod areas;
pub mod controls;
pub mod export;
pub mod figure;
pub mod format;
pub mod grid;
pub mod language;
pub mod lessons;
pub mod problems;
pub mod replay;
pub mod sharing;
pub mod spreadsheet;
pub mod stages;
pub mod summary;
