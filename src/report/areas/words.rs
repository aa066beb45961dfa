//! The area study's answer, in words.

use crate::learn::regressor::RangeRule;
use crate::report::format::{self, count, counted, energy, fixed, list, percent, quoted, significant};
use crate::report::summary::{Answer, KeyFigure};
use crate::study::areas::result::{AreaResult, Assessment, Visit};
use crate::study::areas::verdict::{Limits, Verdict};
use crate::table::notes::{Note, OddRow, Unused};

/// Below this share of the mean's squared error removed, the answer says that the model knows little.
const WEAK_SKILL: f64 = 0.25;

pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::AboveExpected => "Above expected",
        Verdict::HeavyLoss => "Heavy loss",
        Verdict::BelowExpected => "Below expected",
        Verdict::Abnormal => "Abnormal",
        Verdict::Qualified => "Qualified",
    }
}

pub fn verdict_meaning(verdict: Verdict, limits: Limits, rule: RangeRule) -> String {
    let band = limits.qualified_up_to;
    match verdict {
        Verdict::AboveExpected if rule == RangeRule::Relative => {
            "Misses the rule: more than predicted.".into()
        }
        Verdict::BelowExpected if rule == RangeRule::Relative => {
            "Misses the rule: less than predicted.".into()
        }
        Verdict::AboveExpected => {
            "More than such an area should lose. Check for theft or faulty meters.".into()
        }
        Verdict::HeavyLoss => format!("As expected, but above {band}\u{a0}%. The network is the cause."),
        Verdict::BelowExpected => "Less than such an area plausibly loses. Check its records.".into(),
        Verdict::Abnormal => {
            format!(
                "Missing, zero, negative or above {}\u{a0}%. Never trained on.",
                fixed(limits.abnormal_above, 0)
            )
        }
        Verdict::Qualified => format!("As expected, and at most {band}\u{a0}%."),
    }
}

/// What one row of the table is.
pub fn row_noun(result: &AreaResult) -> &'static str {
    if result.assessment.is_some() && result.area_count == result.measured.len() { "area" } else { "row" }
}

/// A row's ID, or its number where the ID is empty.
pub fn row_name(result: &AreaResult, row: usize) -> String {
    Some(result.ids.get(row))
        .filter(|id| !id.is_empty())
        .map_or_else(|| format!("(row {})", row + 1), Into::into)
}

pub fn answer(result: &AreaResult) -> Answer {
    let (accuracy, unit) = (&result.accuracy, if result.assessment.is_some() { "\u{a0}points" } else { "" });
    let (rmse, baseline) =
        (significant(result.errors().mse.sqrt()), significant(accuracy.baseline_mse.sqrt()));
    let mut answer = match &result.assessment {
        Some(assessment) => flagged(result, assessment),
        None => Answer {
            headline: format!("{} is predicted with an RMSE of {rmse}", quoted(&result.target_name)),
            sentences: vec![
                "It is not a loss rate, so each row gets an expected value and a range, but no verdict."
                    .into(),
            ],
            key_figures: Vec::new(),
        },
    };
    if result.errors().mse > (1.0 - WEAK_SKILL) * accuracy.baseline_mse {
        answer.sentences.push(
            "This table’s features explain little, so the ranges are wide and say little more than which values are unusual.".into(),
        );
    }
    answer.key_figures.extend([
        KeyFigure::new(
            format!(
                "±{}{unit}",
                fixed(
                    accuracy.median_absolute_error,
                    format::decimals_for(accuracy.median_absolute_error, 2)
                )
            ),
            "median error, out of fold",
            format!("RMSE {rmse}; guessing the mean gives {baseline}"),
        ),
        KeyFigure::new(
            percent(accuracy.coverage),
            "are inside their range",
            format!("of the {} scored", counted(accuracy.rows, row_noun(result))),
        ),
    ]);
    answer
}

