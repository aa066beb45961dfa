//! Finds a page's delimiter and its header, below whatever titles it starts with.

use super::MAX_COLUMNS;
use super::container::Page;
use super::error::TableError;
use super::{names, number};
use csv::{Reader, ReaderBuilder, StringRecord};

/// On a tie the last wins: commas also split decimals, so they come first.
const DELIMITERS: [u8; 4] = [b',', b'|', b';', b'\t'];
const PROBED_RECORDS: usize = 200;
/// Enough for the probed records of any table, so that a file with no line break is not read whole.
const PROBED_BYTES: usize = 1 << 22;

pub struct Layout {
    pub delimiter: u8,
    pub names: Vec<String>,
    /// The records before the data, to know them when they repeat.
    pub preamble: Vec<StringRecord>,
    /// How many of those are titles and notes.
    pub titles: usize,
    /// The columns in which the first row of data has a number.
    pub numeric: Vec<usize>,
}

pub fn reader<'a>(page: &Page, bytes: &'a [u8], delimiter: u8) -> Reader<&'a [u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .quoting(!page.is_converted)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes)
}

/// Without the spaces around it, or the `="…"` or apostrophe that keeps leading zeros in a spreadsheet.
#[inline]
pub fn clean(cell: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_alphanumeric);
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
        return cell;
    }
    let cell = cell
        .trim_matches(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}'));
    let quoted = cell.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let marked = || {
        cell.strip_prefix('\'')
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@".contains(c)))
    };
    quoted.or_else(marked).unwrap_or(cell)
}

pub fn detect(page: &Page) -> Result<Layout, TableError> {
    let (delimiter, mut records) = probe(page)?;
    let counts: Vec<Counts> = records.iter().map(Counts::of).collect();
    let widest = counts.iter().map(|row| row.filled).max().unwrap_or(0);
    if widest < 2 {
        return Err(if widest == 0 { TableError::Empty } else { TableError::NotATable });
    }
    let is_wide = |row: &Counts| row.filled >= 2 && 2 * row.filled > widest;
    let first_wide = counts.iter().position(is_wide).unwrap_or(0);
    // A header may hold numbers, and so may a title, but data has numbers in the rows that follow too.
    let is_data = |index: usize| {
        let (row, next) = (&counts[index], counts[index + 1..].iter().find(|row| row.filled > 0));
        row.numbers > 0
            && next.is_none_or(|next| next.numbers > 0 || !is_wide(next))
            && (index > first_wide || 2 * row.numbers >= row.filled)
    };
    // A table of text alone may still hold assets or findings.
    let first_data = (first_wide..counts.len()).find(|&index| is_data(index)).unwrap_or(first_wide + 1);
    let main = (0..first_data)
        .max_by_key(|&index| counts[index].different)
        .filter(|&index| counts[index].different >= 2)
        .ok_or(TableError::NoHeader)?;
    let (rows, names) = names::around(&records[..first_data], main);
    if names.len() > MAX_COLUMNS {
        return Err(TableError::TooManyColumns(names.len()));
    }
    let cells = records.get(first_data).into_iter().flatten().enumerate();
    let numeric =
        cells.filter(|(_, cell)| number::read(clean(cell)).is_number()).map(|pair| pair.0).collect();
    records.truncate(rows.end);
    Ok(Layout { delimiter, names, preamble: records, titles: rows.start, numeric })
}

fn probe(page: &Page) -> Result<(u8, Vec<StringRecord>), TableError> {
    let head = &page.text.as_bytes()[..page.text.len().min(PROBED_BYTES)];
    let with = |delimiter| {
        (
            delimiter,
            reader(page, head, delimiter)
                .into_records()
                .map_while(Result::ok)
                .take(PROBED_RECORDS)
                .collect::<Vec<_>>(),
        )
    };
    if page.is_converted {
        return Ok(with(b'\t'));
    }
    let probes = DELIMITERS.into_iter().map(with).filter(|(_, records)| is_regular(records));
    probes.max_by_key(|(_, records)| regularity(records)).ok_or(TableError::NotATable)
}

/// Prose has commas too, but not the same number in line after line.
fn is_regular(records: &[StringRecord]) -> bool {
    let filled = records.iter().filter(|record| !record.as_slice().trim().is_empty()).count();
    3 * regularity(records) >= filled.max(1)
}

/// How many records have the most common width, of those that the delimiter splits at all.
fn regularity(records: &[StringRecord]) -> usize {
    let mut widths: Vec<usize> = records.iter().map(StringRecord::len).filter(|&width| width > 1).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0)
}

struct Counts {
    filled: usize,
    /// Different texts that are not numbers.
    different: usize,
    numbers: usize,
}

impl Counts {
    fn of(record: &StringRecord) -> Self {
        let filled = record.iter().map(clean).filter(|cell| !number::is_missing(cell));
        let (numbers, mut texts): (Vec<&str>, Vec<&str>) =
            filled.partition(|cell| number::read(cell).is_number());
        let filled = numbers.len() + texts.len();
        texts.sort_unstable();
        texts.dedup();
        Self {
            filled,
            different: texts.len(),
            numbers: if names::counts_up(&numbers) { 0 } else { numbers.len() },
        }
    }
}
