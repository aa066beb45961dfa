//! The area study's answer, in words.

use crate::learn::regressor::RangeRule;
use crate::report::format::{self, count, counted, energy, fixed, percent, quoted, significant};
use crate::report::summary::{Answer, KeyFigure};
use crate::study::areas::lists::Entry;
use crate::study::areas::result::{AreaResult, Assessment};
use crate::study::areas::verdict::{Limits, Verdict};

/// Below this share of the mean's squared error removed, the answer says that the model knows little.
const WEAK_SKILL: f64 = 0.25;

pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::AboveExpected => tr!("Above expected"),
        Verdict::HeavyLoss => tr!("Heavy loss"),
        Verdict::BelowExpected => tr!("Below expected"),
        Verdict::Abnormal => tr!("Abnormal"),
        Verdict::Qualified => tr!("Qualified"),
    }
}

pub fn verdict_meaning(verdict: Verdict, limits: &Limits, rule: RangeRule) -> String {
    let band = limits.qualified_up_to;
    match verdict {
        Verdict::AboveExpected if rule == RangeRule::Relative => {
            tr!("Misses the rule: more than predicted.").into()
        }
        Verdict::BelowExpected if rule == RangeRule::Relative => {
            tr!("Misses the rule: less than predicted.").into()
        }
        Verdict::AboveExpected => {
            tr!("More than such an area should lose. Check for theft or faulty meters.").into()
        }
        Verdict::HeavyLoss => trf!("As expected, but above {band}\u{a0}%. The network is the cause."),
        Verdict::BelowExpected => tr!("Less than such an area plausibly loses. Check its records.").into(),
        Verdict::Abnormal => {
            trf!(
                "Missing, zero, negative or above {}\u{a0}%{}. Never trained on.",
                fixed(limits.abnormal_above, 0),
                if limits.of_unit.iter().any(|&own| own > limits.abnormal_above) {
                    tr!(", or more where a unit’s norm is high")
                } else {
                    ""
                }
            )
        }
        Verdict::Qualified => trf!("As expected, and at most {band}\u{a0}%."),
    }
}

/// What one row of the table is.
pub fn row_noun(result: &AreaResult) -> &'static str {
    if result.assessment.is_some() && result.area_count == result.measured.len() {
        tr!("area")
    } else {
        tr!("row")
    }
}

/// A row's ID, or its number where the ID is empty.
pub fn row_name(result: &AreaResult, row: usize) -> String {
    Some(result.rows.ids.get(row))
        .filter(|id| !id.is_empty())
        .map_or_else(|| trf!("(row {})", row + 1), Into::into)
}

pub fn answer(result: &AreaResult) -> Answer {
    let (accuracy, unit) =
        (&result.accuracy, if result.assessment.is_some() { tr!("\u{a0}points") } else { "" });
    let (rmse, baseline) =
        (significant(result.errors().mse.sqrt()), significant(accuracy.baseline_mse.sqrt()));
    let mut answer = match &result.assessment {
        Some(assessment) => flagged(result, assessment),
        None => Answer {
            headline: trf!("{} is predicted with an RMSE of {rmse}", quoted(&result.target_name)),
            sentences: vec![
                tr!("It is not a loss rate, so each row gets an expected value and a range, but no verdict.")
                    .into(),
            ],
            key_figures: Vec::new(),
        },
    };
    if result.errors().mse > (1.0 - WEAK_SKILL) * accuracy.baseline_mse {
        answer.sentences.push(
            tr!("This table’s features explain little, so the ranges are wide and say little more than which values are unusual.").into(),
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
            tr!("median error, out of fold"),
            trf!("RMSE {rmse}; guessing the mean gives {baseline}"),
        ),
        KeyFigure::new(
            percent(accuracy.coverage),
            tr!("are inside their range"),
            trf!("of the {} scored", counted(accuracy.rows, row_noun(result))),
        ),
    ]);
    answer
}

