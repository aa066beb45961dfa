//! The two studies, each a recipe of tasks, with their settings and results.

pub mod address;
pub mod areas;
pub mod envelope;
pub mod error;
pub mod fields;
pub mod grid;
pub mod input;
pub mod job;
pub mod record;
