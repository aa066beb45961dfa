//! What the user has said of a table, as keys and values of the address.

use crate::study::error::StudyError;
use crate::study::fields::Choice;
use crate::table::choices::{Choices, DayOrder, Mark, RateScale, Role};

const SHEET: &str = "sheet";
const DECIMAL: &str = "decimal";
const DATES: &str = "dates";
const RATES: &str = "rates";
const FIRST_MONTH: &str = "first_month";

impl Choice for Role {
    const OPTIONS: &[(Self, &str)] = &[
        (Self::Id, "id"),
        (Self::Name, "name"),
        (Self::Period, "period"),
        (Self::Unit, "unit"),
        (Self::Rate, "rate"),
        (Self::Target, "target"),
        (Self::Supplied, "supplied"),
        (Self::Generated, "generated"),
        (Self::Sold, "sold"),
        (Self::Unmetered, "unmetered"),
        (Self::Lost, "lost"),
        (Self::Feature, "feature"),
        (Self::Category, "category"),
        (Self::Ignore, "ignore"),
    ];
}

impl Choice for Mark {
    const OPTIONS: &[(Self, &str)] = &[(Self::Point, "point"), (Self::Comma, "comma")];
}

impl Choice for DayOrder {
    const OPTIONS: &[(Self, &str)] = &[(Self::DayFirst, "dmy"), (Self::MonthFirst, "mdy")];
}

impl Choice for RateScale {
    const OPTIONS: &[(Self, &str)] = &[(Self::Percent, "percent"), (Self::Fraction, "fraction")];
}

/// A month.
impl Choice for i8 {
    const OPTIONS: &[(Self, &str)] = &[
        (1, "jan"),
        (2, "feb"),
        (3, "mar"),
        (4, "apr"),
        (5, "may"),
        (6, "jun"),
        (7, "jul"),
        (8, "aug"),
        (9, "sep"),
        (10, "oct"),
        (11, "nov"),
        (12, "dec"),
    ];
}

pub fn keys() -> impl Iterator<Item = &'static str> {
    Role::OPTIONS.iter().map(|option| option.1).chain([SHEET, DECIMAL, DATES, RATES, FIRST_MONTH])
}

/// A key that is not one of [`keys`] changes nothing.
pub fn set(choices: &mut Choices, key: &str, text: &str) -> Result<(), StudyError> {
    match key.to_lowercase().as_str() {
        SHEET => choices.sheet = Some(text.into()),
        DECIMAL => choices.decimal = Some(Choice::from_word(DECIMAL, text)?),
        DATES => choices.dates = Some(Choice::from_word(DATES, text)?),
        RATES => choices.rates = Some(Choice::from_word(RATES, text)?),
        FIRST_MONTH => choices.first_month = Some(Choice::from_word(FIRST_MONTH, text)?),
        key => Role::from_word("", key).into_iter().for_each(|role| choices.assign(text, Some(role))),
    }
    Ok(())
}

pub fn pairs(choices: &Choices) -> impl Iterator<Item = (&'static str, &str)> {
    let others = [
        (SHEET, choices.sheet.as_deref()),
        (DECIMAL, choices.decimal.map(Choice::word)),
        (DATES, choices.dates.map(Choice::word)),
        (RATES, choices.rates.map(Choice::word)),
        (FIRST_MONTH, choices.first_month.map(Choice::word)),
    ];
    let roles = choices.roles.iter().map(|(role, column)| (role.word(), column.as_str()));
    roles.chain(others.into_iter().filter_map(|(key, text)| Some((key, text?))))
}