fn flagged(result: &AreaResult, assessment: &Assessment) -> Answer {
    let (visits, areas) = (assessment.lists.flagged().count(), count(result.area_count));
    let mut sentences = Vec::new();
    let headline = match visits {
        0 => trf!("None of the {areas} areas loses more than it should"),
        1 => trf!("1 of {areas} areas loses more than it should"),
        _ => trf!("{} of {areas} areas lose more than they should", count(visits)),
    };
    if result.settings.model.rule == RangeRule::Relative {
        return by_relative_rule(result, assessment);
    }
    if visits > 0 && !result.knows_the_lines() {
        sentences.push(tr!("No column is named as line length, supply radius or conductor size, so a long or thin line may be the cause, and not theft. Add a file of assets before you send a crew.").into());
    } else if visits > 0 {
        let evidence = if result.period_count() > 1 {
            tr!("Their loss has risen and stayed high, or is far above the range")
        } else {
            tr!("Their measured rate is above the range")
        };
        sentences.push(trf!("{evidence} expected of areas like them, so theft or metering is the likely cause. A flag is a reason to look, not proof."));
    }
    if !assessment.lists.deferred.is_empty() {
        sentences.push(trf!(
            "The limit on visits leaves {} of them on the list.",
            count(assessment.lists.visit.len())
        ));
    }
    if !assessment.lists.watch.is_empty() {
        sentences.push(trf!("For {} more, it is too soon to tell.", count(assessment.lists.watch.len())));
    }
    sentences
        .push(tr!("Areas are compared with each other, so theft that is everywhere looks normal.").into());
    if result.has_saved_model {
        sentences.push(tr!("The expectations come from the saved model.").into());
    }
    let excess: f64 = assessment.lists.flagged().filter_map(|entry| entry.excess_energy()).sum();
    let price = result.settings.judging.price;
    let worth = if price > 0.0 { trf!(", worth {}", fixed(excess * price, 0)) } else { String::new() };
    let first = if excess > 0.0 {
        KeyFigure::new(
            amount(result, excess),
            tr!("lost beyond the expected"),
            trf!("in the {} flagged{worth}", counted(visits, tr!("area"))),
        )
    } else {
        KeyFigure::new(
            count(visits),
            tr!("to visit"),
            trf!("{} of the areas", percent(visits as f64 / result.area_count as f64)),
        )
    };
    Answer { headline, sentences, key_figures: vec![first] }
}

/// A fixed tolerance is not a measure of the model's error, so missing it is no sign of theft.
fn by_relative_rule(result: &AreaResult, assessment: &Assessment) -> Answer {
    let [above, below] =
        [Verdict::AboveExpected, Verdict::BelowExpected].map(|verdict| assessment.count(verdict));
    let (tolerance, scored, noun) =
        (result.settings.judging.tolerance, result.accuracy.rows, row_noun(result));
    let mut sentences = vec![trf!(
        "The rule calls an area qualified only if its prediction is within {tolerance}\u{a0}% of its measured rate, and has no name for the rest: \
         here they are above or below expected."
    )];
    if 4 * (above + below) > scored {
        sentences.push(tr!("Out of fold, the model’s ordinary error is larger than that, so honest areas miss the rule too. Do not send crews on this result.").into());
    }
    Answer {
        headline: trf!(
            "{} of {} miss the ±{tolerance}\u{a0}% rule",
            count(above + below),
            counted(scored, noun)
        ),
        sentences,
        key_figures: vec![KeyFigure::new(
            percent((above + below) as f64 / scored as f64),
            tr!("miss the rule"),
            trf!("{} above it, {} below", count(above), count(below)),
        )],
    }
}

pub fn energy_unit(result: &AreaResult) -> &'static str {
    if result.is_in_kwh() { "kWh" } else { tr!("file’s units") }
}

pub fn amount(result: &AreaResult, value: f64) -> String {
    if result.is_in_kwh() { energy(value) } else { trf!("{}\u{a0}units", significant(value)) }
}

pub fn excess(result: &AreaResult, entry: &Entry) -> String {
    entry
        .excess_energy()
        .map_or_else(|| trf!("+{}\u{a0}points", fixed(entry.excess_points, 1)), |value| amount(result, value))
}
