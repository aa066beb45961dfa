//! The area study's report.

mod classes;
pub mod controls;
mod features;
pub mod figures;
pub mod files;
mod groups;
mod inside;
pub mod lists;
mod models;
pub mod page;
pub mod reading;
pub mod rows;
pub mod words;
pub mod workbook;

use super::format::counted;
use super::summary::Card;
use crate::run::host::Handler;
use crate::study::areas::result::AreaResult;

/// The tasks that a worker runs for this report.
pub const HANDLERS: &[Handler] = &[Handler::of::<rows::Sort>(), Handler::of::<rows::Find>()];

/// The evidence for the answer, in the order of reading.
pub fn cards(result: &AreaResult) -> Vec<Card> {
    let parts: [fn(&AreaResult) -> Vec<Card>; 7] = [
        groups::cards,
        models::out_of_fold,
        features::cards,
        classes::cards,
        models::comparison,
        inside::cards,
        models::examples,
    ];
    parts.into_iter().flat_map(|part| part(result)).collect()
}

fn rows_used(used: usize, is_sample: bool) -> String {
    format!("{}{}", if is_sample { tr!("a seeded sample of ") } else { "" }, counted(used, tr!("row")))
}
