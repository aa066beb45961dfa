//! One line of a RAW file: values between commas or blanks, strings in quotes, and a comment after a slash.

use crate::grid::error::{GridError, LineFault};
use crate::grid::import::{Draft, checked, fortran_number, whole};
use num_complex::Complex64;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub struct Record<'a> {
    pub line: usize,
    /// An empty one takes its default.
    pub fields: Vec<&'a str>,
}

impl<'a> Record<'a> {
    pub fn split(line: usize, text: &'a str) -> Self {
        let (mut fields, mut rest) = (Vec::new(), text.trim_start());
        while !rest.is_empty() && !rest.starts_with('/') {
            let (field, after) = match rest.chars().next() {
                Some(quote @ ('\'' | '"')) => rest[1..].split_once(quote).unwrap_or((&rest[1..], "")),
                _ => rest.split_at(
                    rest.find(|c: char| c.is_whitespace() || c == ',' || c == '/').unwrap_or(rest.len()),
                ),
            };
            fields.push(field.trim());
            rest = after.trim_start();
            rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
        }
        Self { line, fields }
    }

    pub fn text(&self, field: usize) -> &'a str {
        self.fields.get(field).copied().unwrap_or_default()
    }

    /// A value that has no default.
    pub fn number(&self, field: usize) -> Result<f64, GridError> {
        if field >= self.fields.len() {
            return Err(LineFault::RowLength { found: self.fields.len(), needed: field + 1 }.at(self.line));
        }
        fortran_number(self.text(field), self.line)
    }

    pub fn number_or(&self, field: usize, default: f64) -> Result<f64, GridError> {
        if self.text(field).is_empty() { Ok(default) } else { self.number(field) }
    }

    /// A limit, which some programs write as `Inf` where there is none. `default` has its sign.
    pub fn limit_or(&self, field: usize, default: f64) -> Result<f64, GridError> {
        let none = default * f64::INFINITY;
        if self.text(field).parse() == Ok(none) { Ok(none) } else { self.number_or(field, default) }
    }

    /// For a value that is divided by. Zero takes the default too.
    pub fn positive_or(&self, field: usize, default: f64) -> Result<f64, GridError> {
        let value = checked(self.number_or(field, 0.0)?, self.line, |value| value >= 0.0)?;
        Ok(if value == 0.0 { default } else { value })
    }

    /// This field and the next, both zero by default.
    pub fn pair(&self, field: usize) -> Result<Complex64, GridError> {
        Ok(Complex64::new(self.number_or(field, 0.0)?, self.number_or(field + 1, 0.0)?))
    }

    /// A sign only marks a metered end or a control that is switched off, and is dropped.
    pub fn code(&self, field: usize, default: u32, range: RangeInclusive<u32>) -> Result<u32, GridError> {
        whole(self.number_or(field, default.into())?.abs(), self.line, range)
    }

    /// A bus number or a count, where zero means none.
    pub fn count(&self, field: usize) -> Result<u32, GridError> {
        self.code(field, 0, 0..=u32::MAX)
    }

    pub fn in_service(&self, field: usize) -> Result<bool, GridError> {
        Ok(self.code(field, 1, 0..=1)? == 1)
    }

    pub fn bus(&self, field: usize, draft: &Draft) -> Result<usize, GridError> {
        draft.bus_index(whole(self.number(field)?.abs(), self.line, 1..=u32::MAX)?, self.line)
    }

    /// Whether the field names another bus than the device's own as the one whose voltage it holds.
    pub fn is_remote(&self, field: usize, own: usize, draft: &Draft) -> Result<bool, GridError> {
        Ok(![0, draft.case.buses[own].number].contains(&self.count(field)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_blanks_quotes_and_comments_split_as_in_fortran() {
        let fields = |text| Record::split(1, text).fields;
        assert_eq!(fields(" 1 ,'A, B/C ' 138.0,,\t2 / it's 3"), ["1", "A, B/C", "138.0", "", "2"]);
        assert_eq!(fields("0/END"), ["0"]);
        assert_eq!(fields(",\"O'B\",'open"), ["", "O'B", "open"]);
    }
}
