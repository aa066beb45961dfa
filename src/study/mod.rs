//! The two studies, each a recipe of tasks, with their settings and results.

pub mod address;
pub mod areas;
pub mod error;
pub mod grid;
pub mod input;

use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub enum StudyResult {
    Areas(Arc<areas::result::AreaResult>),
    Grid(Arc<grid::result::GridResult>),
}
