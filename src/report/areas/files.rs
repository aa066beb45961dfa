//! The area study's results file and its table as CSV. `docs/addresses.md` describes both.

use super::rows::Column;
use crate::report::export::{ExportError, Sequence};
use crate::report::spreadsheet::{self, inert};
use crate::study::address::METHOD;
use crate::study::areas::classify::class_name;
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
struct Row<'a> {
    id: Option<&'a str>,
    period: Option<&'a str>,
    class: Option<char>,
    /// NaN is written as null.
    measured: f64,
    expected: f64,
    low: f64,
    high: f64,
    verdict: Option<&'static str>,
}

#[derive(Serialize)]
struct File<Rows> {
    #[serde(flatten)]
    summary: Value,
    rows: Rows,
}

fn present(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

pub fn json(result: &AreaResult, total_ms: f64) -> Result<Vec<u8>, ExportError> {
    let rows = result.predictions.iter().enumerate().map(|(row, prediction)| Row {
        id: present(result.ids.get(row)),
        period: result.periods.as_ref().and_then(|periods| present(periods.get(row))),
        class: result.classes.of_row[row].map(class_name),
        measured: result.measured[row],
        expected: prediction.expected,
        low: prediction.low,
        high: prediction.high,
        verdict: result.verdict(row).map(Verdict::key),
    });
    let visits = result.assessment.iter().flat_map(|assessment| &assessment.crew_list).map(|visit| {
        json!({ "id": present(result.ids.get(visit.row)), "excess_kwh": visit.excess_kwh, "excess_points": visit.excess_points })
    });
    let (classes, accuracy) = (&result.classes, &result.accuracy);
    let centres = classes.classes.iter().zip(0..).map(|(class, index)| {
        let centre: Value = classes.features.iter().zip(class.centre.iter().copied()).collect();
        json!({ "name": class_name(index), "size": class.size, "centre": centre })
    });
    let summary = json!({
        "study": "areas",
        "method": METHOD,
        "seed": result.seed,
        "target": result.target_name,
        "models": [{
            "name": "gbdt",
            "mse": accuracy.errors.mse,
            "max_relative_error": accuracy.errors.max_relative_error,
            "mean_relative_error": accuracy.errors.mean_relative_error,
            "range_coverage": accuracy.coverage,
        }],
        "features": result.features,
        "classes": centres.collect::<Value>(),
        "sampled_rows": result.ranked_rows,
        "timings_ms": { "total": total_ms },
        "crew_list": visits.collect::<Value>(),
    });
    Ok(serde_json::to_vec(&File { summary, rows: Sequence(rows) })?)
}

pub fn csv(result: &AreaResult) -> Result<Vec<u8>, ExportError> {
    let columns = Column::of(result);
    let mut writer = spreadsheet::writer();
    writer.write_record(columns.iter().map(|column| inert(&column.title(result))))?;
    let decimals: Vec<usize> = columns.iter().map(|column| column.decimals(result)).collect();
    for row in 0..result.measured.len() {
        writer.write_record(columns.iter().zip(&decimals).map(|(&column, &decimals)| {
            match column.number(result, row) {
                number if number.is_nan() => inert(&column.text(result, row)),
                number if column == Column::Measured => number.to_string(),
                number => format!("{number:.decimals$}"),
            }
        }))?;
    }
    Ok(writer.into_inner()?)
}
