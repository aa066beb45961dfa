//! Opens a file as pages of delimited text: one for each sheet. The content decides, not the name.

mod markup;
mod workbook;

use super::MAX_BYTES;
use super::error::TableError;
use super::text::to_text;
use std::borrow::Cow;

const HEAD_BYTES: usize = 1 << 14;

pub struct Page<'a> {
    /// Of a workbook's sheet.
    pub name: Option<String>,
    pub text: Cow<'a, str>,
    /// Whether a [`PageWriter`] made it: with tabs, no quotes, and nothing after a row's last cell.
    pub is_converted: bool,
}

pub fn open(bytes: &[u8]) -> Result<Vec<Page<'_>>, TableError> {
    if let Some(pages) = workbook::open(bytes) {
        return pages;
    }
    let text = to_text(bytes);
    let head = &text.trim_start().as_bytes()[..text.trim_start().len().min(HEAD_BYTES)];
    // Fixed-width exports leave a stray NUL; images and archives are full of such bytes.
    let is_binary = 100 * head.iter().filter(|&&byte| byte < b'\t').count() > head.len();
    match head.first() {
        None => Err(TableError::Empty),
        Some(b'<') => markup::open(&text),
        Some(b'{') => Err(TableError::NotATable),
        _ if is_binary || head.starts_with(b"%PDF") => Err(TableError::NotText),
        _ => Ok(vec![Page { name: None, text: with_line_feeds(text), is_converted: false }]),
    }
}

/// Lines are counted by their line feeds.
fn with_line_feeds(text: Cow<str>) -> Cow<str> {
    let lone_return =
        memchr::memchr_iter(b'\r', text.as_bytes()).any(|at| text.as_bytes().get(at + 1) != Some(&b'\n'));
    if lone_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// Takes cells in reading order. A line's number is its row's.
#[derive(Default)]
struct PageWriter {
    text: String,
    row: u32,
    column: u32,
}

impl PageWriter {
    fn put(&mut self, (row, column): (u32, u32), cell: &str) -> Result<(), TableError> {
        if cell.is_empty() {
            return Ok(());
        }
        if row < self.row || (row == self.row && column < self.column) {
            return Err(TableError::Damaged);
        }
        if row > self.row {
            self.column = 0;
        }
        let gaps = [('\n', row - self.row), ('\t', column - self.column)];
        if self.text.len() as u64 + u64::from(gaps[0].1) + u64::from(gaps[1].1) > MAX_BYTES as u64 {
            return Err(TableError::UnpacksTooLarge);
        }
        self.text
            .extend(gaps.into_iter().flat_map(|(mark, count)| std::iter::repeat_n(mark, count as usize)));
        self.text.extend(cell.chars().map(|c| if c.is_ascii_control() { ' ' } else { c }));
        (self.row, self.column) = (row, column);
        Ok(())
    }

    fn finish(self, name: Option<String>) -> Page<'static> {
        Page { name, text: self.text.into(), is_converted: true }
    }
}
