//! The area study's results file and its table as CSV. `docs/addresses.md` describes both.

use super::rows::Column;
use crate::report::export::{ExportError, Sequence};
use crate::report::spreadsheet::{self, inert};
use crate::study::areas::classify::class_name;
use crate::study::areas::clean::Cleaning;
use crate::study::areas::result::{AreaResult, ModelScore};
use crate::study::areas::search::cell_settings;
use crate::study::areas::verdict::Verdict;
use crate::study::fields::{Choice, Settings};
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
    let classes = &result.classes;
    let centres = classes.classes.iter().zip(0..).map(|(class, index)| {
        let centre: Value = classes.scan.axes.iter().zip(class.centre.iter().copied()).collect();
        json!({ "name": class_name(index), "size": class.size, "centre": centre })
    });
    let models = result.models.iter().map(|ModelScore { model, errors, .. }| {
        json!({
            "name": model,
            "mse": errors.mse,
            "max_relative_error": errors.max_relative_error,
            "mean_relative_error": errors.mean_relative_error,
        })
    });
    let cleaning = result.cleaning.as_ref().map(|Cleaning { scan, noise }| json!({ "radius": scan.radius, "min_points": scan.min_points, "noise_rows": noise.len() }));
    let searches = result.searches.iter().map(|search| {
        let settings = |cell| cell_settings(search.model, cell).into_iter().collect::<Value>();
        let cells = search.cells.iter().enumerate().map(|(cell, mse)| json!({ "settings": settings(cell), "mse": mse }));
        json!({ "name": search.model, "winner": settings(search.winner), "unseen_mse": search.winner_unseen_mse, "cells": cells.collect::<Value>() })
    });
    let summary = json!({
        "study": "areas",
        "method": result.settings.method.word(),
        "seed": result.settings.seed,
        "settings": result.settings.texts().into_iter().collect::<Value>(),
        "target": result.target_name,
        "models": models.collect::<Value>(),
        "range_coverage": result.accuracy.coverage,
        "cleaning": cleaning,
        "features": result.features,
        "selection": result.selection,
        "classes": centres.collect::<Value>(),
        "sampled_rows": result.ranked_rows,
        "tree": result.tree,
        "learning_curves": result.curves,
        "grid_search": searches.collect::<Value>(),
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
