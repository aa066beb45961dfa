//! Turns a column for each month into a row for each.

use super::MAX_ROWS;
use super::choices::{Choices, Role};
use super::column::Column;
use super::date::{self, Date, DayOrder};
use super::error::TableError;
use super::header::Meaning;
use super::notes::Note;
use super::part::Part;
use super::words::words;

/// As in "2025 年 1 月 份".
const MOST_DATE_WORDS: usize = 6;
pub const PERIOD: &str = "Period";

/// Columns whose names differ only in a month.
struct Family {
    stem: String,
    members: Vec<(Date, usize)>,
    /// Whether some name has more of a date than a number up to 12.
    is_dated: bool,
}

/// The month in a name, the other words, and whether the month is more than a bare number.
pub fn month_in(name: &str) -> Option<(Date, String, bool)> {
    let words = words(name);
    let words: Vec<&str> = words.split_whitespace().collect();
    let spans = (1..=MOST_DATE_WORDS.min(words.len()))
        .rev()
        .flat_map(|length| (0..=words.len() - length).rev().map(move |start| start..start + length));
    spans.into_iter().find_map(|span| {
        // The 2 of mm² and the m of (m) are no part of a month. "Energy out" is not October.
        let (own, before) = (&words[span.clone()], span.start.checked_sub(1).map(|index| words[index]));
        let is_cut = before == Some("mm")
            || own.last() == Some(&"m")
            || (own[0] == "out" && matches!(before, Some("energy" | "ene")));
        let date = date::of_words(own).filter(|_| !is_cut)?.date(DayOrder::DayFirst)?;
        Some((
            date,
            [&words[..span.start], &words[span.end..]].concat().join(" "),
            own.len() > 1 || own[0].len() > 2,
        ))
    })
}

fn families(part: &Part) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    for (index, column) in part.columns.iter().enumerate().filter(|(_, column)| column.numbers.is_some()) {
        let Some((date, stem, is_dated)) = month_in(&column.name) else { continue };
        match families.iter_mut().find(|family| family.stem == stem) {
            Some(family) => family.members.push((date, index)),
            None => families.push(Family { stem, members: vec![(date, index)], is_dated }),
        }
    }
    families.retain(|family| family.members.len() >= if family.is_dated { 2 } else { 3 });
    families
}

/// What the members' names share, before and after the month.
fn common_name(part: &Part, family: &Family) -> String {
    let names: Vec<Vec<char>> =
        family.members.iter().map(|&(_, index)| part.columns[index].name.chars().collect()).collect();
    let shared = |at: fn(&[char], usize) -> Option<&char>| {
        (0..names[0].len())
            .take_while(|&place| names.iter().all(|name| at(name, place) == at(&names[0], place)))
            .count()
    };
    let (start, end) =
        (shared(|name, place| name.get(place)), shared(|name, place| name.iter().nth_back(place)));
    let of_month = |c: char| c.is_ascii_digit() || " _-/.,年月份".contains(c);
    let before: String = names[0][..start].iter().collect();
    let after: String = names[0][(names[0].len() - end).max(start)..].iter().collect();
    let name = format!("{} {}", before.trim_end_matches(of_month), after.trim_start_matches(of_month))
        .replace("( )", "");
    if family.stem.is_empty() { "Value".into() } else { name.trim().into() }
}

pub fn to_rows(part: &mut Part, choices: &Choices) -> Result<Option<Note>, TableError> {
    use Meaning::{Loss, Lost, Rate, Sold, Supplied};
    let families = families(part);
    let mut merged: Vec<Column> = families
        .iter()
        .map(|family| {
            let (name, first) = (common_name(part, family), &part.columns[family.members[0].1]);
            let mut column = Column::new(name.clone(), choices.role_of(&name), Default::default(), None);
            column.header.unit = first.header.unit;
            column
        })
        .collect();
    let holds_loss = |(column, family): (&Column, &Family)| {
        family.is_dated
            || column.chosen.is_some()
            || matches!(column.header.meaning, Some(Rate | Loss | Lost | Sold | Supplied))
    };
    let has_own_loss = || {
        let is_member = |index: usize| {
            families.iter().any(|family| family.members.iter().any(|member| member.1 == index))
        };
        let is_monthly =
            merged.iter().any(|column| matches!(column.header.meaning, Some(Rate | Loss | Lost | Sold)));
        part.columns.iter().any(|column| matches!(column.chosen, Some(Role::Target | Role::Rate)))
            || (!is_monthly && part.first(Role::Rate).is_some_and(|index| !is_member(index)))
    };
    if part.first(Role::Period).is_some() || !merged.iter().zip(&families).any(holds_loss) || has_own_loss() {
        return Ok(None);
    }
    let mut months: Vec<Date> = Vec::new();
    for &(date, index) in families.iter().flat_map(|family| &family.members) {
        // A report of the whole year has empty columns for the months to come.
        if !months.contains(&date) && !part.columns[index].is_empty() {
            months.push(date);
        }
    }
    let (rows, count) = (part.rows() as u32, months.len() as u32);
    if count == 0 {
        return Ok(None);
    } else if u64::from(rows) * u64::from(count) > MAX_ROWS as u64 {
        return Err(TableError::TooManyRows);
    }
    let by_area: Vec<u32> =
        (0..rows).flat_map(|row| (0..count).map(move |month| month * rows + row)).collect();
    for (column, family) in merged.iter_mut().zip(&families) {
        let piece = |month: &Date| {
            (
                family.members.iter().find(|member| member.0 == *month).map(|member| &part.columns[member.1]),
                rows as usize,
            )
        };
        *column = column.stack(&months.iter().map(piece).collect::<Vec<_>>()).gather(&by_area);
    }
    let mut index = 0..;
    part.columns.retain(|_| {
        index.next().is_some_and(|index| {
            !families.iter().any(|family| family.members.iter().any(|member| member.1 == index))
        })
    });
    part.keep_rows(&by_area.iter().map(|row| row % rows).collect::<Vec<_>>());
    // A year's total beside its months is not the energy of any one row.
    for column in part
        .columns
        .iter_mut()
        .filter(|column| matches!(column.header.meaning, Some(Rate | Loss | Lost | Sold | Supplied)))
    {
        column.header.qualified = true;
    }
    let labels: Vec<String> = months.into_iter().map(Date::label).collect();
    part.columns.push(Column::new(
        PERIOD.into(),
        None,
        labels.iter().cycle().take(by_area.len()).collect(),
        None,
    ));
    part.columns.extend(merged);
    Ok(Some(Note::Months { count: labels.len() }))
}
