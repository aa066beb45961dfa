//! What the reader asks of an ambiguous table, and the answers that it offers.

use super::{Problem, problem};
use crate::report::areas::reading::role_name;
use crate::report::format::{capitalised, counted, fixed, list, quoted};
use crate::study::fields::Choice;
use crate::table::choices::{Choices, DayOrder, EVERY_SHEET, Mark, RateScale, Role};
use crate::table::error::{Examples, Question};

fn described(Examples { column, cells }: &Examples) -> String {
    format!("{} (with {})", quoted(column), list(cells, "and"))
}

pub fn explain(question: &Question) -> Problem {
    const PICK: &str = "Which column should be studied?";
    match question {
        Question::NoRate => {
            problem("No column is named as a loss rate, or as energy supplied and sold.", PICK)
        }
        Question::Unknown(name) => problem(
            format!("The address asks for the column {}, which this table does not have.", quoted(name)),
            PICK,
        ),
        Question::RateOrEnergy(column) => {
            problem(format!("{} has no unit.", described(column)), "Is it a loss rate, or lost energy?")
        }
        Question::QualifiedRate(column) => problem(
            format!(
                "The only loss rate is {}, whose name says that it may not be the measured one.",
                described(column)
            ),
            PICK,
        ),
        Question::Which(role, columns) => problem(
            format!("Several columns have a like name: {}.", list(columns.iter().map(described), "and")),
            format!("Which is the {}?", role_name(*role).to_lowercase()),
        ),
        Question::RatesDisagree { column, pairs } => {
            let pairs = pairs
                .iter()
                .map(|&(stated, computed)| format!("{} against {}", fixed(stated, 2), fixed(computed, 2)));
            problem(
                format!(
                    "{} is not the rate that the energies give: {}\u{a0}%.",
                    quoted(column),
                    list(pairs, "and")
                ),
                "Which is the measured loss?",
            )
        }
        Question::Decimal { column, cell } => problem(
            format!("In {}, {} on line {} is ambiguous.", quoted(column), quoted(&cell.text), cell.line),
            "Which is this file’s decimal mark? The other one groups thousands.",
        ),
        Question::DayOrder(column) => {
            problem(format!("The dates in {} read in two ways.", described(column)), "Which comes first?")
        }
        Question::Scale(column) => problem(
            format!("{} says percent, but nearly all of it is below 1.", described(column)),
            "What does 0.45 mean there?",
        ),
        Question::Unmetered(column) => problem(
            format!("{} is energy that no meter measured.", described(column)),
            "Is it already a part of the energy sold?",
        ),
        Question::FirstMonth => {
            problem("There are twelve months, with no year and in no order.", "Which is the first?")
        }
        Question::Sheet(..) => problem("Several sheets hold losses.", "Which should be studied?"),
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
        Question::Unknown(name) => vec![role("Find the loss rate for me", name, None)],
        Question::RateOrEnergy(Examples { column, .. }) => {
            vec![role("A loss rate", column, Some(Role::Rate)), role("Lost energy", column, Some(Role::Lost))]
        }
        Question::Which(wanted, columns) => {
            columns.iter().map(|found| role(&found.column, &found.column, Some(*wanted))).collect()
        }
        Question::RatesDisagree { column, .. } => {
            vec![role("The energies", column, Some(Role::Ignore)), role(column, column, Some(Role::Rate))]
        }
        Question::Decimal { .. } => [("A point: 1.5", Mark::Point), ("A comma: 1,5", Mark::Comma)]
            .map(|(label, mark)| answer(label, &|choices| choices.decimal = Some(mark)))
            .into(),
        Question::DayOrder(_) => [("The day", DayOrder::DayFirst), ("The month", DayOrder::MonthFirst)]
            .map(|(label, order)| answer(label, &|choices| choices.dates = Some(order)))
            .into(),
        Question::Scale(_) => [("0.45\u{a0}%", RateScale::Percent), ("45\u{a0}%", RateScale::Fraction)]
            .map(|(label, scale)| answer(label, &|choices| choices.rates = Some(scale)))
            .into(),
        Question::Unmetered(Examples { column, .. }) => vec![
            role("Yes, it is in it", column, Some(Role::Ignore)),
            role("No, add it", column, Some(Role::Unmetered)),
        ],
        Question::FirstMonth => i8::OPTIONS
            .iter()
            .map(|&(month, name)| answer(&capitalised(name), &|choices| choices.first_month = Some(month)))
            .collect(),
        Question::Sheet(sheets, are_alike) => {
            let each = sheets
                .iter()
                .map(|(name, rows)| (format!("{name}, {}", counted(*rows, "row")), name.as_str()));
            let all = are_alike.then(|| ("All, each as a period".into(), EVERY_SHEET));
            each.chain(all)
                .map(|(label, name)| answer(&label, &|choices| choices.sheet = Some(name.into())))
                .collect()
        }
    }
}
