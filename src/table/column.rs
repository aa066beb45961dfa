//! Decides which columns hold numbers, and reads them with the file's decimal mark.

use super::error::{Cell, TableError};
use super::notes::Note;
use super::number::{self, Mark, Reading};
use super::sheet::{Lines, Sheet};
use super::texts::Texts;
use super::vocabulary::{Header, Meaning, Unit};

/// A column is numeric if at least this share of its filled cells are numbers.
const NUMERIC_SHARE: f64 = 0.6;
/// One decimal mark is the file's if it is this many times as common as the other.
const CLEAR_MAJORITY: usize = 10;
const QUOTED_CHARACTERS: usize = 40;

pub struct Column {
    pub name: String,
    pub meaning: Option<Meaning>,
    pub unit: Option<Unit>,
    pub cells: Texts,
    /// `None` for a column of text.
    pub numbers: Option<Numbers>,
}

pub struct Numbers {
    /// NaN where missing.
    pub values: Vec<f64>,
    pub has_percent_signs: bool,
    undecided: Option<Cell>,
    /// How many cells hold text, and the first of them.
    unreadable: Option<(usize, Cell)>,
}

impl Column {
    /// The values of a column that the study is about to use.
    pub fn checked_values(&self, notes: &mut Vec<Note>) -> Result<&[f64], TableError> {
        let column = self.name.clone();
        let Some(numbers) = &self.numbers else { return Err(TableError::NotNumbers { column }) };
        if let Some(cell) = numbers.undecided.clone() {
            return Err(TableError::AmbiguousNumber { column, cell });
        }
        let note = numbers.unreadable.clone().map(|(count, first)| Note::Unreadable { column, count, first });
        notes.extend(note.filter(|note| !notes.contains(note)));
        Ok(&numbers.values)
    }

    pub fn is_percent(&self) -> bool {
        self.unit == Some(Unit::Percent)
            || self.numbers.as_ref().is_some_and(|numbers| numbers.has_percent_signs)
    }
}

pub fn type_all(sheet: Sheet) -> (Vec<Column>, Vec<Note>) {
    let scans: Vec<Option<Scan>> = sheet.columns.iter().map(Scan::of).collect();
    let in_file = scans.iter().flatten().fold(Proofs::default(), |all, scan| Proofs {
        points: all.points + scan.proofs.points,
        commas: all.commas + scan.proofs.commas,
    });
    // Where commas separate the cells, a point is the decimal mark unless the file proves otherwise.
    let file_mark =
        in_file.decimal_mark().or((sheet.delimiter == b',' && in_file.commas == 0).then_some(Mark::Point));
    let columns = sheet.names.into_iter().zip(sheet.columns).zip(scans).map(|((name, cells), scan)| {
        let Header { meaning, unit } = Header::of(&name);
        let numbers = scan.map(|scan| scan.resolve(file_mark, &cells, &sheet.lines));
        Column { name, meaning, unit, cells, numbers }
    });
    (columns.collect(), sheet.notes)
}

/// How many cells prove each decimal mark.
#[derive(Clone, Copy, Default)]
struct Proofs {
    points: usize,
    commas: usize,
}

impl Proofs {
    fn decimal_mark(self) -> Option<Mark> {
        let point = (self.points > CLEAR_MAJORITY * self.commas).then_some(Mark::Point);
        point.or((self.commas > CLEAR_MAJORITY * self.points).then_some(Mark::Comma))
    }
}

#[derive(Default)]
struct Scan {
    values: Vec<f64>,
    proofs: Proofs,
    ambiguous: Vec<(usize, Mark)>,
    text_rows: Vec<usize>,
}

impl Scan {
    /// `None` for a column of text.
    fn of(cells: &Texts) -> Option<Self> {
        let (mut scan, mut numbers) = (Self::default(), 0);
        for (row, cell) in cells.iter().enumerate() {
            let reading = number::read(cell);
            numbers += usize::from(reading.is_number());
            match reading {
                Reading::Number(_, Some(Mark::Point)) => scan.proofs.points += 1,
                Reading::Number(_, Some(Mark::Comma)) => scan.proofs.commas += 1,
                Reading::Ambiguous(_, mark) => scan.ambiguous.push((row, mark)),
                Reading::Text => scan.text_rows.push(row),
                Reading::Number(_, None) | Reading::Missing => {}
            }
            scan.values.push(if let Reading::Number(value, _) | Reading::Ambiguous(value, _) = reading {
                value
            } else {
                f64::NAN
            });
        }
        (numbers as f64 >= NUMERIC_SHARE * (numbers + scan.text_rows.len()) as f64).then_some(scan)
    }

    fn resolve(mut self, file_mark: Option<Mark>, cells: &Texts, lines: &Lines) -> Numbers {
        let cell = |row: usize| Cell {
            line: lines.of_row(row),
            text: cells.get(row).chars().take(QUOTED_CHARACTERS).collect(),
        };
        let decimal = self.proofs.decimal_mark().or(file_mark);
        for &(row, _) in self.ambiguous.iter().filter(|&&(_, mark)| Some(mark) != decimal) {
            self.values[row] = (self.values[row] * 1000.0).round();
        }
        Numbers {
            values: self.values,
            has_percent_signs: cells.iter().any(number::has_percent_sign),
            undecided: self.ambiguous.first().filter(|_| decimal.is_none()).map(|&(row, _)| cell(row)),
            unreadable: self.text_rows.first().map(|&row| (self.text_rows.len(), cell(row))),
        }
    }
}
