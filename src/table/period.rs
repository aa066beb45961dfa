//! The period of each row, in the order of time.

use super::Labelled;
use super::choices::{Choices, Role};
use super::column::Column;
use super::date::{self, Date, DayOrder, Spelling};
use super::error::Question;
use super::header::Meaning;
use super::identity::{keyed_rows, reads_as_dates, tells_rows_apart};
use super::part::Part;
use super::texts::{NONE, Texts};
use super::words::words;

/// Dates are months unless more than this share of an area's rows share a month with another date.
const DAILY_SHARE: f64 = 0.1;

/// Of several, the one with the fewest values: a billing month before a reading date.
pub fn named_column(part: &Part) -> Option<usize> {
    let varied = |&index: &usize| {
        Some(part.columns[index].levels().count()).filter(|&count| count > 1).unwrap_or(usize::MAX)
    };
    part.candidates(Role::Period).into_iter().min_by_key(varied).or_else(|| part.meaning(Meaning::Year))
}

/// By its name, or as the dates that tell an area's rows apart.
pub fn column(part: &Part, id: Option<usize>) -> Option<usize> {
    named_column(part).or_else(|| {
        let ids = Some(&part.columns[id?]).filter(|ids| !tells_rows_apart(ids, None))?;
        part.columns.iter().position(|column| {
            column.chosen.is_none()
                && (column.numbers.is_none() || matches!(column.cells.get(0).len(), 6 | 8))
                && reads_as_dates(column)
                && tells_rows_apart(ids, Some(column))
        })
    })
}

/// The date of each of the column's levels, where most are dates.
pub fn dates(column: &Column, choices: &Choices) -> Result<Option<Vec<Option<Date>>>, Question> {
    let spellings: Vec<Option<Spelling>> = column.labels().map(date::read).collect();
    let read = |order| {
        spellings
            .iter()
            .map(|spelling| spelling.and_then(|spelling| spelling.date(order)))
            .collect::<Vec<_>>()
    };
    let [day_first, month_first] = [DayOrder::DayFirst, DayOrder::MonthFirst].map(read);
    // More dates that exist prove an order. So do dates that all fall on the first of a month.
    let merit = |dates: &[Option<Date>]| {
        (dates.iter().flatten().count(), dates.iter().flatten().all(|date| date.day == Some(1)))
    };
    let is_day_first = match (merit(&day_first).cmp(&merit(&month_first)), choices.dates) {
        (proof, _) if proof.is_ne() => proof.is_gt(),
        (_, Some(order)) => order == DayOrder::DayFirst,
        _ if day_first == month_first => true,
        _ if spellings.len() == 1 => return Ok(None),
        _ => return Err(Question::DayOrder(column.examples())),
    };
    let dates = if is_day_first { day_first } else { month_first };
    Ok(Some(dates).filter(|dates| 2 * dates.iter().flatten().count() > dates.len()))
}

/// Labels of dates are written as in ISO 8601. Other labels stay, in the order of their numbers.
pub fn read(part: &Part, index: usize, id: Option<usize>, choices: &Choices) -> Result<Labelled, Question> {
    let column = &part.columns[index];
    let Some(dates) = dates(column, choices)? else {
        let number = |word: &str| word.parse::<u64>().ok();
        // The largest number, a year, counts first: "Q1 2026" follows "Q4 2025".
        let sort_key = |label: &str| {
            let numbers: Vec<u64> = words(label).split_whitespace().filter_map(number).collect();
            (numbers.iter().copied().find(|&number| number > 1900), numbers)
        };
        let mut order: Vec<(&str, u32)> = column.labels().zip(0..).collect();
        order.sort_by_cached_key(|(label, _)| sort_key(label));
        let mut places = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&(_, level), place)| places[level as usize] = place);
        let of_row = column
            .levels()
            .of_row
            .iter()
            .map(|&level| places.get(level as usize).copied().unwrap_or(NONE))
            .collect();
        return Ok(Labelled { labels: order.into_iter().map(|pair| pair.0).collect(), of_row });
    };
    let years = part.meaning(Meaning::Year).map_or(&[][..], |index| part.columns[index].values());
    let date_of = |(row, &level): (usize, &u32)| {
        let date = (*dates.get(level as usize)?)?;
        Some(Date {
            year: date.year.or(years.get(row).filter(|year| !year.is_nan()).map(|&year| year as i16)),
            ..date
        })
    };
    let of_row: Vec<Option<Date>> = column.levels().of_row.iter().enumerate().map(date_of).collect();
    let is_yearless = of_row.iter().flatten().all(|date| date.year.is_none());
    let first_month = if is_yearless { first_month(&dates, column, choices)? } else { 1 };
    let months = labelled(of_row.iter().map(|date| date.map(|date| Date { day: None, ..date })), first_month);
    let Some(ids) = id.filter(|_| dates.iter().flatten().any(|date| date.day.is_some())) else {
        return Ok(months);
    };
    let days = labelled(of_row.into_iter(), first_month);
    let pairs = |periods: &Labelled| {
        keyed_rows(&part.columns[ids].levels().of_row, Some(&periods.of_row))
            .chunk_by(|a, b| (a.0, a.1) == (b.0, b.1))
            .count() as f64
    };
    Ok(if pairs(&months) < (1.0 - DAILY_SHARE) * pairs(&days) { days } else { months })
}

/// With no year, a run of months starts after its gap, and a whole year where the file starts it.
fn first_month(dates: &[Option<Date>], column: &Column, choices: &Choices) -> Result<i8, Question> {
    let months: Vec<i8> = dates.iter().flatten().map(|date| date.month).collect();
    let gap_before = |month: &i8| months.iter().map(|other| (month - other - 1).rem_euclid(12)).min();
    let first = months[0];
    match () {
        () if (1..=12).any(|month| !months.contains(&month)) => {
            Ok(months.iter().copied().max_by_key(|month| (gap_before(month), -month)).unwrap_or(first))
        }
        () if months.is_sorted_by_key(|month| (month - first).rem_euclid(12)) => {
            Ok(choices.first_month.unwrap_or(first))
        }
        () if column.numbers.is_some() => Ok(choices.first_month.unwrap_or(1)),
        () => choices.first_month.ok_or(Question::FirstMonth),
    }
}

fn labelled(dates: impl Iterator<Item = Option<Date>> + Clone, first_month: i8) -> Labelled {
    let order = |date: Date| (date.year.is_none() && date.month < first_month, date);
    let different: std::collections::BTreeSet<_> = dates.clone().flatten().map(order).collect();
    let different: Vec<_> = different.into_iter().collect();
    let of_row = dates
        .map(|date| {
            date.and_then(|date| different.binary_search(&order(date)).ok())
                .map_or(NONE, |place| place as u32)
        })
        .collect();
    Labelled { labels: different.into_iter().map(|(_, date)| date.label()).collect::<Texts>(), of_row }
}
