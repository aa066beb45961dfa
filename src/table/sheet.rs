//! A page's data rows as columns of text, without its titles, totals, remarks and repeated headers.

use super::container::Page;
use super::error::TableError;
use super::layout::{self, Layout, clean};
use super::notes::{OddRow, Skipped};
use super::texts::Texts;
use super::words::words;
use super::{MAX_ROWS, number, vocabulary};
use csv::StringRecord;

/// A lone cell longer than this, in bytes, is a remark and not an ID.
const LONGEST_LONE_ID: usize = 24;
const BATCH_ROWS: usize = 8_192;
/// Over what the first batch promises of the whole.
const SPARE_ROOM: f64 = 1.05;

pub struct Sheet {
    pub delimiter: u8,
    pub names: Vec<String>,
    pub columns: Vec<Texts>,
    /// Where each row starts.
    pub lines: Vec<u32>,
    pub skipped: Vec<Skipped>,
}

/// `progress` gets the share of the text that is read.
pub fn read(page: &Page, progress: &dyn Fn(f64)) -> Result<Sheet, TableError> {
    let (layout, text) = (layout::detect(page)?, page.text.as_bytes());
    if has_too_many_rows(text, layout.preamble.len()) {
        return Err(TableError::TooManyRows);
    }
    let sheet = Sheet {
        delimiter: layout.delimiter,
        names: layout.names.clone(),
        columns: vec![Texts::default(); layout.names.len()],
        lines: Vec::new(),
        skipped: Vec::new(),
    };
    let mut rows = Rows {
        reader: layout::reader(page, text, layout.delimiter),
        page,
        layout,
        sheet,
        records: 0,
        last_line: 0,
        in_other_table: false,
        widths: [usize::MAX; 2],
    };
    while rows.read_batch()? {
        let share = rows.reader.position().byte() as f64 / text.len() as f64;
        if rows.records == BATCH_ROWS {
            let factor = (SPARE_ROOM / share).min(MAX_ROWS as f64 / BATCH_ROWS as f64 + 1.0);
            rows.sheet.columns.iter_mut().for_each(|column| column.expect_times(factor));
        }
        progress(share);
    }
    let [narrowest_before, last_width] = rows.widths;
    let is_cut = !page.is_converted
        && rows.sheet.lines.len() > 1
        && last_width < narrowest_before.min(rows.sheet.names.len())
        && !text.ends_with(b"\n");
    match rows.sheet.lines.last() {
        None => Err(TableError::NoRows),
        Some(&line) if is_cut && line == rows.last_line => Err(TableError::CutShort { line }),
        _ => Ok(rows.sheet),
    }
}

struct Rows<'a> {
    page: &'a Page<'a>,
    layout: Layout,
    reader: csv::Reader<&'a [u8]>,
    sheet: Sheet,
    records: usize,
    last_line: u32,
    in_other_table: bool,
    /// The fewest cells in a row before the last, and the last row's.
    widths: [usize; 2],
}

impl Rows<'_> {
    /// Whether there may be more. A browser only switches to optimised code between calls, so one long loop would stay slow.
    #[inline(never)]
    fn read_batch(&mut self) -> Result<bool, TableError> {
        let mut record = StringRecord::new();
        for _ in 0..BATCH_ROWS {
            if !self.reader.read_record(&mut record).map_err(|_| TableError::NotText)? {
                return Ok(false);
            }
            self.records += 1;
            self.take(&record)?;
        }
        Ok(true)
    }

    fn take(&mut self, record: &StringRecord) -> Result<(), TableError> {
        let (layout, sheet, line) =
            (&self.layout, &mut self.sheet, line_of(record, self.page.text.as_bytes()));
        let Some(label) = record.iter().map(clean).find(|cell| !cell.is_empty()) else { return Ok(()) };
        let after_gap = line > std::mem::replace(&mut self.last_line, line) + 1;
        if self.reader.position().line() > u64::from(line) + 1 && swallowed_rows(record, layout) {
            return Err(TableError::UnclosedQuote { line });
        }
        let odd = match self.records {
            number if number <= layout.titles => Some(OddRow::Title),
            number if number <= layout.preamble.len() => return Ok(()),
            _ => oddity(record, label, layout, self.page.is_converted),
        };
        self.in_other_table = odd != Some(OddRow::RepeatedHeader)
            && (self.in_other_table || (odd.is_none() && after_gap && is_other_header(record, layout)));
        if let Some(why) = odd.or(self.in_other_table.then_some(OddRow::OtherTable)) {
            sheet.skipped.push(Skipped::new(line, why, record.iter().map(clean)));
            return Ok(());
        }
        // In a workbook no cell can slip into another column, so one beyond the header is only a jotting.
        let width = sheet.columns.len();
        if !self.page.is_converted && (width..record.len()).any(|index| !clean(&record[index]).is_empty()) {
            return Err(TableError::RowTooWide { line, found: record.len(), columns: width });
        }
        if sheet.lines.len() == MAX_ROWS {
            return Err(TableError::TooManyRows);
        }
        sheet.lines.push(line);
        self.widths = [self.widths[0].min(self.widths[1]), record.len()];
        sheet
            .columns
            .iter_mut()
            .zip(record.iter().chain(std::iter::repeat("")))
            .for_each(|(column, cell)| column.push(clean(cell)));
        Ok(())
    }
}

