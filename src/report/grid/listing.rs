//! A table of any length, which sorts, searches and downloads.

use crate::grid::headroom::Element;
use crate::numeric::order::sorted_by;
use crate::report::format::fixed;
use crate::report::spreadsheet::{self, inert};
use std::cmp::Ordering;

pub struct Listing {
    pub title: &'static str,
    pub columns: Vec<Column>,
    count: usize,
    /// In the order that shows first. A large network's rows are made only as they are shown.
    pub row: Box<dyn Fn(usize) -> Row + Send + Sync>,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub title: &'static str,
    /// `None` for text.
    pub decimals: Option<usize>,
}

impl Column {
    pub fn text(title: &'static str) -> Self {
        Self { title, decimals: None }
    }

    pub fn number(title: &'static str, decimals: usize) -> Self {
        Self { title, decimals: Some(decimals) }
    }
}

pub struct Row {
    pub cells: Vec<Cell>,
    /// What a click on it picks.
    pub element: Option<Element>,
}

pub enum Cell {
    Text(String),
    Number(Option<f64>),
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(Some(number))
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Self {
        Self::Number(number)
    }
}

impl Cell {
    pub fn display(&self, column: Column) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => fixed(number.unwrap_or(f64::NAN), column.decimals.unwrap_or(0)),
        }
    }

    /// Texts go by the first number in them, so that bus 9 comes before bus 10.
    fn compare(&self, other: &Self) -> Ordering {
        let number = |text: &str| {
            text.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse::<u64>().ok())
        };
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => (number(a), a).cmp(&(number(b), b)),
            (Self::Number(Some(a)), Self::Number(Some(b))) => a.total_cmp(b),
            _ => Ordering::Equal,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sort {
    pub column: usize,
    pub descending: bool,
}

impl Listing {
    pub fn new<T: Send + Sync + 'static>(
        title: &'static str,
        columns: impl Into<Vec<Column>>,
        items: Vec<T>,
        row: impl Fn(&T) -> Row + Send + Sync + 'static,
    ) -> Self {
        Self {
            title,
            columns: columns.into(),
            count: items.len(),
            row: Box::new(move |index| row(&items[index])),
        }
    }

    /// The indices of the rows whose text holds `search`. Absent values come last, either way.
    pub fn order(&self, sort: Option<Sort>, search: &str) -> Vec<usize> {
        let plain = |text: &str| text.to_lowercase().replace('–', "-").replace('\u{a0}', " ");
        let search = plain(search.trim());
        let holds = |cell: &Cell| matches!(cell, Cell::Text(text) if plain(text).contains(&search));
        let mut order: Vec<usize> = (0..self.count).collect();
        order.retain(|&row| search.is_empty() || (self.row)(row).cells.iter().any(holds));
        if let Some(Sort { column, descending }) = sort {
            let cells: Vec<Cell> =
                (0..self.count).map(|row| (self.row)(row).cells.swap_remove(column)).collect();
            order = sorted_by(order, |&a, &b| {
                let [a, b] = [a, b].map(|row| &cells[row]);
                let is_absent = |cell: &Cell| matches!(cell, Cell::Number(None));
                is_absent(a).cmp(&is_absent(b)).then(if descending { b.compare(a) } else { a.compare(b) })
            });
        }
        order
    }

    pub fn csv(&self) -> Option<Vec<u8>> {
        let mut writer = spreadsheet::writer();
        writer.write_record(self.columns.iter().map(|column| column.title)).ok()?;
        for row in (0..self.count).map(&self.row) {
            let cells = row.cells.iter().map(|cell| match cell {
                Cell::Text(text) => inert(text),
                Cell::Number(number) => number.map(|number| number.to_string()).unwrap_or_default(),
            });
            writer.write_record(cells).ok()?;
        }
        writer.into_inner().ok()
    }
}
