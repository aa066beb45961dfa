//! The shapes in which words and tables reach the page.

use super::figure::Figure;
use crate::run::Stage;

/// What a study found, to be read first.
pub struct Answer {
    pub headline: String,
    pub sentences: Vec<String>,
    pub key_figures: Vec<KeyFigure>,
}

pub struct KeyFigure {
    pub value: String,
    pub label: String,
    pub detail: String,
}

impl KeyFigure {
    pub fn new(value: String, label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { value, label: label.into(), detail: detail.into() }
    }
}

/// A small table, already formatted. Its first column names the rows.
pub struct TextTable {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    pub fn new<T: Into<String>>(
        caption: impl Into<String>,
        header: impl IntoIterator<Item = T>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            caption: caption.into(),
            header: header.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// From columns, each a title and a value for each of `labels`.
    pub fn of_columns(
        caption: &str,
        corner: &str,
        labels: &[&str],
        columns: impl IntoIterator<Item = (String, Vec<String>)>,
    ) -> Self {
        let (titles, columns): (Vec<String>, Vec<Vec<String>>) = columns.into_iter().unzip();
        let row = |(index, &label): (usize, &&str)| {
            [label.into()].into_iter().chain(columns.iter().map(|column| column[index].clone())).collect()
        };
        Self::new(caption, [corner.into()].into_iter().chain(titles), labels.iter().enumerate().map(row))
    }
}

/// One piece of the evidence for an answer.
pub struct Card {
    /// The stage whose result it shows.
    pub stage: Stage,
    pub content: Content,
    pub note: String,
    /// Where the paper has it.
    pub in_paper: &'static str,
    /// Whether it needs a row to itself.
    pub wide: bool,
    /// Keys of the settings that can be edited on it.
    pub settings: &'static [&'static str],
}

pub enum Content {
    Figure(Figure),
    Table(TextTable),
    /// A title and paragraphs.
    Text(&'static str, Vec<String>),
}

impl Card {
    pub fn new(stage: Stage, content: Content) -> Self {
        Self { stage, content, note: String::new(), in_paper: "", wide: false, settings: &[] }
    }

    pub fn figure(stage: Stage, figure: Figure) -> Self {
        Self::new(stage, Content::Figure(figure))
    }

    pub fn table(stage: Stage, table: TextTable) -> Self {
        Self::new(stage, Content::Table(table))
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn in_paper(self, in_paper: &'static str) -> Self {
        Self { in_paper, ..self }
    }

    pub fn wide(self) -> Self {
        Self { wide: true, ..self }
    }

    pub fn settings(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }
}
