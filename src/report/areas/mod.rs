//! The area study's report.

pub mod figures;
pub mod files;
pub mod rows;
pub mod words;
