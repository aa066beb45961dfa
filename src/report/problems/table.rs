//! Why a table could not be read.

use super::{Problem, problem, question};
use crate::report::format::{count, fixed, list, quoted};
use crate::study::areas::saved::ModelError;
use crate::table::error::TableError;
use crate::table::{MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES};

const WANTED: &str = "Drop a CSV file or a workbook with a header and a row for each area, or a network.";
const AGAIN: &str = "Export or copy it again.";

pub fn explain(error: &TableError) -> Problem {
    match error {
        TableError::In(file, error) => {
            let Problem { cause, next_step } = explain(error);
            problem(format!("{}: {cause}", quoted(file)), next_step)
        }
        TableError::Empty => problem("The file is empty.", WANTED),
        TableError::Damaged => {
            problem("The file is cut short or damaged, or is an Office file that is not a workbook.", AGAIN)
        }
        TableError::CutShort { line } => {
            problem(format!("The file is cut short: it ends in the middle of line {line}."), AGAIN)
        }
        TableError::Password => problem(
            "The workbook is protected by a password.",
            "Save a copy without the password, and drop that.",
        ),
        TableError::NotAWorkbook => problem(
            "This file is an archive or a document, not a workbook.",
            "Unpack it, and drop the table that is inside.",
        ),
        TableError::UnpacksTooLarge => problem(
            format!(
                "The workbook unpacks to more than the limit of {} MB.",
                count((MAX_UNPACKED_BYTES / 1_000_000) as usize)
            ),
            "Save the sheet that you need as CSV, and drop that.",
        ),
        TableError::WebPage => problem("This file is a web page or XML with no table in it.", WANTED),
        TableError::NotText => {
            problem("This file is not a table: it is neither text nor a workbook.", WANTED)
        }
        TableError::NotATable => {
            problem("This file is not a table: it has no columns of numbers under a header.", WANTED)
        }
        TableError::NoHeader => problem(
            "The table has no header: its first row already holds numbers.",
            "Add a first row that names the columns.",
        ),
        TableError::NoRows => {
            problem("The table has a header but no rows.", "Export it again with its data.")
        }
        TableError::TooManyRows => problem(
            format!("The table has more than the limit of {} rows.", count(MAX_ROWS)),
            "Split it by region or period.",
        ),
        TableError::TooManyColumns(columns) => problem(
            format!("The table has {} columns, and the limit is {MAX_COLUMNS}.", count(*columns)),
            "Delete the columns that you do not need.",
        ),
        TableError::RowTooWide { line, found, columns } => problem(
            format!("Line {line} has {found} cells, but the header has {columns}."),
            "A cell that holds the separator, such as a decimal comma, needs quotes around it. Fix that line and drop the file again.",
        ),
        TableError::UnclosedQuote { line } => problem(
            format!("A quote on line {line} does not close, so the rows after it run together."),
            "Close or remove that quote, and drop the file again.",
        ),
        TableError::NotNumbers { column } => problem(
            format!("{} holds text where numbers are needed.", quoted(column)),
            "Keep only numbers in that column, and drop the file again.",
        ),
        TableError::UnitsDisagree { supplied, other, median_rate } => problem(
            format!(
                "{} and {} give a usual loss of {}\u{a0}%, so they cannot be in the same unit.",
                quoted(supplied),
                quoted(other),
                fixed(*median_rate, 1)
            ),
            "Put each one’s unit in its header, such as (kWh) or (MWh), and check that they are not swapped.",
        ),
        TableError::ApparentEnergy { column } => problem(
            format!(
                "{} is apparent energy and the other energy is real, so their difference is no loss.",
                quoted(column)
            ),
            "Export both in kWh.",
        ),
        TableError::RoundedIds { column, example } => problem(
            format!(
                "A spreadsheet has rounded the IDs in {} to numbers such as {}, so their last digits are lost.",
                quoted(column),
                quoted(example)
            ),
            "Drop the file as it was exported, without opening and saving it first.",
        ),
        TableError::CannotStack { first, second } => problem(
            format!("{} and {} each hold losses, but their columns differ.", quoted(first), quoted(second)),
            "To stack them, give their ID and loss columns the same names. A file of assets should hold no loss.",
        ),
        TableError::CannotJoin { main, other } => {
            let ids = |(part, ids): &(String, Vec<String>)| match ids.len() {
                0 => format!("{} has no ID column", quoted(part)),
                _ => format!("{} has IDs such as {}", quoted(part), list(ids.iter().map(quoted), "and")),
            };
            problem(
                format!("The files have no area in common: {}, and {}.", ids(main), ids(other)),
                "Give both an “Area ID” column with the same IDs, or drop one at a time.",
            )
        }
        TableError::NoTable => problem(
            "This file is about a table of areas, and none is open.",
            "Drop the table now, and the two are studied together.",
        ),
        TableError::NoFeatures => problem(
            "The table has no column to predict from.",
            "Add columns that describe each area, such as line length, conductor size or load rate, or drop a file of assets with it.",
        ),
        TableError::Question(asked, _) => question::explain(asked),
    }
}

pub fn explain_model(error: &ModelError) -> Problem {
    match error {
        ModelError::Unopened(why) => super::unopened("The saved model", *why),
        ModelError::OtherScale(name) => problem(
            format!("Most of {} is outside what the model was trained on.", quoted(name)),
            "Put its unit in its header, and check that the periods are of the same length.",
        ),
        ModelError::NoIds => problem(
            "The table has no ID column, so the areas that the model was trained on cannot be told.",
            "Add an “Area ID” column.",
        ),
        ModelError::OtherTarget(name) => problem(
            format!("The model predicts {}, and this study is of something else.", quoted(name)),
            "Drop the table alone to train a new model.",
        ),
        ModelError::MissingColumns(names) => problem(
            format!("The model needs {}, which the table lacks.", list(names.iter().map(quoted), "and")),
            "Add the file that has them, such as the assets, or drop the table alone to train a new model.",
        ),
    }
}
