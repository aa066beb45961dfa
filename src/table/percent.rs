//! Puts rates in percent, however they are written.

use super::choices::{Choices, RateScale, Role};
use super::column::Column;
use super::error::Question;
use super::header::{Meaning, Quantity};
use super::notes::Note;
use super::number::{has_percent_sign, tidy};
use super::part::{Part, is_named_a_rate};
use super::unit::Unit;
use crate::numeric::stats::quantile;

/// Under a header that says percent, rates whose median is below this are still fractions.
const LEAST_MEDIAN_PERCENT: f64 = 0.25;
/// As a fraction, a transformer's load may pass 1.
const MOST_LOAD: f64 = 2.0;

pub fn convert(part: &mut Part, choices: &Choices) -> Result<Vec<Note>, Question> {
    let chosen = part.first(Role::Target).filter(|&index| is_named_a_rate(&part.columns[index]));
    let (rates, mut notes) =
        (chosen.map_or_else(|| part.candidates(Role::Rate), |index| vec![index]), Vec::new());
    for (index, column) in part.columns.iter_mut().enumerate() {
        let is_load = column.header.meaning == Some(Meaning::Asset(Quantity::Load));
        if !rates.contains(&index) && !is_load && !column.is_percent() {
            continue;
        }
        let has_sign: Vec<bool> = column.cells.iter().map(has_percent_sign).collect();
        let size = |signed: bool, share| {
            // The odd cell out may be any, but a few thousand of each kind tell its size.
            let own = column
                .values()
                .iter()
                .zip(&has_sign)
                .filter(|&(&value, &sign)| sign == signed && value > 0.0);
            quantile(
                own.step_by(has_sign.iter().filter(|&&sign| sign == signed).count() / 5_000 + 1)
                    .map(|pair| *pair.0),
                share,
            )
        };
        let (signed, bare) = (size(true, 0.5), size(false, 0.5));
        let are_fractions = match () {
            // Bare numbers among cells with a sign are on the scale that brings them nearer.
            () if !signed.is_nan() => 10.0 * bare < signed,
            () if is_load => size(false, 0.9) <= MOST_LOAD,
            () if !rates.contains(&index) || bare.is_nan() || size(false, 0.9) > 1.0 => false,
            () if choices.rates.is_some() => choices.rates == Some(RateScale::Fraction),
            () if !column.is_percent() || bare < LEAST_MEDIAN_PERCENT => true,
            () => return Err(Question::Scale(column.examples())),
        };
        if are_fractions {
            scale_up(column, &has_sign);
            notes.push(Note::Fractions { column: column.name.clone() });
        }
    }
    Ok(notes)
}

fn scale_up(column: &mut Column, has_sign: &[bool]) {
    let values = column.numbers.iter_mut().flat_map(|numbers| &mut numbers.values);
    values.zip(has_sign).filter(|pair| !pair.1).for_each(|(value, _)| *value = tidy(100.0 * *value));
    column.header.unit = Some(Unit::PERCENT);
}
