//! Finds the column that tells the areas apart.

use super::choices::Role;
use super::column::{Column, glance};
use super::error::TableError;
use super::header::Meaning;
use super::notes::Note;
use super::part::Part;
use super::texts::NONE;
use super::words::has_digit;
use super::{date, period};

/// A column called "Transformer" or "Feeder" with fewer different values is a category.
const LEAST_IDS: usize = 20;
/// An ID tells this share of the rows apart, together with the period.
const DISTINCT_SHARE: f64 = 0.9;
/// Whole numbers of one length, with this many digits and no repeats, are no measurement.
const LEAST_CODE_DIGITS: usize = 4;

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    NamedId,
    NamedLabel,
    UniqueCode,
    UniqueText,
    RepeatedLabel,
    Serial,
}

pub fn find(part: &Part) -> Option<usize> {
    let period = period::named_column(part).map(|index| &part.columns[index]);
    let best_of = |wanted: &dyn Fn(&Column) -> bool| {
        let candidates =
            part.columns.iter().enumerate().filter(|(_, column)| column.chosen.is_none() && wanted(column));
        let ranked = candidates.filter_map(|(index, column)| {
            // A code is a better ID than a name, which people retype. Over months, a meter's changes and the area's stays.
            let count = column.levels().count() as i64;
            Some((
                evidence(column, index, period)?,
                !column.labels().take(LEAST_IDS).all(has_digit),
                if period.is_some() { count } else { -count },
                index,
            ))
        });
        ranked.min().map(|best| best.3)
    };
    // Counting a column's values is slow, so the others are only tried where no name settles it.
    let is_id = |column: &Column| {
        column.header.meaning == Some(Meaning::Id) && evidence(column, 1, None) == Some(Evidence::NamedId)
    };
    part.first(Role::Id).or_else(|| best_of(&is_id)).or_else(|| best_of(&|_| true))
}

fn evidence(column: &Column, index: usize, period: Option<&Column>) -> Option<Evidence> {
    let meaning = column.header.meaning;
    if meaning == Some(Meaning::Serial)
        || (meaning.is_none() && column.counts_rows() && column.values()[0] <= 1.0)
    {
        return (period.is_none() && column.is_whole_or_text() && column.levels().count() == column.rows())
            .then_some(Evidence::Serial);
    }
    let is_named = matches!(meaning, Some(Meaning::Id | Meaning::Label | Meaning::Name));
    let is_code = column.numbers.is_some() && (column.is_code() || looks_numbered(column, index));
    if (meaning.is_some() && !is_named)
        || (column.numbers.is_some() && !is_code)
        || (!is_named && holds_dates(column))
    {
        return None;
    }
    let is_many = column.levels().count()
        >= LEAST_IDS
            .min(column.rows() / period.map_or(2, |period| 2 * period.levels().count().max(1)))
            .max(1);
    match (meaning, is_many) {
        (_, false) => None,
        (Some(Meaning::Id), _) => Some(Evidence::NamedId),
        _ if !tells_rows_apart(column, period) => is_named.then_some(Evidence::RepeatedLabel),
        _ if is_named => Some(Evidence::NamedLabel),
        _ if column.labels().take(LEAST_IDS).all(|label| has_digit(label) && !label.contains(' ')) => {
            Some(Evidence::UniqueCode)
        }
        _ => Some(Evidence::UniqueText),
    }
}

/// Whole numbers with no unit that come first and ascend, or that all have one length.
fn looks_numbered(column: &Column, index: usize) -> bool {
    let digits = column.cells.get(0).len();
    let is_even = || digits >= LEAST_CODE_DIGITS && column.cells.iter().all(|cell| cell.len() == digits);
    let ascends = || column.values().is_sorted_by(|a, b| a < b);
    column.header.unit.is_none()
        && column.is_whole_or_text()
        && (is_even() || (index == 0 && ascends()) || column.counts_rows())
}

pub fn holds_dates(column: &Column) -> bool {
    column.numbers.is_none() && reads_as_dates(column)
}

