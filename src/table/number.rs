//! One cell as a number, however it is written.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const MISSING: [&str; 21] = [
    "", "-", "--", "---", "–", "—", "——", "/", "?", ".", "na", "n/a", "nan", "null", "none", "n.a.", "n/d",
    "\\n", "<na>", "－", "／",
];
/// A number of at most this many digits is exact as a float, and so is its quotient's rounding.
const PLAIN_DIGITS: usize = 15;
const POWERS_OF_TEN: [f64; PLAIN_DIGITS] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Missing,
    Text,
    /// With the decimal mark that its spelling proves, if any.
    Number(f64, Option<Mark>),
    /// Such as `1,614`: this value if its mark is the decimal one, and a thousand times it if not.
    Ambiguous(f64, Mark),
}

impl Reading {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(..) | Self::Ambiguous(..))
    }
}

pub fn has_percent_sign(cell: &str) -> bool {
    cell.ends_with(['%', '％'])
}

/// Drops the rounding error of a conversion, so that 100 times 0.034 is exactly 3.4.
pub fn tidy(value: f64) -> f64 {
    if value.abs() < 1e5 { (value * 1e10).round() / 1e10 } else { value }
}

#[inline]
pub fn read(cell: &str) -> Reading {
    read_plain(cell).unwrap_or_else(|| {
        if cell.is_ascii() || is_missing(cell) {
            read_any(cell)
        } else {
            read_any(&cell.nfkc().collect::<String>())
        }
    })
}

/// Digits with at most one mark, which nearly every cell is.
#[inline]
fn read_plain(cell: &str) -> Option<Reading> {
    let bytes = Some(cell.as_bytes())
        .filter(|bytes| bytes.len() <= PLAIN_DIGITS && bytes.last().is_some_and(u8::is_ascii_digit))?;
    let (mut digits, mut mark) = (0, None);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = 10 * digits + i64::from(byte - b'0'),
            b'.' | b',' if mark.is_none() => mark = Some(at),
            _ => return None,
        }
    }
    let Some(at) = mark else { return Some(Reading::Number(digits as f64, None)) };
    let (decimals, mark) = (bytes.len() - at - 1, if bytes[at] == b'.' { Mark::Point } else { Mark::Comma });
    let value = digits as f64 / POWERS_OF_TEN[decimals];
    Some(if decimals == 3 && is_first_group(&cell[..at]) {
        Reading::Ambiguous(value, mark)
    } else {
        Reading::Number(value, Some(mark))
    })
}

fn read_any(cell: &str) -> Reading {
    let number = cell.trim_end_matches(['%', '％']).trim_end();
    let signed = (number.strip_prefix(['-', '−', '–']))
        .or_else(|| number.strip_prefix('(')?.strip_suffix(')'))
        .or_else(|| number.strip_suffix('-'));
    let (sign, digits) = signed.map_or((1.0, number.trim_start_matches('+')), |digits| (-1.0, digits));
    match read_unsigned(digits) {
        Some(Reading::Number(value, mark)) if (value as f32).is_finite() => {
            Reading::Number(sign * value, mark)
        }
        Some(Reading::Ambiguous(value, mark)) => Reading::Ambiguous(sign * value, mark),
        _ if is_missing(cell) => Reading::Missing,
        _ => Reading::Text,
    }
}

pub fn is_missing(cell: &str) -> bool {
    let spreadsheet_error = cell.starts_with('#') && (cell.ends_with(['!', '?']) || cell == "#N/A");
    spreadsheet_error || MISSING.iter().any(|marker| marker.eq_ignore_ascii_case(cell))
}

fn read_unsigned(text: &str) -> Option<Reading> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == ',') {
        return None;
    }
    let Some(at) = text.bytes().rposition(|byte| byte == b'.' || byte == b',') else {
        return Some(Reading::Number(text.parse().ok().or_else(|| ungrouped(text)?.parse().ok())?, None));
    };
    let (whole, symbol, fraction) = (&text[..at], &text[at..=at], &text[at + 1..]);
    let (mark, other) = if symbol == "." { (Mark::Point, Mark::Comma) } else { (Mark::Comma, Mark::Point) };
    if whole.bytes().all(|byte| byte.is_ascii_digit()) {
        let value = if mark == Mark::Point { text.parse() } else { text.replace(',', ".").parse() }.ok()?;
        // Programs write an exponent after a point in any locale, so that proves nothing.
        let proof = Some(mark).filter(|&mark| mark == Mark::Comma || !fraction.contains(['e', 'E']));
        return read_plain(text).or(Some(Reading::Number(value, proof)));
    }
    if whole.contains(symbol) {
        return Some(Reading::Number(ungrouped(text)?.parse().ok()?, Some(other)));
    }
    Some(Reading::Number(format!("{}.{fraction}", ungrouped(whole)?).parse().ok()?, Some(mark)))
}

fn is_first_group(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

/// The digits of a whole number grouped in threes, or in twos before the last three as in India.
fn ungrouped(text: &str) -> Option<String> {
    let groups: Vec<&str> = text.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return None };
    let regular =
        is_first_group(first) && last.len() == 3 && middle.iter().all(|group| matches!(group.len(), 2 | 3));
    Some(groups.concat()).filter(|digits| regular && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::Mark::{Comma, Point};
    use super::Reading::{Ambiguous, Missing, Number, Text};
    use super::*;

    #[test]
    fn reads_each_spelling() {
        let cases = [
            ("12", Number(12.0, None)),
            ("０．９５", Number(0.95, Some(Point))),
            ("1.614e0", Number(1.614, None)),
            ("+1e3", Number(1000.0, None)),
            ("−4,5 %", Number(-4.5, Some(Comma))),
            ("(2.5)", Number(-2.5, Some(Point))),
            ("0.125", Number(0.125, Some(Point))),
            ("1,5E-02", Number(0.015, Some(Comma))),
            ("1.022,46", Number(1022.46, Some(Comma))),
            ("12,34,567.5", Number(1_234_567.5, Some(Point))),
            ("1.234.567", Number(1_234_567.0, Some(Comma))),
            ("1\u{a0}614", Number(1614.0, None)),
            ("1 614,250", Number(1614.25, Some(Comma))),
            ("-1.614", Ambiguous(-1.614, Point)),
            ("#DIV/0!", Missing),
            ("N/A", Missing),
            ("--", Missing),
            ("01.02.2025", Text),
            ("2025-01", Text),
            ("inf", Text),
            ("1e999", Text),
        ];
        for (cell, expected) in cases {
            assert_eq!(read(cell), expected, "{cell}");
        }
    }
}
