//! The visible sheets of an xlsx, xlsb, xls or ods workbook.

use super::{Page, PageWriter};
use crate::table::MAX_UNPACKED_BYTES;
use crate::table::error::TableError;
use crate::table::number::tidy;
use calamine::{Data, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, Xlsx, XlsxError};
use std::io::{Cursor, Read, copy, sink};

const ZIP_START: &[u8] = b"PK\x03\x04";
const COMPOUND_START: &[u8] = b"\xD0\xCF\x11\xE0";

type Bytes<'a> = Cursor<&'a [u8]>;

/// `None` for a file of another kind.
pub fn open(bytes: &[u8]) -> Option<Result<Vec<Page<'static>>, TableError>> {
    let is_zip = bytes.starts_with(ZIP_START);
    (is_zip || bytes.starts_with(COMPOUND_START)).then(|| {
        if is_zip {
            check_archive(bytes)?;
        }
        let mut book =
            calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| why_not(bytes, is_zip))?;
        let shown = book
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
        let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
        names.into_iter().map(|name| Ok(sheet(&mut book, &name)?.finish(Some(name)))).collect()
    })
}

fn check_archive(bytes: &[u8]) -> Result<(), TableError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| TableError::Damaged)?;
    let sizes: Vec<u64> =
        (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |entry| entry.size())).collect();
    if sizes.iter().copied().fold(0, u64::saturating_add) > MAX_UNPACKED_BYTES {
        return Err(TableError::UnpacksTooLarge);
    }
    // The stated sizes only cap anything if they are true.
    for (index, size) in sizes.into_iter().enumerate() {
        let entry = archive.by_index(index).map_err(|_| TableError::NotAWorkbook)?;
        if copy(&mut entry.take(size + 1), &mut sink()).ok() != Some(size) {
            return Err(TableError::Damaged);
        }
    }
    Ok(())
}

fn why_not(bytes: &[u8], is_zip: bool) -> TableError {
    match (Xls::new(Cursor::new(bytes)), Xlsx::new(Cursor::new(bytes))) {
        (Err(XlsError::Password), _) | (_, Err(XlsxError::Password)) => TableError::Password,
        _ if is_zip => TableError::NotAWorkbook,
        _ => TableError::Damaged,
    }
}

fn sheet(book: &mut Sheets<Bytes>, name: &str) -> Result<PageWriter, TableError> {
    let mut page = PageWriter::default();
    // Only xlsx can be read a cell at a time, and with its number formats.
    if let Sheets::Xlsx(book) = book {
        let mut cells = book.worksheet_cells_reader(name).map_err(|_| TableError::Damaged)?;
        let codes = cells
            .styles()
            .iter()
            .map(|style| style.number_format.as_ref().map_or("", |format| &format.format_code));
        let formats: Vec<Format> = codes.map(Format::of).collect();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| TableError::Damaged)? {
            let format = formats.get(style).copied().unwrap_or(Format::Plain);
            page.put(cell.get_position(), &spell(cell.get_value().clone().into(), format))?;
        }
        return Ok(page);
    }
    let range = book.worksheet_range(name).map_err(|_| TableError::Damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        page.put((top + row as u32, left + column as u32), &spell(value.clone(), Format::Plain))?;
    }
    Ok(page)
}

#[derive(Clone, Copy)]
enum Format {
    Plain,
    Percent,
    /// With leading zeros, to this many digits.
    Padded(usize),
}

impl Format {
    fn of(code: &str) -> Self {
        // A sign in quotes or after a backslash is only shown, and scales nothing.
        if code.split('"').step_by(2).any(|part| part.replace("\\%", "").contains('%')) {
            Self::Percent
        } else if code.len() > 1 && code.bytes().all(|byte| byte == b'0') {
            Self::Padded(code.len())
        } else {
            Self::Plain
        }
    }
}

fn spell(value: Data, format: Format) -> String {
    // With an exponent, no number can be taken for one with grouped digits.
    let number = |value: f64| if value.fract() == 0.0 { value.to_string() } else { format!("{value:e}") };
    match (value, format) {
        (Data::Int(value), _) => spell(Data::Float(value as f64), format),
        (Data::Float(value), Format::Percent) => number(tidy(100.0 * value)) + "%",
        (Data::Float(value), Format::Padded(digits)) if value.fract() == 0.0 => format!("{value:0digits$}"),
        (Data::Float(value), _) => number(value),
        (Data::DateTime(date), _) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        (Data::String(text), _) => text,
        (other, _) => other.to_string(),
    }
}