/// Numbers such as 202501 too.
pub fn reads_as_dates(column: &Column) -> bool {
    let is_date = |cell: &str| {
        date::read(cell)
            .and_then(|spelling| {
                spelling.date(date::DayOrder::DayFirst).or(spelling.date(date::DayOrder::MonthFirst))
            })
            .is_some()
    };
    let mut filled = glance(column.rows())
        .map(|row| column.cells.get(row))
        .filter(|cell| !super::number::is_missing(cell))
        .peekable();
    filled.peek().is_some() && filled.all(is_date)
}

/// The rows that have an ID, each with its ID's and its period's number, in their order.
pub fn keyed_rows(ids: &[u32], periods: Option<&[u32]>) -> Vec<(u32, u32, u32)> {
    let keyed =
        ids.iter().zip(0..).map(|(&id, row)| (id, periods.map_or(0, |periods| periods[row as usize]), row));
    let mut keyed: Vec<_> = keyed.filter(|key| key.0 != NONE).collect();
    keyed.sort_unstable();
    keyed
}

pub fn tells_rows_apart(column: &Column, period: Option<&Column>) -> bool {
    let keyed = keyed_rows(&column.levels().of_row, period.map(|period| &period.levels().of_row[..]));
    let different = keyed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).count();
    // Under merged cells only an area's first row has its ID.
    let enough_rows = period.is_some() || 2 * keyed.len() > column.rows();
    enough_rows && different as f64 >= DISTINCT_SHARE * keyed.len() as f64
}

/// Where the IDs start again in each unit or feeder, that goes before them.
pub fn qualify(part: &mut Part) -> Option<Note> {
    let id = find(part)?;
    let (ids, period) = (&part.columns[id], period::column(part, Some(id)).map(|index| &part.columns[index]));
    if ids.levels().count() == ids.rows() || tells_rows_apart(ids, period) {
        return None;
    }
    let scopes = part.columns.iter().filter(|column| {
        column.name != ids.name
            && (column.chosen == Some(Role::Unit)
                || matches!(column.meaning(), Some(Meaning::Unit | Meaning::Label)))
    });
    let mut qualified = scopes.filter(|scope| scope.levels().count() < ids.rows() / 2).map(|scope| {
        let cells = scope
            .cells
            .iter()
            .zip(ids.cells.iter())
            .map(|(scope, id)| if id.is_empty() { String::new() } else { format!("{scope} / {id}") });
        (scope.name.clone(), ids.with(cells.collect(), None))
    });
    let (scope, mut column) = qualified.find(|(_, column)| tells_rows_apart(column, period))?;
    column.chosen = Some(Role::Id);
    part.columns[id] = column;
    Some(Note::Qualified { scope })
}

/// As in 1.10000E+15, where several IDs have become one.
pub fn check_digits(ids: &Column) -> Result<(), TableError> {
    let is_rounded = |id: &&str| {
        id.split_once("E+").is_some_and(|(digits, power)| {
            digits.len() <= 8 && power.parse::<u8>().is_ok_and(|power| power >= 10)
        })
    };
    ids.labels()
        .find(is_rounded)
        .map_or(Ok(()), |id| Err(TableError::RoundedIds { column: ids.name.clone(), example: id.into() }))
}

/// A spreadsheet drops leading zeros. Where another part still has them, they are put back.
pub fn restore_zeros(parts: &mut [Part]) {
    let is_digits = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
    let padded_width = |ids: &Column| {
        let width = ids.labels().find(|id| is_digits(id) && id.len() > 1 && id.starts_with('0'))?.len();
        ids.labels().filter(|id| is_digits(id)).all(|id| id.len() >= width).then_some(width)
    };
    let mut columns: Vec<&mut Column> =
        parts.iter_mut().filter_map(|part| find(part).map(|index| &mut part.columns[index])).collect();
    let Some(width) = columns.iter().find_map(|ids| padded_width(ids)) else { return };
    for ids in columns.iter_mut().filter(|ids| !ids.labels().any(|id| id.len() > 1 && id.starts_with('0'))) {
        let padded =
            ids.cells.iter().map(|id| if is_digits(id) { format!("{id:0>width$}") } else { id.into() });
        **ids = ids.with(padded.collect(), None);
    }
}
