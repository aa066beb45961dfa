//! Results as words, figures, tables and files.

pub mod areas;
pub mod controls;
pub mod export;
pub mod figure;
pub mod format;
pub mod grid;
pub mod problems;
pub mod sharing;
pub mod spreadsheet;
pub mod stages;
pub mod summary;
