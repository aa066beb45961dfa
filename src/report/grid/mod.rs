//! The grid study's report.

pub mod figures;
pub mod files;
pub mod words;
