//! A table's data rows as columns of text, without its totals, remarks and repeated headers.

use super::error::TableError;
use super::layout::{self, Layout, clean};
use super::notes::{Note, OddRow};
use super::texts::Texts;
use super::{MAX_ROWS, vocabulary};
use csv::StringRecord;

/// A lone cell longer than this, in bytes, is a remark and not an ID.
const LONGEST_LONE_ID: usize = 24;

pub struct Sheet<'a> {
    pub delimiter: u8,
    pub names: Vec<String>,
    pub columns: Vec<Texts>,
    pub lines: Lines<'a>,
    pub notes: Vec<Note>,
}

/// Where each data row starts. Lines are only counted for the few that get reported.
pub struct Lines<'a> {
    text: &'a str,
    offsets: Vec<usize>,
}

impl Lines<'_> {
    pub fn of_row(&self, row: usize) -> usize {
        self.at(self.offsets[row])
    }

    fn at(&self, offset: usize) -> usize {
        // A record's offset may lie before the line breaks that precede it.
        let rest = self.text.get(offset..).unwrap_or_default().trim_start_matches(['\r', '\n']);
        let before = &self.text[..self.text.len() - rest.len()];
        1 + before.matches('\n').count().max(before.matches('\r').count())
    }
}

pub fn read<'a>(text: &'a str, layout: &Layout) -> Result<Sheet<'a>, TableError> {
    let width = layout.names.len();
    let mut sheet = Sheet {
        delimiter: layout.delimiter,
        names: layout.names.clone(),
        columns: vec![Texts::default(); width],
        lines: Lines { text, offsets: Vec::new() },
        notes: Vec::new(),
    };
    let (mut reader, mut record) = (layout::reader(text, layout.delimiter), StringRecord::new());
    reader.records().take(layout.preamble).for_each(drop);
    while reader.read_record(&mut record).map_err(|_| TableError::NotText)? {
        let offset = record.position().map_or(0, |position| position.byte() as usize);
        let mut filled = record.iter().map(clean).filter(|cell| !cell.is_empty());
        let Some(label) = filled.next() else { continue };
        if swallowed_rows(&record, layout) {
            return Err(TableError::UnclosedQuote { line: sheet.lines.at(offset) });
        }
        if let Some(kind) = skipped_as(&record, label, filled.next().is_none(), layout) {
            sheet.count(kind, offset);
            continue;
        }
        if record.iter().skip(width).any(|cell| !clean(cell).is_empty()) {
            return Err(TableError::RowTooWide {
                line: sheet.lines.at(offset),
                found: record.len(),
                columns: width,
            });
        }
        if record.len() < width && layout.header.iter().skip(record.len()).any(|name| !name.is_empty()) {
            sheet.count(OddRow::Short, offset);
        }
        if sheet.lines.offsets.len() == MAX_ROWS {
            return Err(TableError::TooManyRows);
        }
        sheet.lines.offsets.push(offset);
        for (index, column) in sheet.columns.iter_mut().enumerate() {
            column.push(clean(record.get(index).unwrap_or_default()));
        }
    }
    if sheet.lines.offsets.is_empty() { Err(TableError::NoRows) } else { Ok(sheet) }
}

/// A quote that never closes makes one cell of all the rows after it.
fn swallowed_rows(record: &StringRecord, layout: &Layout) -> bool {
    let holds_a_row =
        |line: &str| line.matches(char::from(layout.delimiter)).count() + 1 >= layout.names.len();
    let has_break = record.as_slice().bytes().any(|byte| byte == b'\n' || byte == b'\r');
    has_break && record.iter().any(|cell| cell.split(['\n', '\r']).skip(1).any(holds_a_row))
}

/// `label` is the row's first filled cell, and `alone` says that it is the only one.
fn skipped_as(record: &StringRecord, label: &str, alone: bool, layout: &Layout) -> Option<OddRow> {
    let is_prose = |text: &str| text.len() > LONGEST_LONE_ID || text.contains([' ', ':', '：']);
    let has_numbers = || record.iter().any(|cell| super::number::read(clean(cell)).is_number());
    let is_remark = if alone {
        record.len() == 1 || is_prose(label)
    } else {
        is_prose(label) && record.len() != layout.names.len() && !has_numbers()
    };
    if vocabulary::is_total(label) {
        Some(OddRow::Total)
    } else if is_remark || label.ends_with([':', '：']) {
        Some(OddRow::Remark)
    } else {
        let repeats = record
            .iter()
            .zip(&layout.header)
            .all(|(cell, name)| clean(cell).eq_ignore_ascii_case(clean(name)));
        repeats.then_some(OddRow::RepeatedHeader)
    }
}

impl Sheet<'_> {
    fn count(&mut self, odd: OddRow, offset: usize) {
        for note in &mut self.notes {
            if let Note::Rows { kind, count, .. } = note
                && *kind == odd
            {
                *count += 1;
                return;
            }
        }
        self.notes.push(Note::Rows { kind: odd, count: 1, first_line: self.lines.at(offset) });
    }
}
