//! The grid study's report.

mod checks;
pub mod controls;
pub mod figures;
pub mod files;
mod network;
pub mod system;
pub mod tables;
mod training;
pub mod words;

use super::summary::Card;
use crate::run::Stage;
use crate::run::host::Handler;
use crate::study::grid::result::GridResult;
use figures::LOSSES;

/// The tasks that a worker runs for this report.
pub const HANDLERS: &[Handler] = &[];

/// The evidence for the answer, in the order of reading.
pub fn cards(result: &GridResult) -> Vec<Card> {
    let mut cards: Vec<Card> = LOSSES
        .iter()
        .map(|loss| Card::figure(Stage::Trace, figures::against_loading(result, loss)))
        .collect();
    cards.extend([tables::critical_points(result), tables::base_cases(result)]);
    cards.extend(tables::beside_the_paper(result));
    cards.extend(training::cards(result));
    cards.extend(result.checks.iter().flat_map(|found| checks::cards(result, found)));
    if result.settings.details {
        cards.extend(network::cards(&result.network.network));
    }
    cards
}
