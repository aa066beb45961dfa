//! Why a table could not be read.

use super::{Problem, problem, question};
use crate::report::format::{count, fixed, list, quoted};
use crate::study::areas::saved::ModelError;
use crate::table::error::TableError;
use crate::table::{MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES};

fn what_is_wanted() -> &'static str {
    tr!("Drop a CSV file or a workbook with a header and a row for each area, or a network.")
}
fn export_again() -> &'static str {
    tr!("Export or copy it again.")
}

pub fn explain(error: &TableError) -> Problem {
    match error {
        TableError::In(file, error) => {
            let Problem { cause, next_step } = explain(error);
            problem(trf!("{}: {cause}", quoted(file)), next_step)
        }
        TableError::Empty => problem(tr!("The file is empty."), what_is_wanted()),
        TableError::Damaged => problem(
            tr!("The file is cut short or damaged, or is an Office file that is not a workbook."),
            export_again(),
        ),
        TableError::CutShort { line } => {
            problem(trf!("The file is cut short: it ends in the middle of line {line}."), export_again())
        }
        TableError::Password => problem(
            tr!("The workbook is protected by a password."),
            tr!("Save a copy without the password, and drop that."),
        ),
        TableError::NotAWorkbook => problem(
            tr!("This file is an archive or a document, not a workbook."),
            tr!("Unpack it, and drop the table that is inside."),
        ),
        TableError::UnpacksTooLarge => problem(
            trf!(
                "The workbook unpacks to more than the limit of {} MB.",
                count((MAX_UNPACKED_BYTES / 1_000_000) as usize)
            ),
            tr!("Save the sheet that you need as CSV, and drop that."),
        ),
        TableError::WebPage => {
            problem(tr!("This file is a web page or XML with no table in it."), what_is_wanted())
        }
        TableError::NotText => {
            problem(tr!("This file is not a table: it is neither text nor a workbook."), what_is_wanted())
        }
        TableError::NotATable => problem(
            tr!("This file is not a table: it has no columns of numbers under a header."),
            what_is_wanted(),
        ),
        TableError::NoHeader => problem(
            tr!("The table has no header: its first row already holds numbers."),
            tr!("Add a first row that names the columns."),
        ),
        TableError::NoRows => {
            problem(tr!("The table has a header but no rows."), tr!("Export it again with its data."))
        }
        TableError::TooManyRows => problem(
            trf!("The table has more than the limit of {} rows.", count(MAX_ROWS)),
            tr!("Split it by region or period."),
        ),
        TableError::TooManyColumns(columns) => problem(
            trf!("The table has {} columns, and the limit is {MAX_COLUMNS}.", count(*columns)),
            tr!("Delete the columns that you do not need."),
        ),
        TableError::RowTooWide { line, found, columns } => problem(
            trf!("Line {line} has {found} cells, but the header has {columns}."),
            tr!(
                "A cell that holds the separator, such as a decimal comma, needs quotes around it. Fix that line and drop the file again."
            ),
        ),
        TableError::UnclosedQuote { line } => problem(
            trf!("A quote on line {line} does not close, so the rows after it run together."),
            tr!("Close or remove that quote, and drop the file again."),
        ),
        TableError::NotNumbers { column } => problem(
            trf!("{} holds text where numbers are needed.", quoted(column)),
            tr!("Keep only numbers in that column, and drop the file again."),
        ),
        TableError::UnitsDisagree { supplied, other, median_rate } => problem(
            trf!(
                "{} and {} give a usual loss of {}\u{a0}%, so they cannot be in the same unit.",
                quoted(supplied),
                quoted(other),
                fixed(*median_rate, 1)
            ),
            tr!(
                "Put each one’s unit in its header, such as (kWh) or (MWh), and check that they are not swapped."
            ),
        ),
        TableError::ApparentEnergy { column } => problem(
            trf!(
                "{} is apparent energy and the other energy is real, so their difference is no loss.",
                quoted(column)
            ),
            tr!("Export both in kWh."),
        ),
        TableError::RoundedIds { column, example } => problem(
            trf!(
                "A spreadsheet has rounded the IDs in {} to numbers such as {}, so their last digits are lost.",
                quoted(column),
                quoted(example)
            ),
            tr!("Drop the file as it was exported, without opening and saving it first."),
        ),
        TableError::CannotStack { first, second } => problem(
            trf!("{} and {} each hold losses, but their columns differ.", quoted(first), quoted(second)),
            tr!(
                "To stack them, give their ID and loss columns the same names. A file of assets should hold no loss."
            ),
        ),
        TableError::CannotJoin { main, other } => {
            let ids = |(part, ids): &(String, Vec<String>)| match ids.len() {
                0 => trf!("{} has no ID column", quoted(part)),
                _ => trf!("{} has IDs such as {}", quoted(part), list(ids.iter().map(quoted), tr!("and"))),
            };
            problem(
                trf!("The files have no area in common: {}, and {}.", ids(main), ids(other)),
                tr!("Give both an “Area ID” column with the same IDs, or drop one at a time."),
            )
        }
        TableError::NoTable => problem(
            tr!("This file is about a table of areas, and none is open."),
            tr!("Drop the table now, and the two are studied together."),
        ),
        TableError::NoFeatures => problem(
            tr!("The table has no column to predict from."),
            tr!(
                "Add columns that describe each area, such as line length, conductor size or load rate, or drop a file of assets with it."
            ),
        ),
        TableError::Question(asked, _) => question::explain(asked),
    }
}

pub fn explain_model(error: &ModelError) -> Problem {
    match error {
        ModelError::Unopened(why) => super::unopened(tr!("The saved model"), *why),
        ModelError::OtherScale(name) => problem(
            trf!("Most of {} is outside what the model was trained on.", quoted(name)),
            tr!("Put its unit in its header, and check that the periods are of the same length."),
        ),
        ModelError::NoIds => problem(
            tr!("The table has no ID column, so the areas that the model was trained on cannot be told."),
            tr!("Add an “Area ID” column."),
        ),
        ModelError::OtherTarget(name) => problem(
            trf!("The model predicts {}, and this study is of something else.", quoted(name)),
            tr!("Drop the table alone to train a new model."),
        ),
        ModelError::MissingColumns(names) => problem(
            trf!("The model needs {}, which the table lacks.", list(names.iter().map(quoted), tr!("and"))),
            tr!(
                "Add the file that has them, such as the assets, or drop the table alone to train a new model."
            ),
        ),
    }
}
