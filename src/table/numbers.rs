//! Decides which columns hold numbers, and reads them with the file's decimal mark.

use super::choices::Choices;
use super::column::{Column, glance};
use super::error::Cell;
use super::header::Meaning;
use super::notes::shown;
use super::number::{self, Mark, Reading, tidy};
use super::sheet::Sheet;
use super::texts::NONE;
use super::unit::Unit;
use super::words::words;

/// A column is numeric if at least this share of its filled cells are numbers.
const NUMERIC_SHARE: f64 = 0.6;
/// The same, where its name says that it holds a loss or an energy.
const NAMED_NUMERIC_SHARE: f64 = 0.2;
/// One decimal mark is the file's if it is this many times as common as the other.
const CLEAR_MAJORITY: usize = 10;

#[derive(Default)]
pub struct Numbers {
    /// NaN where missing.
    pub values: Vec<f64>,
    /// A cell that reads in two ways.
    pub undecided: Option<Cell>,
    /// How many cells hold text, and the first of them.
    pub unreadable: Option<(usize, Cell)>,
}

impl Numbers {
    pub fn gather(&self, rows: &[u32]) -> Self {
        let values =
            rows.iter().map(|&row| if row == NONE { f64::NAN } else { self.values[row as usize] }).collect();
        Self { values, undecided: self.undecided.clone(), unreadable: self.unreadable.clone() }
    }

    pub fn append(&mut self, more: Option<&Self>, rows: usize, factor: Option<f64>) {
        let Some(more) = more else { return self.values.resize(self.values.len() + rows, f64::NAN) };
        self.values.extend(more.values.iter().map(|&value| converted(value, factor.unwrap_or(1.0))));
        self.undecided = self.undecided.take().or_else(|| more.undecided.clone());
        if let Some((count, first)) = &more.unreadable {
            self.unreadable.get_or_insert((0, first.clone())).0 += count;
        }
    }
}

fn converted(value: f64, factor: f64) -> f64 {
    if factor == 1.0 { value } else { tidy(value * factor) }
}

/// Takes the sheet's names and cells. `progress` gets the share of the columns that is read.
pub fn type_all(sheet: &mut Sheet, choices: &Choices, progress: &dyn Fn(f64)) -> Vec<Column> {
    let named = std::mem::take(&mut sheet.names).into_iter().zip(std::mem::take(&mut sheet.columns));
    let mut columns: Vec<Column> =
        named.map(|(name, cells)| Column::new(name.clone(), choices.role_of(&name), cells, None)).collect();
    let count = columns.len() as f64;
    let scans: Vec<Option<Scan>> = columns
        .iter()
        .zip(0..)
        .map(|(column, done)| {
            progress(f64::from(done) / count);
            Scan::of(column)
        })
        .collect();
    let in_file = scans.iter().flatten().fold(Proofs::default(), |all, scan| Proofs {
        points: all.points + scan.proofs.points,
        commas: all.commas + scan.proofs.commas,
    });
    // Where commas separate the cells, a point is the decimal mark unless the file proves otherwise.
    let by_delimiter = (sheet.delimiter == b',' && in_file.commas == 0).then_some(Mark::Point);
    let file_mark = in_file.decimal_mark().or(choices.decimal).or(by_delimiter);
    for (column, scan) in columns.iter_mut().zip(scans) {
        column.numbers = scan.map(|scan| scan.resolve(file_mark, column, &sheet.lines));
    }
    columns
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
    ambiguous: Vec<(u32, Mark)>,
    text_rows: Vec<u32>,
    /// The header's, or else the first that stands beside a number.
    unit: Option<Unit>,
    /// Rows in another unit, with the factor that converts them.
    others: Vec<(u32, f64)>,
    /// The last unit that was looked up, and how it was written.
    latest: (String, Option<Unit>),
}

impl Scan {
    /// `None` for a column of text.
    fn of(column: &Column) -> Option<Self> {
        use Meaning::{Lost, Rate, Sold, Supplied};
        let (cells, new) = (&column.cells, || Self { unit: column.header.unit, ..Self::default() });
        let least =
            if matches!(column.header.meaning, Some(Rate | Lost | Sold | Supplied)) || column.is_percent() {
                NAMED_NUMERIC_SHARE
            } else {
                NUMERIC_SHARE
            };
        let is_numeric = |scan: &Self, least: f64| {
            let numbers = scan.values.iter().filter(|value| !value.is_nan()).count();
            numbers as f64 >= least * (numbers + scan.text_rows.len()) as f64
        };
        let (mut trial, mut scan) = (new(), new());
        glance(column.rows()).for_each(|row| trial.add(cells.get(row)));
        if !is_numeric(&trial, least / 2.0) {
            return None;
        }
        scan.values.reserve_exact(column.rows());
        cells.iter().for_each(|cell| scan.add(cell));
        Some(scan).filter(|scan| is_numeric(scan, least))
    }

    #[inline]
    fn add(&mut self, cell: &str) {
        let row = self.values.len() as u32;
        let reading = match number::read(cell) {
            Reading::Text => self.with_unit(cell, row).unwrap_or(Reading::Text),
            reading => reading,
        };
        match reading {
            Reading::Number(_, Some(Mark::Point)) => self.proofs.points += 1,
            Reading::Number(_, Some(Mark::Comma)) => self.proofs.commas += 1,
            Reading::Ambiguous(_, mark) => self.ambiguous.push((row, mark)),
            Reading::Text => self.text_rows.push(row),
            Reading::Number(_, None) | Reading::Missing => {}
        }
        self.values.push(if let Reading::Number(value, _) | Reading::Ambiguous(value, _) = reading {
            value
        } else {
            f64::NAN
        });
    }

    /// Such as "1.2 km".
    fn with_unit(&mut self, cell: &str, row: u32) -> Option<Reading> {
        let (digits, symbol) = cell.split_at(cell.find(char::is_alphabetic)?);
        let reading = Some(number::read(digits.trim_end())).filter(|reading| reading.is_number())?;
        if self.latest.0 != symbol {
            self.latest = (symbol.into(), Unit::named(&words(symbol)));
        }
        let unit = self.latest.1?;
        let factor = unit.factor_to(*self.unit.get_or_insert(unit))?;
        self.others.extend((factor != 1.0).then_some((row, factor)));
        Some(reading)
    }

    fn resolve(mut self, file_mark: Option<Mark>, column: &mut Column, lines: &[u32]) -> Numbers {
        let decimal = self.proofs.decimal_mark().or(file_mark);
        for &(row, _) in self.ambiguous.iter().filter(|&&(_, mark)| Some(mark) != decimal) {
            self.values[row as usize] = (self.values[row as usize] * 1000.0).round();
        }
        self.others.iter().for_each(|&(row, factor)| {
            self.values[row as usize] = converted(self.values[row as usize], factor)
        });
        if let Some(factor) =
            self.unit.and_then(|unit| unit.factor_to(Unit::PERCENT)).filter(|&factor| factor != 1.0)
        {
            self.values.iter_mut().for_each(|value| *value = converted(*value, factor));
            self.unit = Some(Unit::PERCENT);
        }
        column.header.unit = self.unit.or(column.cells.any_has(['%', '％']).then_some(Unit::PERCENT));
        let cell = |row: u32| Cell { line: lines[row as usize], text: shown(column.cells.get(row as usize)) };
        Numbers {
            values: self.values,
            undecided: self.ambiguous.first().filter(|_| decimal.is_none()).map(|&(row, _)| cell(row)),
            unreadable: self.text_rows.first().map(|&row| (self.text_rows.len(), cell(row))),
        }
    }
}
