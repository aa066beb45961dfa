//! A column with its name understood and, where it holds numbers, those read.

use super::choices::Role;
use super::error::{Examples, Question, TableError};
use super::header::{Header, Meaning};
use super::notes::{Note, shown};
use super::numbers::Numbers;
use super::texts::{Levels, NONE, Texts};
use super::unit::Unit;
use std::cell::OnceCell;

const EXAMPLES: usize = 3;
/// Looks at a column's cells use at most about this many rows.
const GLANCE_ROWS: usize = 2_000;

pub struct Column {
    pub name: String,
    pub header: Header,
    /// What the user said that it is.
    pub chosen: Option<Role>,
    pub cells: Texts,
    /// `None` for a column of text.
    pub numbers: Option<Numbers>,
    levels: OnceCell<Levels>,
}

/// Evenly spaced rows. An odd step keeps out of step with months.
pub fn glance(rows: usize) -> impl Iterator<Item = usize> + Clone {
    let step = (rows.div_ceil(GLANCE_ROWS).max(1)..).find(|step| step % 2 != 0 && step % 3 != 0);
    (0..rows).step_by(step.unwrap_or(1))
}

impl Column {
    pub fn new(name: String, chosen: Option<Role>, cells: Texts, numbers: Option<Numbers>) -> Self {
        Self { header: Header::of(&name), name, chosen, cells, numbers, levels: OnceCell::new() }
    }

    /// As this one, with other content.
    pub fn with(&self, cells: Texts, numbers: Option<Numbers>) -> Self {
        Self {
            name: self.name.clone(),
            header: self.header.clone(),
            chosen: self.chosen,
            cells,
            numbers,
            levels: OnceCell::new(),
        }
    }

    /// Its values at `rows`. [`NONE`] gives a missing one.
    pub fn gather(&self, rows: &[u32]) -> Self {
        self.with(self.cells.gather(rows), self.numbers.as_ref().map(|numbers| numbers.gather(rows)))
    }

    /// One column after another, in the unit of the first. `None` stands for that many missing rows.
    pub fn stack(&self, pieces: &[(Option<&Self>, usize)]) -> Self {
        let mut cells = Texts::default();
        let is_numeric = pieces.iter().filter_map(|piece| piece.0).all(|column| column.numbers.is_some());
        let mut numbers = is_numeric.then(Numbers::default);
        for &(column, rows) in pieces {
            (0..rows).for_each(|row| cells.push(column.map_or("", |column| column.cells.get(row))));
            let factor = column.and_then(|column| column.header.unit?.factor_to(self.header.unit?));
            numbers
                .iter_mut()
                .for_each(|all| all.append(column.and_then(|column| column.numbers.as_ref()), rows, factor));
        }
        self.with(cells, numbers)
    }

    pub fn rows(&self) -> usize {
        self.cells.iter().len()
    }

    pub fn levels(&self) -> &Levels {
        self.levels.get_or_init(|| self.cells.levels())
    }

    /// The text of each level.
    pub fn labels(&self) -> impl Iterator<Item = &str> + Clone {
        self.levels().first_rows.iter().map(|&row| self.cells.get(row as usize))
    }

    /// Empty for a column of text.
    pub fn values(&self) -> &[f64] {
        self.numbers.as_ref().map_or(&[], |numbers| &numbers.values)
    }

    /// The values of a column that the study is about to use.
    pub fn checked_values(&self, notes: &mut Vec<Note>) -> Result<&[f64], TableError> {
        let column = self.name.clone();
        let Some(numbers) = &self.numbers else { return Err(TableError::NotNumbers { column }) };
        if let Some(cell) = numbers.undecided.clone() {
            return Err(Question::Decimal { column, cell }.into());
        }
        let note = numbers.unreadable.clone().map(|(count, first)| Note::Unreadable { column, count, first });
        notes.extend(note.filter(|note| !notes.contains(note)));
        Ok(&numbers.values)
    }

    /// What its name says, unless the user has said otherwise.
    pub fn meaning(&self) -> Option<Meaning> {
        self.header.meaning.filter(|_| self.chosen.is_none())
    }

    pub fn is_percent(&self) -> bool {
        self.header.unit == Some(Unit::PERCENT)
    }

    pub fn is_empty(&self) -> bool {
        match &self.numbers {
            Some(numbers) => numbers.values.iter().all(|value| value.is_nan()),
            None => self.levels().of_row.iter().all(|&level| level == NONE),
        }
    }

    pub fn is_whole_or_text(&self) -> bool {
        self.values().iter().all(|value| value.is_nan() || value.fract() == 0.0)
    }

    /// Digits that name something and measure nothing.
    pub fn is_code(&self) -> bool {
        let leading_zero = |row| matches!(self.cells.get(row).as_bytes(), [b'0', b'0'..=b'9', ..]);
        let is_named =
            matches!(self.header.meaning, Some(Meaning::Id | Meaning::Label | Meaning::Name | Meaning::Unit));
        (is_named || glance(self.rows()).any(leading_zero)) && self.is_whole_or_text()
    }

    pub fn counts_rows(&self) -> bool {
        self.values().len() > 1 && self.values().is_sorted_by(|a, b| a + 1.0 == *b)
    }

    /// Its first few different cells.
    pub fn examples(&self) -> Examples {
        let mut seen = std::collections::BTreeSet::new();
        let different = self.cells.iter().filter(|cell| !cell.is_empty() && seen.insert(*cell));
        Examples { column: self.name.clone(), cells: different.take(EXAMPLES).map(shown).collect() }
    }
}
