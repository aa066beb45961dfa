//! The area study in words and small tables.

use crate::learn::range::WIDTH;
use crate::report::format::{self, count, counted, energy, fixed, list, percent, quoted, significant};
use crate::report::summary::{Answer, KeyFigure, TextTable};
use crate::study::areas::classify::class_name;
use crate::study::areas::cross_validate::{FOLDS, MOST_FEATURES};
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

pub fn verdict_meaning(verdict: Verdict, limits: Limits) -> String {
    let band = limits.qualified_up_to;
    match verdict {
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
        (significant(accuracy.errors.mse.sqrt()), significant(accuracy.baseline_mse.sqrt()));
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
    if accuracy.errors.mse > (1.0 - WEAK_SKILL) * accuracy.baseline_mse {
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

pub fn excess(visit: &Visit) -> String {
    visit.excess_kwh.map_or_else(|| format!("+{}\u{a0}points", fixed(visit.excess_points, 1)), energy)
}

pub fn model_method(result: &AreaResult) -> String {
    format!(
        "Each expected value comes from a model that never saw that {}: a robust trend with about {} on top, in {FOLDS} folds. \
         Its range is {WIDTH} robust standard deviations either side.",
        if result.assessment.is_some() { "area" } else { "row" },
        counted(result.accuracy.trees, "boosted tree"),
    )
}

pub fn ranking_method(result: &AreaResult) -> String {
    let mut text = format!(
        "The squared error that boosted trees remove with each feature, on {}. ρ is Spearman’s rank correlation with {}.",
        rows_used(result.ranked_rows, result.accuracy.rows),
        quoted(&result.target_name),
    );
    if result.features.len() > MOST_FEATURES {
        text +=
            &format!(" Each fold chose its own {MOST_FEATURES} of the {} features.", result.features.len());
    }
    text
}

fn rows_used(used: usize, of: usize) -> String {
    if used < of { format!("a seeded sample of {}", counted(used, "row")) } else { counted(used, "row") }
}

pub fn classes_method(result: &AreaResult) -> String {
    let classes = &result.classes;
    if classes.features.is_empty() {
        return "Classes need a numeric feature that most rows have, and this table has none.".into();
    }
    let found = match classes.classes.len() {
        0 => "No dense group of rows stands out.".into(),
        1 => "The rows form one continuous group.".into(),
        number => format!("The rows fall into {number} classes."),
    };
    let sampled = if result.ranked_rows < result.accuracy.rows { usize::MAX } else { 0 };
    format!(
        "{found} DBSCAN ran on the top-ranked numeric features of {}, with MinPts {} and a radius of {} standard deviations, \
         from the knee of the k-distance curve. Classes describe the table; the model does not use them.",
        rows_used(classes.clustered_rows, sampled),
        classes.min_points,
        fixed(classes.radius.into(), 2),
    )
}

pub fn class_table(result: &AreaResult) -> TextTable {
    let classes = &result.classes;
    let header = ["Class".into(), "Rows".into()].into_iter().chain(classes.features.iter().cloned());
    let mut rows: Vec<Vec<String>> = (classes.classes.iter().zip(0..))
        .map(|(class, index)| {
            let values = class.centre.iter().chain([&class.median]).map(|&value| significant(value));
            [class_name(index).to_string(), count(class.size)].into_iter().chain(values).collect()
        })
        .collect();
    let unclassified = classes.of_row.iter().filter(|class| class.is_none()).count();
    let blanks = std::iter::repeat_n(format::ABSENT.to_owned(), classes.features.len() + 1);
    rows.push(["No class".into(), count(unclassified)].into_iter().chain(blanks).collect());
    TextTable {
        caption: "Classes and their centres",
        header: header.chain([format!("{}, median", result.target_name)]).collect(),
        rows,
    }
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