/// Counts lines outside quotes, which is many times quicker than reading them.
fn has_too_many_rows(text: &[u8], preamble: usize) -> bool {
    let (mut start, mut quoted, mut rows) = (0, false, 0);
    memchr::memchr_iter(b'\n', text).count() > MAX_ROWS
        && memchr::memchr2_iter(b'\n', b'"', text).any(|at| {
            quoted ^= text[at] == b'"';
            if text[at] == b'\n' && !quoted {
                rows +=
                    usize::from(text[std::mem::replace(&mut start, at)..at].iter().any(u8::is_ascii_digit));
            }
            rows > MAX_ROWS + preamble
        })
}

/// The reader's own position lies before the line breaks that precede a record.
fn line_of(record: &StringRecord, text: &[u8]) -> u32 {
    let (offset, line) =
        record.position().map_or((0, 1), |position| (position.byte() as usize, position.line()));
    let breaks = text[offset..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
    line as u32 + breaks.filter(|&&byte| byte == b'\n').count() as u32
}

/// A quote that never closes makes one cell of all the rows after it.
fn swallowed_rows(record: &StringRecord, layout: &Layout) -> bool {
    let holds_a_row =
        |line: &str| line.matches(char::from(layout.delimiter)).count() + 1 >= layout.names.len();
    record.iter().any(|cell| cell.lines().skip(1).any(holds_a_row))
}

/// `label` is the row's first filled cell.
fn oddity(record: &StringRecord, label: &str, layout: &Layout, is_converted: bool) -> Option<OddRow> {
    // Most rows start with an ID that ends in a digit, and this is asked of every row.
    if label.ends_with(|c: char| c.is_ascii_digit())
        && !label.contains([' ', ':'])
        && label.is_ascii()
        && record.len() == layout.names.len()
        && !label.eq_ignore_ascii_case(&layout.names[0])
    {
        return None;
    }
    let cells = || record.iter().map(clean).filter(|cell| !cell.is_empty());
    let repeats =
        |earlier: &StringRecord| cells().eq(earlier.iter().map(clean).filter(|cell| !cell.is_empty()));
    if let Some(index) = layout.preamble.iter().position(repeats) {
        return Some(if index < layout.titles { OddRow::Title } else { OddRow::RepeatedHeader });
    }
    if label.len() <= LONGEST_LONE_ID && vocabulary::is("total", &words(label)) {
        return Some(OddRow::Total);
    }
    let (has_colon, is_ragged) =
        (label.contains([':', '：']), !is_converted && record.len() != layout.names.len());
    let is_prose = label.len() > LONGEST_LONE_ID || label.contains(' ') || has_colon;
    let is_remark = match cells().nth(1) {
        None => is_ragged || is_prose,
        Some(_) => {
            (has_colon || (is_prose && is_ragged)) && !cells().any(|cell| number::read(cell).is_number())
        }
    };
    (is_remark || label.ends_with([':', '：'])).then_some(OddRow::Remark)
}

/// Such as a summary's, below the data: it has different words where the data has numbers.
fn is_other_header(record: &StringRecord, layout: &Layout) -> bool {
    let is_text = |cell: &&str| number::read(cell) == number::Reading::Text;
    let names: std::collections::BTreeSet<&str> =
        layout.numeric.iter().filter_map(|&column| record.get(column)).map(clean).filter(is_text).collect();
    names.len() > 1 && !record.iter().any(|cell| number::read(clean(cell)).is_number())
}
