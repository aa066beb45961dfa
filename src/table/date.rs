//! One cell as a date or a month, in its usual spellings.

use super::vocabulary;
use super::words::words;
use jiff::ToSpan;
use jiff::civil;
use serde::{Deserialize, Serialize};

/// As a spreadsheet counts days, from 1954 to 2119.
const SERIAL_DAYS: std::ops::Range<i32> = 20_000..80_000;
const LONGEST: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DayOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: Option<i16>,
    pub month: i8,
    pub day: Option<i8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Clear(Date),
    /// Two numbers and then a year, such as 01/02/2025.
    Either(i32, i32, i32),
}

impl Date {
    fn new(year: Option<i32>, month: i32, day: Option<i32>) -> Option<Self> {
        let year = year.map(|year| if year < 100 { year + 2000 } else { year });
        let valid = civil::Date::new(
            year.unwrap_or(2000).try_into().ok()?,
            month.try_into().ok()?,
            day.unwrap_or(1).try_into().ok()?,
        )
        .ok()?;
        (1900..2200).contains(&valid.year()).then(|| Self {
            year: year.map(|_| valid.year()),
            month: valid.month(),
            day: day.map(|_| valid.day()),
        })
    }

    /// As in ISO 8601. With no year, it is the month's number.
    pub fn label(self) -> String {
        let parts = [self.year.map(i32::from), Some(self.month.into()), self.day.map(i32::from)];
        parts.into_iter().flatten().map(|part| format!("{part:02}")).collect::<Vec<_>>().join("-")
    }

    pub fn in_years(self) -> Option<f64> {
        Some(
            f64::from(self.year?)
                + (f64::from(self.month - 1) + f64::from(self.day.unwrap_or(1) - 1) / 31.0) / 12.0,
        )
    }
}

impl Spelling {
    pub fn date(self, order: DayOrder) -> Option<Date> {
        match (self, order) {
            (Self::Clear(date), _) => Some(date),
            (Self::Either(day, month, year), DayOrder::DayFirst)
            | (Self::Either(month, day, year), DayOrder::MonthFirst) => {
                Date::new(Some(year), month, Some(day))
            }
        }
    }
}

pub fn read(cell: &str) -> Option<Spelling> {
    let without_time = cell
        .split_once(':')
        .map_or(cell, |(before, _)| before.trim_end_matches(|c: char| c.is_ascii_digit()));
    let words = (cell.len() <= LONGEST).then(|| words(without_time))?;
    of_words(&words.split_whitespace().collect::<Vec<_>>())
}

pub fn of_words(words: &[&str]) -> Option<Spelling> {
    let (digits, others): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| word.as_bytes()[0].is_ascii_digit());
    let numbers: Vec<(i32, usize)> =
        digits.iter().map(|word| Some((word.parse().ok()?, word.len()))).collect::<Option<_>>()?;
    let telling: Vec<&str> =
        others.into_iter().filter(|word| !vocabulary::is("date filler", &format!(" {word} "))).collect();
    let named = |ending: &str| {
        Some(vocabulary::find("month", &format!(" {} {ending}", telling.join(" ")))?.number as i32)
    };
    let name = if telling.is_empty() { None } else { Some(named("").or_else(|| named("月 "))?) };
    let (year, month, day) = match (name, &numbers[..]) {
        (Some(month), []) | (None, &[(month, 1 | 2)]) => (None, month, None),
        // A spreadsheet shows the first of March as 1-Mar, and March 2025 as Mar-25.
        (Some(month), &[(1, _)]) => (None, month, None),
        (Some(month), &[(year, 2 | 4)]) => (Some(year), month, None),
        (Some(month), &[(year, 4), (day, _)] | &[(day, _), (year, 2 | 4)]) => (Some(year), month, Some(day)),
        (None, &[(serial, 5)]) if SERIAL_DAYS.contains(&serial) => {
            let date = civil::date(1899, 12, 30).checked_add(serial.days()).ok()?;
            (Some(date.year().into()), date.month().into(), Some(date.day().into()))
        }
        (None, &[(both, 6)]) if both >= 190_000 => (Some(both / 100), both % 100, None),
        (None, &[(both, 6)]) => (Some(both % 10_000), both / 10_000, None),
        (None, &[(all, 8)]) => (Some(all / 10_000), all / 100 % 100, Some(all % 100)),
        (None, &[(year, 4), (month, _)] | &[(month, _), (year, 4)]) => (Some(year), month, None),
        (None, &[(month @ ..=12, _), (year @ 13.., 2)] | &[(year @ 13.., 2), (month, _)]) => {
            (Some(year), month, None)
        }
        (None, &[(year, 4), (month, _), (day, _)]) => (Some(year), month, Some(day)),
        (None, &[(first, _), (second, _), (year, 2 | 4)]) => {
            return Some(Spelling::Either(first, second, year));
        }
        _ => return None,
    };
    Date::new(year, month, day).map(Spelling::Clear)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn label(cell: &str) -> Option<String> {
        Some(read(cell)?.date(DayOrder::DayFirst)?.label())
    }

    #[test]
    fn reads_each_spelling() {
        let groups: [(&str, &[&str]); 3] = [
            (
                "2025-03",
                &[
                    "2025-03",
                    "2025/3",
                    "202503",
                    "03/2025",
                    "Mar-25",
                    "MARCH 2025",
                    "março de 2025",
                    "2025年3月",
                    "2025M03",
                    "03/25",
                ],
            ),
            (
                "2025-03-02",
                &[
                    "2025-03-02T00:00:00Z",
                    "2/3/2025 8:00 AM",
                    "02.03.25",
                    "20250302",
                    "2-Mar-25",
                    "March 2nd, 2025",
                    "2025年3月2日",
                    "45718",
                ],
            ),
            ("03", &["3", "Mar", "3月", "三月", "1-Mar"]),
        ];
        for (expected, cells) in groups {
            cells.iter().for_each(|cell| assert_eq!(label(cell).as_deref(), Some(expected), "{cell}"));
        }
        assert_eq!(["2025-13", "30/02/2025", "2025 Q1", "DT-3", "2025", ""].map(label), [const { None }; 6]);
    }
}
