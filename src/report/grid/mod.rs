//! The grid study's report.

mod checks;
pub mod controls;
pub mod diagram;
pub mod edit_form;
pub mod elements;
pub mod figures;
pub mod files;
pub mod headroom;
pub mod import;
pub mod listing;
pub mod names;
mod network;
pub mod outages;
pub mod system;
mod system_file;
pub mod tables;
mod training;
pub mod words;

use super::summary::{Card, Content};
use crate::run::Stage;
use crate::run::host::Handler;
use crate::study::grid::result::GridResult;
use figures::{Loss, both_losses};

fn no_loss_note() -> &'static str {
    tr!("It is zero at every loading, since no branch has an impedance that would cause it.")
}

/// The tasks that a worker runs for this report.
pub const HANDLERS: &[Handler] = &[Handler::of::<files::WriteCase>()];

/// The evidence for the answer, in the order of reading.
pub fn cards(result: &GridResult) -> Vec<Card> {
    let against_loading = |loss: &Loss| match loss.is_absent(&result.systems) {
        true => Card::new(Stage::Trace, Content::Text(loss.name, vec![no_loss_note().into()])),
        false => Card::figure(Stage::Trace, figures::against_loading(result, loss)),
    };
    let mut cards: Vec<Card> = both_losses().iter().map(against_loading).collect();
    cards.extend([tables::critical_points(result), tables::base_cases(result)]);
    cards.extend(tables::beside_the_paper(result));
    cards.extend(training::cards(result));
    cards.extend(result.checks.iter().flat_map(|found| checks::cards(result, found)));
    if result.settings.details {
        cards.extend(network::cards(&result.network.network));
    }
    cards
}
