//! Why a table could not be read.

use super::{Problem, problem};
use crate::report::format::{count, list, quoted};
use crate::table::error::{TableError, TargetDoubt};
use crate::table::{MAX_COLUMNS, MAX_ROWS};

const WANTED: &str = "Drop a CSV file with a header and one row for each area, or a MATPOWER case.";
const SAVE_AS_CSV: &str = "Open it in your spreadsheet, save the sheet as CSV, and drop that file.";

pub fn explain(error: &TableError) -> Problem {
    match error {
        TableError::Empty => problem("The file is empty.", WANTED),
        TableError::Workbook => {
            problem("This file is a workbook or an archive, and LossLab reads tables as CSV.", SAVE_AS_CSV)
        }
        TableError::WebPage => {
            problem("This file is a web page or XML, and LossLab reads tables as CSV.", SAVE_AS_CSV)
        }
        TableError::NotText => problem("This file is not a table: it is not text.", WANTED),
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
        TableError::AmbiguousNumber { column, cell } => problem(
            format!(
                "In {}, {} on line {} is ambiguous: its mark may be a decimal or a thousands separator.",
                quoted(column),
                quoted(&cell.text),
                cell.line
            ),
            "Export the numbers without thousands separators, or with two or four decimals.",
        ),
        TableError::NotNumbers { column } => problem(
            format!("{} holds text where numbers are needed.", quoted(column)),
            "Keep only numbers in that column, and drop the file again.",
        ),
        TableError::NoFeatures => problem(
            "The table has no column to predict from.",
            "Add columns that describe each area, such as line length, conductor size, load rate or energy supplied.",
        ),
        TableError::NeedsTarget { doubt, .. } => question(doubt),
    }
}

fn question(doubt: &TargetDoubt) -> Problem {
    let cause = match doubt {
        TargetDoubt::NoRate => "No column is named as a loss rate, or as energy supplied and sold.".into(),
        TargetDoubt::SeveralRates(names) => {
            format!("Several columns could be the loss rate: {}.", list(names.iter().map(quoted), "and"))
        }
        TargetDoubt::RateOrEnergy(name) => {
            format!("{} has no unit, so it may be a loss rate or lost energy.", quoted(name))
        }
        TargetDoubt::Unknown(name) => {
            format!("The address asks for the column {}, which this table does not have.", quoted(name))
        }
    };
    problem(
        cause,
        "Which column should be studied? Pick it here, or add a column “Line loss rate (%)” and drop the file again.",
    )
}
