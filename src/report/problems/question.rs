//! What the reader asks of an ambiguous table, and the answers that it offers.

use super::{Problem, problem};
use crate::report::areas::reading::role_name;
use crate::report::format::{capitalised, counted, fixed, list, quoted};
use crate::study::fields::Choice;
use crate::table::choices::{Choices, DayOrder, EVERY_SHEET, Mark, RateScale, Role};
use crate::table::error::{Examples, Question};

fn described(Examples { column, cells }: &Examples) -> String {
    trf!("{} (with {})", quoted(column), list(cells, tr!("and")))
}

pub fn explain(question: &Question) -> Problem {
    let pick = tr!("Which column should be studied?");
    match question {
        Question::NoRate => {
            problem(tr!("No column is named as a loss rate, or as energy supplied and sold."), pick)
        }
        Question::Unknown(name) => problem(
            trf!("The address asks for the column {}, which this table does not have.", quoted(name)),
            pick,
        ),
        Question::RateOrEnergy(column) => {
            problem(trf!("{} has no unit.", described(column)), tr!("Is it a loss rate, or lost energy?"))
        }
        Question::QualifiedRate(column) => problem(
            trf!(
                "The only loss rate is {}, whose name says that it may not be the measured one.",
                described(column)
            ),
            pick,
        ),
        Question::Which(role, columns) => problem(
            trf!("Several columns have a like name: {}.", list(columns.iter().map(described), tr!("and"))),
            trf!("Which is the {}?", role_name(*role).to_lowercase()),
        ),
        Question::RatesDisagree { column, pairs } => {
            let pairs = pairs
                .iter()
                .map(|&(stated, computed)| trf!("{} against {}", fixed(stated, 2), fixed(computed, 2)));
            problem(
                trf!(
                    "{} is not the rate that the energies give: {}\u{a0}%.",
                    quoted(column),
                    list(pairs, tr!("and"))
                ),
                tr!("Which is the measured loss?"),
            )
        }
        Question::Decimal { column, cell } => problem(
            trf!("In {}, {} on line {} is ambiguous.", quoted(column), quoted(&cell.text), cell.line),
            tr!("Which is this file’s decimal mark? The other one groups thousands."),
        ),
        Question::DayOrder(column) => {
            problem(trf!("The dates in {} read in two ways.", described(column)), tr!("Which comes first?"))
        }
        Question::Scale(column) => problem(
            trf!("{} says percent, but nearly all of it is below 1.", described(column)),
            tr!("What does 0.45 mean there?"),
        ),
        Question::Unmetered(column) => problem(
            trf!("{} is energy that no meter measured.", described(column)),
            tr!("Is it already a part of the energy sold?"),
        ),
        Question::FirstMonth => {
            problem(tr!("There are twelve months, with no year and in no order."), tr!("Which is the first?"))
        }
        Question::Sheet(..) => problem(tr!("Several sheets hold losses."), tr!("Which should be studied?")),
    }
}

/// Whether the user is to pick any numeric column.
pub fn asks_for_a_column(question: &Question) -> bool {
    matches!(question, Question::NoRate | Question::Unknown(_) | Question::QualifiedRate(_))
}

/// Each answer's label, and the choices that it leads to.
pub fn answers(question: &Question, now: &Choices) -> Vec<(String, Choices)> {
    let answer = |label: &str, change: &dyn Fn(&mut Choices)| {
        let mut choices = now.clone();
        change(&mut choices);
        (label.to_owned(), choices)
    };
    let role = |label: &str, column: &str, role| answer(label, &|choices| choices.assign(column, role));
    match question {
        Question::NoRate | Question::QualifiedRate(_) => Vec::new(),
        Question::Unknown(name) => vec![role(tr!("Find the loss rate for me"), name, None)],
        Question::RateOrEnergy(Examples { column, .. }) => {
            vec![
                role(tr!("A loss rate"), column, Some(Role::Rate)),
                role(tr!("Lost energy"), column, Some(Role::Lost)),
            ]
        }
        Question::Which(wanted, columns) => {
            columns.iter().map(|found| role(&found.column, &found.column, Some(*wanted))).collect()
        }
        Question::RatesDisagree { column, .. } => {
            vec![
                role(tr!("The energies"), column, Some(Role::Ignore)),
                role(column, column, Some(Role::Rate)),
            ]
        }
        Question::Decimal { .. } => [(tr!("A point: 1.5"), Mark::Point), (tr!("A comma: 1,5"), Mark::Comma)]
            .map(|(label, mark)| answer(label, &|choices| choices.decimal = Some(mark)))
            .into(),
        Question::DayOrder(_) => {
            [(tr!("The day"), DayOrder::DayFirst), (tr!("The month"), DayOrder::MonthFirst)]
                .map(|(label, order)| answer(label, &|choices| choices.dates = Some(order)))
                .into()
        }
        Question::Scale(_) => [("0.45\u{a0}%", RateScale::Percent), ("45\u{a0}%", RateScale::Fraction)]
            .map(|(label, scale)| answer(label, &|choices| choices.rates = Some(scale)))
            .into(),
        Question::Unmetered(Examples { column, .. }) => vec![
            role(tr!("Yes, it is in it"), column, Some(Role::Ignore)),
            role(tr!("No, add it"), column, Some(Role::Unmetered)),
        ],
        Question::FirstMonth => i8::OPTIONS
            .iter()
            .map(|&(month, name)| answer(&capitalised(name), &|choices| choices.first_month = Some(month)))
            .collect(),
        Question::Sheet(sheets, are_alike) => {
            let each = sheets
                .iter()
                .map(|(name, rows)| (trf!("{name}, {}", counted(*rows, tr!("row"))), name.as_str()));
            let all = are_alike.then(|| (tr!("All, each as a period").into(), EVERY_SHEET));
            each.chain(all)
                .map(|(label, name)| answer(&label, &|choices| choices.sheet = Some(name.into())))
                .collect()
        }
    }
}
