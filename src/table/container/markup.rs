//! The rows of an HTML table or of an Excel 2003 XML sheet, which web systems both export as `.xls`.

use super::{Page, PageWriter};
use crate::table::error::TableError;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use std::collections::BTreeMap;

/// HTML's own limit on a cell's columns.
const WIDEST_SPAN: u32 = 1_000;

struct Cell {
    text: String,
    columns: u32,
    rows: u32,
}

#[derive(Default)]
struct Rows {
    page: PageWriter,
    row: u32,
    column: u32,
    is_open: bool,
    cell: Option<Cell>,
    /// By column, a cell of an earlier row that spans down, and the row that it ends before.
    spanning: BTreeMap<u32, (Cell, u32)>,
}

impl Rows {
    fn start_cell(&mut self, tag: &StartTag<()>) -> Result<(), TableError> {
        let number = |name: &str| {
            String::from_utf8_lossy(tag.attributes.get(name.as_bytes())?).trim().parse::<u32>().ok()
        };
        self.end_cell()?;
        self.column = number("ss:index")
            .map_or(self.column, |index| index.min(WIDEST_SPAN).saturating_sub(1).max(self.column));
        while let Some((cell, _)) = self.spanning.get(&self.column) {
            self.page.put((self.row, self.column), cell.text.trim())?;
            self.column += cell.columns;
        }
        let span =
            |html, xml| number(html).or(number(xml).map(|more| more.saturating_add(1))).unwrap_or(1).max(1);
        let (columns, rows) =
            (span("colspan", "ss:mergeacross").min(WIDEST_SPAN), span("rowspan", "ss:mergedown"));
        (self.is_open, self.cell) = (true, Some(Cell { text: String::new(), columns, rows }));
        Ok(())
    }

    fn end_cell(&mut self) -> Result<(), TableError> {
        let Some(cell) = self.cell.take() else { return Ok(()) };
        let (column, end) = (self.column, self.row.saturating_add(cell.rows));
        self.page.put((self.row, column), cell.text.trim())?;
        self.column += cell.columns;
        if cell.rows > 1 {
            self.spanning.insert(column, (cell, end));
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), TableError> {
        self.end_cell()?;
        if std::mem::take(&mut self.is_open) {
            for (&column, (cell, _)) in self.spanning.range(self.column..) {
                self.page.put((self.row, column), cell.text.trim())?;
            }
            (self.row, self.column) = (self.row + 1, 0);
            self.spanning.retain(|_, (_, end)| *end > self.row);
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        self.cell.iter_mut().for_each(|cell| cell.text.push_str(text));
    }
}

/// A web page's tables make one page, since a header and its rows are often in two.
pub fn open(text: &str) -> Result<Vec<Page<'static>>, TableError> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut rows, mut pages, mut sheet, mut open_tables) = (Rows::default(), Vec::new(), None, 0);
    for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
        match token {
            Token::StartTag(tag) => match &tag.name[..] {
                b"td" | b"th" | b"cell" => rows.start_cell(&tag)?,
                b"tr" | b"row" => rows.end_row()?,
                b"br" | b"p" | b"div" => rows.add_text(" "),
                b"table" => open_tables += i32::from(!tag.self_closing),
                b"worksheet" => {
                    sheet =
                        tag.attributes.get(&b"ss:name"[..]).map(|name| String::from_utf8_lossy(name).into())
                }
                _ => {}
            },
            Token::EndTag(tag) => match &tag.name[..] {
                b"td" | b"th" | b"cell" | b"data" => rows.end_cell()?,
                b"table" => {
                    rows.end_row()?;
                    rows.spanning.clear();
                    open_tables -= 1;
                }
                b"worksheet" => pages.push(std::mem::take(&mut rows).page.finish(sheet.take())),
                _ => {}
            },
            Token::String(text) => rows.add_text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    pages.extend((rows.row > 0).then(|| rows.page.finish(None)));
    match () {
        () if open_tables > 0 => Err(TableError::Damaged),
        () if pages.is_empty() => Err(TableError::WebPage),
        () => Ok(pages),
    }
}
