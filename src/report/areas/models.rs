//! The cards that show the models' out-of-fold predictions and errors.

use super::figures::{measured_against_expected, quantity};
use super::rows_used;
use super::words::{row_name, verdict_name};
use crate::learn::regressor::RangeRule;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Datum, Figure, Key, Series, Style};
use crate::report::format::{counted, fixed, significant};
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;
use crate::study::areas::compare::Model;
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;

const EXAMPLES_PER_VERDICT: usize = 2;

pub fn model_name(model: Model) -> &'static str {
    match model {
        Model::Gbdt => "GBDT",
        Model::Forest => tr!("Random forest"),
        Model::Svr => "SVR",
    }
}

/// A sentence, where the model trains on a sample.
fn sampling(result: &AreaResult, model: Model) -> String {
    let most = model.most_rows(&result.settings);
    if result.accuracy.training_rows > most {
        trf!(" {} trains on {} in each fold.", model_name(model), rows_used(most, true))
    } else {
        String::new()
    }
}

pub fn out_of_fold(result: &AreaResult) -> Vec<Card> {
    let model = &result.settings.model;
    let range = match model.rule {
        RangeRule::Calibrated => {
            trf!("is {} robust standard deviations either side", result.settings.judging.width)
        }
        RangeRule::Relative => {
            trf!("holds the rates that it misses by at most {}\u{a0}%", result.settings.judging.tolerance)
        }
    };
    let note = trf!(
        "Each expected value comes from a model that never saw that {}: {}{}{}, in {} folds. Its range {range}.{}",
        if result.assessment.is_some() { tr!("area") } else { tr!("row") },
        if model.trend { tr!("a robust trend and ") } else { "" },
        if model.early_stop { tr!("about ") } else { "" },
        counted(result.accuracy.trees, tr!("boosted tree")),
        result.settings.folds,
        sampling(result, Model::Gbdt),
    );
    vec![Card::figure(Stage::CrossValidate, measured_against_expected(result)).note(note)]
}

pub fn comparison(result: &AreaResult) -> Vec<Card> {
    if !result.settings.compare {
        return Vec::new();
    }
    let rows = result.models.iter().map(|score| {
        let errors = score.errors;
        vec![
            model_name(score.model).into(),
            significant(errors.mse),
            fixed(errors.max_relative_error, 1),
            fixed(errors.mean_relative_error, 1),
        ]
    });
    let table = TextTable::new(
        tr!("The three models’ errors"),
        [tr!("Model"), "MSE", tr!("Greatest relative error (%)"), tr!("Mean relative error (%)")],
        rows,
    );
    let note = trf!(
        "Out of fold, over {}. All three have the same folds, training rows and features.{}",
        counted(result.accuracy.rows, tr!("row")),
        Model::ALL.map(|model| sampling(result, model)).concat()
    );
    let measured = result.shown_rows.iter().map(|&row| result.measured[row as usize]);
    let mut predictions = by_model(result, |predicted, _| predicted);
    predictions.push(along_rows(result, Key::new(tr!("Measured"), Tone::Ink, Style::Dot), measured));
    let errors = by_model(result, |predicted, measured| 100.0 * (predicted / measured - 1.0));
    let figure = |title: &str, y: String, series| {
        Card::figure(
            Stage::Compare,
            Figure::plot(title, Axis::whole(tr!("Row of the first fold")), Axis::linear(y), series),
        )
    };
    vec![
        Card::table(Stage::Compare, table).note(note).in_paper(tr!("Table 3")).wide(),
        figure(tr!("Prediction curves"), trf!("Measured and predicted {}", quantity(result)), predictions)
            .in_paper(tr!("Figure 8a")),
        figure(tr!("Error curves"), tr!("Relative error (%)").into(), errors).in_paper(tr!("Figure 8b")),
    ]
}

fn along_rows(result: &AreaResult, key: Key, values: impl Iterator<Item = f64>) -> Series {
    let datum = |((&row, y), x): ((&u32, f64), u32)| Datum {
        x: x.into(),
        y,
        name: Some(row_name(result, row as usize)),
        row: Some(row as usize),
    };
    Series { key, points: result.shown_rows.iter().zip(values).zip(1..).map(datum).collect() }
}

/// A line for each model, of a value made from its prediction and the measured one.
fn by_model(result: &AreaResult, value: fn(f64, f64) -> f64) -> Vec<Series> {
    let lines = result.models.iter().enumerate().map(|(index, score)| {
        let values = score
            .shown
            .iter()
            .zip(&result.shown_rows)
            .map(|(&predicted, &row)| value(predicted, result.measured[row as usize]));
        along_rows(result, Key::new(model_name(score.model), Tone::nth(index), Style::Line), values)
    });
    lines.collect()
}

pub fn examples(result: &AreaResult) -> Vec<Card> {
    if result.assessment.is_none()
        || (result.settings.model.rule != RangeRule::Relative && !result.settings.compare)
    {
        return Vec::new();
    }
    let of = |verdict: Verdict| {
        (0..result.measured.len())
            .filter(move |&row| result.verdict(row) == Some(verdict))
            .take(EXAMPLES_PER_VERDICT)
            .map(move |row| {
                let (measured, expected) = (result.measured[row], result.forecasts[row].expected);
                let error = if verdict == Verdict::Abnormal {
                    f64::NAN
                } else {
                    100.0 * (expected / measured - 1.0).abs()
                };
                vec![
                    row_name(result, row),
                    fixed(measured, 2),
                    fixed(expected, 2),
                    fixed(error, 2),
                    verdict_name(verdict).into(),
                ]
            })
    };
    let order = [
        Verdict::Qualified,
        Verdict::HeavyLoss,
        Verdict::Abnormal,
        Verdict::AboveExpected,
        Verdict::BelowExpected,
    ];
    let table = TextTable::new(
        tr!("Examples of each assessment"),
        [
            tr!("Area"),
            tr!("Measured (%)"),
            tr!("Predicted (%)"),
            tr!("Relative error (%)"),
            tr!("Assessment"),
        ],
        order.into_iter().flat_map(of),
    );
    vec![
        Card::table(Stage::Judge, table)
            .note(tr!(
                "The first rows of each kind. For an abnormal row, the prediction is a reference value."
            ))
            .in_paper(tr!("Table 4"))
            .wide(),
    ]
}
