//! The shapes in which words and tables reach the page.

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
    pub caption: &'static str,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}
