//! Each error in words: its cause, and what to do next.

mod grid;
pub mod question;
mod table;

use super::controls;
use super::format::{count, counted, quoted};
use super::grid::words::system_name;
use crate::run::RunError;

use crate::study::envelope::Unopened;
use crate::study::error::StudyError;
use crate::table::{LEAST_AREAS, MAX_BYTES};

#[derive(Debug)]
pub struct Problem {
    pub cause: String,
    pub next_step: String,
}

fn problem(cause: impl Into<String>, next_step: impl Into<String>) -> Problem {
    Problem { cause: cause.into(), next_step: next_step.into() }
}

fn unopened(subject: &str, why: Unopened) -> Problem {
    match why {
        Unopened::Damaged => problem(
            trf!("{subject} is cut short or altered."),
            tr!("Ask for it again. Mail and chat programs may cut a long link, but not a saved study."),
        ),
        Unopened::Newer => problem(
            trf!("{subject} was made by a later release of LossLab."),
            tr!("Open it with that release."),
        ),
        Unopened::TooLarge => problem(
            trf!("{subject} unpacks to more than LossLab allows."),
            tr!("Ask for the files themselves."),
        ),
    }
}

pub fn explain(error: &StudyError) -> Problem {
    match error {
        StudyError::UnknownPage(path) => problem(
            trf!("There is no page called {}.", quoted(path)),
            tr!("Pick a study above, or drop a file."),
        ),
        StudyError::BadSetting { name, value, allowed } => problem(
            trf!("The address sets {} to {}, which is not available.", quoted(name), quoted(value)),
            trf!("Set it to {}, or take it out of the address.", controls::allowed(allowed)),
        ),
        StudyError::Unreadable { file } => problem(
            trf!("The browser could not read {}.", quoted(file)),
            tr!("Check that it is a file and not a folder, and drop it again."),
        ),
        StudyError::FileTooLarge { file } => problem(
            trf!("{} is larger than the limit of {} MB.", quoted(file), MAX_BYTES / 1_000_000),
            tr!("Split it by region or period, and study each part."),
        ),
        StudyError::MixedFiles => problem(
            tr!("These files cannot be studied together."),
            tr!("Drop tables, or networks, or one saved study."),
        ),
        StudyError::Link(why) => unopened(tr!("The link"), *why),
        StudyError::SavedStudy(why) => unopened(tr!("The saved study"), *why),
        StudyError::Model(error) => table::explain_model(error),
        StudyError::Table(error) => table::explain(error),
        StudyError::TooFewAreas { usable, rows, is_rate } => problem(
            trf!(
                "Too few rows: the table has {}, with a usable {} for {}. A study needs at least {}.",
                counted(*rows, tr!("row")),
                if *is_rate { tr!("loss rate") } else { tr!("value") },
                counted(*usable, tr!("area")),
                count(LEAST_AREAS),
            ),
            if *is_rate {
                tr!(
                    "Add more areas. Rates that are missing, zero, negative or 100\u{a0}% and more do not count."
                )
            } else {
                tr!("Add more rows.")
            },
        ),
        StudyError::ConstantTarget { column } => problem(
            trf!("{} is the same in every row, so there is nothing to learn.", quoted(column)),
            tr!("Check that the export holds the measured values."),
        ),
        StudyError::CleanedAway { kept } => problem(
            trf!("Cleaning keeps only {}, too few to train on.", counted(*kept, tr!("row"))),
            tr!("Use a larger radius or a smaller MinPts, or turn cleaning off."),
        ),
        StudyError::Grid { system, error } => grid::explain(system_name(system), error),
        StudyError::Run(RunError::Unavailable(detail)) => problem(
            trf!("The page could not load the program for its workers ({detail})."),
            tr!("Check the connection and try again. Your file and settings are kept."),
        ),
        StudyError::Run(RunError::WorkerDied(detail)) => problem(
            trf!("A worker stopped before it had finished ({detail})."),
            tr!(
                "Your file and settings are kept, so you can try again. If memory ran out, close other tabs or use a smaller file."
            ),
        ),
        StudyError::Run(RunError::Garbled) => problem(
            tr!("The page and its workers could not understand each other."),
            tr!("The site may have been updated. Reload the page."),
        ),
    }
}
