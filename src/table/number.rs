//! One cell as a number, however it is written.

const MISSING: [&str; 16] =
    ["", "-", "--", "---", "–", "—", "——", "/", "?", ".", "na", "n/a", "nan", "null", "none", "n.a."];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub fn read(cell: &str) -> Reading {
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
        let could_group = fraction.len() == 3
            && fraction.bytes().all(|byte| byte.is_ascii_digit())
            && is_first_group(whole);
        return Some(if could_group {
            Reading::Ambiguous(value, mark)
        } else {
            Reading::Number(value, Some(mark))
        });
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
