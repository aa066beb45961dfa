//! Finds a text's delimiter and its header, below whatever titles it starts with.

use super::MAX_COLUMNS;
use super::error::TableError;
use super::number;
use csv::{Reader, ReaderBuilder, StringRecord};

/// On a tie the last wins: commas also split decimals, so they come first.
const DELIMITERS: [u8; 4] = [b',', b'|', b';', b'\t'];
const PROBED_RECORDS: usize = 200;

pub struct Layout {
    pub delimiter: u8,
    pub names: Vec<String>,
    /// The header as the file has it, to know it when it repeats.
    pub header: StringRecord,
    /// How many records come before the data.
    pub preamble: usize,
}

pub fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Without the spaces around it, or the `="…"` that keeps leading zeros in a spreadsheet.
pub fn clean(cell: &str) -> &str {
    let cell = cell.trim();
    let quoted = cell.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.unwrap_or(cell)
}

pub fn detect(text: &str) -> Result<Layout, TableError> {
    let probe = |delimiter| {
        let records: Vec<_> =
            reader(text, delimiter).into_records().map_while(Result::ok).take(PROBED_RECORDS).collect();
        (delimiter, records)
    };
    let probes = DELIMITERS.into_iter().map(probe).filter(|(_, records)| is_regular(records));
    let (delimiter, records) =
        probes.max_by_key(|(_, records)| regularity(records)).ok_or(TableError::NotATable)?;
    let counts: Vec<Counts> = records.iter().map(Counts::of).collect();
    let widest = counts.iter().map(|row| row.filled).max().unwrap_or(0);
    if widest < 2 {
        return Err(if widest == 0 { TableError::Empty } else { TableError::NotATable });
    }
    let is_wide = |row: &Counts| row.filled >= 2 && 2 * row.filled > widest;
    let first_wide = counts.iter().position(is_wide).unwrap_or(0);
    // A header may hold numbers, and so may a title, but data has numbers in the rows that follow too.
    let is_data = |index: usize| {
        let next = counts[index + 1..].iter().find(|row| row.filled > 0);
        counts[index].numbers > 0
            && next.is_none_or(|next| next.numbers > 0 || !is_wide(next))
            && (index > first_wide || 2 * counts[index].numbers >= counts[index].filled)
    };
    let Some(first_data) = (first_wide..counts.len()).find(|&index| is_data(index)) else {
        let rows = counts.iter().filter(|row| row.filled > 0).count();
        return Err(if rows == 1 { TableError::NoRows } else { TableError::NotATable });
    };
    let header =
        (first_wide..first_data).max_by_key(|&index| counts[index].different).ok_or(TableError::NoHeader)?;
    let has_units = header + 1 < first_data && counts[header + 1].filled > 1;
    let names = names(&records[header], has_units.then(|| &records[header + 1]));
    if names.len() > MAX_COLUMNS {
        return Err(TableError::TooManyColumns(names.len()));
    }
    Ok(Layout {
        delimiter,
        names,
        header: records[header].clone(),
        preamble: header + 1 + usize::from(has_units),
    })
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
    different: usize,
    numbers: usize,
}

impl Counts {
    fn of(record: &StringRecord) -> Self {
        let mut cells: Vec<&str> =
            record.iter().map(clean).filter(|cell| !number::is_missing(cell)).collect();
        let (filled, numbers) =
            (cells.len(), cells.iter().filter(|cell| number::read(cell).is_number()).count());
        cells.sort_unstable();
        cells.dedup();
        Self { filled, different: cells.len(), numbers }
    }
}

/// One line each, and all different.
fn names(header: &StringRecord, units: Option<&StringRecord>) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    let mut taken = std::collections::BTreeSet::new();
    for (index, cell) in header.iter().enumerate() {
        let mut name = clean(cell).split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(unit) =
            units.and_then(|units| units.get(index)).map(clean).filter(|unit| !number::is_missing(unit))
        {
            name = format!("{name} ({})", unit.trim_matches(['(', ')', '[', ']']));
        }
        if name.is_empty() {
            name = format!("Column {}", index + 1);
        }
        while !taken.insert(name.clone()) {
            name = format!("{name} (column {})", index + 1);
        }
        names.push(name);
    }
    names
}