fn flagged(result: &AreaResult, assessment: &Assessment) -> Answer {
    let (visits, areas) = (assessment.crew_list.len(), count(result.area_count));
    let mut sentences = Vec::new();
    let headline = match visits {
        0 => format!("None of the {areas} areas loses more than it should"),
        1 => format!("1 of {areas} areas loses more than it should"),
        _ => format!("{} of {areas} areas lose more than they should", count(visits)),
    };
    if result.settings.model.rule == RangeRule::Relative {
        return by_relative_rule(result, assessment);
    }
    if visits > 0 {
        sentences.push(
            "Their measured rate is above the range expected of areas like them, so theft or metering is the likely cause. \
             A flag is a reason to look, not proof: some honest areas fall above their range too.".into(),
        );
    }
    if visits > 0 && result.area_count < result.measured.len() {
        sentences.push(
            "Areas have several rows here. Each row is judged alone, and one above its range flags its area."
                .into(),
        );
    }
    let excess: f64 = assessment.crew_list.iter().filter_map(|visit| visit.excess_kwh).sum();
    let first = if excess > 0.0 {
        KeyFigure::new(
            energy(excess),
            "lost beyond the expected",
            format!("in the {} flagged", counted(visits, "area")),
        )
    } else {
        KeyFigure::new(
            count(visits),
            "to visit",
            format!("{} of the areas", percent(visits as f64 / result.area_count as f64)),
        )
    };
    Answer { headline, sentences, key_figures: vec![first] }
}

/// A fixed tolerance is not a measure of the model's error, so missing it is no sign of theft.
fn by_relative_rule(result: &AreaResult, assessment: &Assessment) -> Answer {
    let [above, below] =
        [Verdict::AboveExpected, Verdict::BelowExpected].map(|verdict| assessment.count(verdict));
    let (tolerance, scored, noun) = (result.settings.model.tolerance, result.accuracy.rows, row_noun(result));
    let mut sentences = vec![format!(
        "The rule calls an area qualified only if its prediction is within {tolerance}\u{a0}% of its measured rate, and has no name for the rest: \
         here they are above or below expected."
    )];
    if 4 * (above + below) > scored {
        sentences.push("Out of fold, the model’s ordinary error is larger than that, so honest areas miss the rule too. Do not send crews on this result.".into());
    }
    Answer {
        headline: format!(
            "{} of {} miss the ±{tolerance}\u{a0}% rule",
            count(above + below),
            counted(scored, noun)
        ),
        sentences,
        key_figures: vec![KeyFigure::new(
            percent((above + below) as f64 / scored as f64),
            "miss the rule",
            format!("{} above it, {} below", count(above), count(below)),
        )],
    }
}

pub fn excess(visit: &Visit) -> String {
    visit.excess_kwh.map_or_else(|| format!("+{}\u{a0}points", fixed(visit.excess_points, 1)), energy)
}

/// How the file was understood.
pub fn reading(result: &AreaResult) -> Vec<String> {
    let id = result.id_column.as_ref().map_or("No column is an ID, so rows are numbered.".into(), |name| {
        format!("The ID is {}.", quoted(name))
    });
    let role = if result.assessment.is_some() { "The loss rate" } else { "The value to predict" };
    let first = format!(
        "{} with {}. {id} {role} is {}.",
        counted(result.measured.len(), "row"),
        counted(result.features.len(), "feature"),
        quoted(&result.target_name)
    );
    [first].into_iter().chain(result.notes.iter().map(note)).collect()
}

fn note(note: &Note) -> String {
    match note {
        Note::Rows { kind, count, first_line } => {
            let (verb, noun, outcome) = match kind {
                OddRow::Total => ("Skipped", "total row", ""),
                OddRow::RepeatedHeader => ("Skipped", "repeated header", ""),
                OddRow::Remark => ("Skipped", "remark", ""),
                OddRow::Short => ("Kept", "short row", " The cells that are not there count as missing."),
            };
            format!(
                "{verb} {}, {} line {first_line}.{outcome}",
                counted(*count, noun),
                if *count == 1 { "on" } else { "the first on" }
            )
        }
        Note::LeftOut { column, why } => {
            let why = match why {
                Unused::GivesAnswerAway => "it would give the loss away",
                Unused::Identifier => "it names or counts rows",
                Unused::FreeText => "it is text with too many different values",
                Unused::Constant => "it does not vary",
            };
            format!("Left out {}: {why}.", quoted(column))
        }
        Note::Unreadable { column, count, first } => format!(
            "In {}, took {} with no number as missing, such as {} on line {}.",
            quoted(column),
            counted(*count, "cell"),
            quoted(&first.text),
            first.line
        ),
        Note::Fractions { column } => {
            format!("{} holds fractions, so 0.045 was read as 4.5\u{a0}%.", quoted(column))
        }
        Note::RateFromEnergy { columns } => {
            format!("The rate was worked out from {}.", list(columns.iter().map(quoted), "and"))
        }
    }
}
