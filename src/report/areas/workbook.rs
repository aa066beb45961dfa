//! The lists as an Excel workbook. Every text is a string cell, so none can become a formula.

use super::lists::{Column, List, Value};
use super::words::{self, energy_unit, verdict_name};
use super::{groups, reading};
use crate::report::export::ExportError;
use crate::study::areas::result::{AreaResult, Assessment};
use crate::study::areas::verdict::Verdict;
use crate::study::fields::{Choice, Settings};
use rust_xlsxwriter::{DataValidation, Format, FormatAlign, Workbook, Worksheet, XlsxError};

/// Each is in `assets/vocabulary.txt`, so that the list can be dropped back in.
const FINDINGS: [&str; 3] = ["Cleared", "Theft found", "Meter fault"];
/// Excel's limits.
const LONGEST_TEXT: usize = 32_767;
const MOST_ROWS: usize = 1_048_575;

pub fn write(result: &AreaResult) -> Result<Vec<u8>, ExportError> {
    let (mut book, assessment) =
        (Workbook::new(), result.assessment.as_ref().ok_or("only a loss rate has lists")?);
    summary(book.add_worksheet(), result, assessment)?;
    for list in List::of(&assessment.lists) {
        let mut columns = Column::of(result, list);
        let takes_findings = matches!(list, List::Visit | List::Visited);
        if takes_findings {
            columns.retain(|&column| column != Column::Finding);
            columns.extend(result.rows.periods.iter().map(|_| Column::Through).chain([Column::Finding]));
        }
        let (entries, sheet) = (list.entries(&assessment.lists), book.add_worksheet().set_name(list.name())?);
        let rows = entries
            .iter()
            .map(|entry| columns.iter().map(|column| column.value(result, list, entry)).collect());
        table(sheet, columns.iter().map(|column| column.title(result, list)).collect(), rows)?;
        if takes_findings && !entries.is_empty() {
            let (last, choices) = (
                columns.len() as u16 - 1,
                DataValidation::new().allow_list_strings(&FINDINGS)?.show_error_message(false),
            );
            sheet
                .add_data_validation(1, last, entries.len().min(MOST_ROWS) as u32, last, &choices)?
                .set_column_width(last, 16)?;
        }
    }
    if !assessment.groups.units.is_empty() {
        let (header, rows) = groups::league(result, &assessment.groups);
        table(book.add_worksheet().set_name("Units")?, header, rows.into_iter())?;
    }
    Ok(book.save_to_buffer()?)
}

struct Formats {
    text: Format,
    /// By the number of decimals.
    numbers: [Format; 3],
}

impl Formats {
    fn new() -> Self {
        Self {
            text: Format::new().set_num_format("@"),
            numbers: ["#,##0", "#,##0.0", "#,##0.00"].map(|code| Format::new().set_num_format(code)),
        }
    }

    fn put(&self, sheet: &mut Worksheet, row: u32, column: u16, value: Value) -> Result<(), XlsxError> {
        match value {
            Value::Text(text) => sheet
                .write_string_with_format(
                    row,
                    column,
                    text.chars().take(LONGEST_TEXT).collect::<String>(),
                    &self.text,
                )
                .map(drop),
            Value::Number(number, decimals) if number.is_finite() => {
                sheet.write_number_with_format(row, column, number, &self.numbers[decimals]).map(drop)
            }
            Value::Number(..) => Ok(()),
        }
    }
}

fn table(
    sheet: &mut Worksheet,
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<Value>>,
) -> Result<(), XlsxError> {
    let (formats, last_column, mut last_row) = (Formats::new(), header.len() as u16 - 1, 0);
    sheet.write_row_with_format(0, 0, header, &Format::new().set_bold())?;
    for values in rows.take(MOST_ROWS) {
        last_row += 1;
        values
            .into_iter()
            .zip(0..)
            .try_for_each(|(value, column)| formats.put(sheet, last_row, column, value))?;
    }
    sheet.autofilter(0, 0, last_row, last_column)?.set_freeze_panes(1, 1)?.set_repeat_rows(0, 0)?;
    sheet.set_landscape().set_print_fit_to_pages(1, 0).autofit();
    Ok(())
}

fn summary(
    sheet: &mut Worksheet,
    result: &AreaResult,
    Assessment { lists, groups, .. }: &Assessment,
) -> Result<(), XlsxError> {
    let (answer, unit, formats) = (words::answer(result), energy_unit(result), Formats::new());
    let counted = |label: String, count: usize| (label, Value::Number(count as f64, 0));
    let mut figures =
        vec![counted("Areas".into(), result.area_count), counted("Rows".into(), result.measured.len())];
    figures.extend(
        List::of(lists)
            .into_iter()
            .map(|list| counted(format!("Areas on the list “{}”", list.name()), list.entries(lists).len())),
    );
    if result.supplied.is_some() {
        let excess = lists.visit.iter().filter_map(|entry| entry.excess_energy()).sum();
        figures.extend([
            (format!("Excess on the visit list ({unit})"), Value::Number(excess, 0)),
            (format!("Energy supplied ({unit})"), Value::Number(groups.all.supplied, 0)),
            ("Loss rate of all areas (%)".into(), Value::Number(groups.all.rate(), 2)),
        ]);
    }
    figures.extend(result.assessment.iter().flat_map(|found| {
        Verdict::ALL.map(|verdict| counted(format!("Rows: {}", verdict_name(verdict)), found.count(verdict)))
    }));
    figures.extend([
        ("RMSE out of fold (points)".into(), Value::Number(result.errors().mse.sqrt(), 2)),
        ("Rows inside their range (%)".into(), Value::Number(100.0 * result.accuracy.coverage, 1)),
    ]);
    sheet.set_name("Summary")?.set_column_width(0, 80)?.set_column_width(1, 18)?.set_print_fit_to_pages(1, 0);
    sheet.write_string_with_format(0, 0, answer.headline, &Format::new().set_bold().set_font_size(14))?;
    let mut rows = 2..;
    for ((label, value), row) in figures.into_iter().zip(&mut rows) {
        sheet.write_string(row, 0, label)?;
        formats.put(sheet, row, 1, value)?;
    }
    let changes = result.settings.changes().into_iter().map(|(key, text)| format!(", {key}={text}"));
    let method =
        format!("Settings: method={}{}.", result.settings.method.word(), changes.collect::<String>());
    let crews = "After a visit, fill in the Finding column of the Visit sheet, and drop this workbook on LossLab with the next table.".into();
    let notes = [String::new()]
        .into_iter()
        .chain(answer.sentences)
        .chain([crews, reading::outline(result)])
        .chain(reading::notes(result))
        .chain([method]);
    let wrapped = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    notes.zip(rows).try_for_each(|(text, row)| {
        sheet
            .write_string_with_format(row, 0, text.chars().take(LONGEST_TEXT).collect::<String>(), &wrapped)
            .map(drop)
    })
}
