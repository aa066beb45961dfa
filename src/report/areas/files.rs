//! The area study's results file and its table as CSV. `docs/addresses.md` describes both.

use super::lists::List;
use super::rows::Column;
use crate::report::export::{ExportError, Sequence};
use crate::report::spreadsheet::{self, inert};
use crate::study::areas::classify::class_name;
use crate::study::areas::clean::Cleaning;
use crate::study::areas::lists::{Entry, Reason};
use crate::study::areas::result::{AreaResult, ModelScore};
use crate::study::areas::search::cell_settings;
use crate::study::areas::verdict::Verdict;
use crate::study::fields::{Choice, Settings};
use crate::table::notes::Note;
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
struct Listed<'a> {
    id: Option<&'a str>,
    excess_kwh: Option<f64>,
    excess_points: f64,
    reason: Reason,
    since: Option<&'a str>,
    unit: Option<&'a str>,
}

/// What may be long is written as it is made, since a tree of values would take many times the memory.
#[derive(Serialize)]
struct File<Entries, Rows> {
    #[serde(flatten)]
    summary: Value,
    crew_list: Entries,
    desk_list: Entries,
    reinforce_list: Entries,
    watch_list: Entries,
    visited_list: Entries,
    rows: Rows,
}

fn present(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

pub fn json(result: &AreaResult, total_ms: f64) -> Result<Vec<u8>, ExportError> {
    let rows =
        (0..result.measured.len()).map(|row| (row, result.prediction(row))).map(|(row, prediction)| Row {
            id: present(result.rows.ids.get(row)),
            period: result.rows.period(row),
            class: result.classes.of(row).map(class_name),
            measured: result.measured[row],
            expected: prediction.expected,
            low: prediction.low,
            high: prediction.high,
            verdict: result.verdict(row).map(Verdict::key),
        });
    let entry = |entry: &Entry| Listed {
        id: present(result.rows.ids.get(entry.last)),
        excess_kwh: entry.excess_energy().filter(|_| result.is_in_kwh()),
        excess_points: entry.excess_points,
        reason: entry.reason(),
        since: result.rows.period(entry.first),
        unit: result.rows.unit(entry.last),
    };
    let list = |list: List| {
        Sequence(
            result.assessment.as_ref().map_or(&[][..], |found| list.entries(&found.lists)).iter().map(entry),
        )
    };
    let groups = result.assessment.iter().map(|found| &found.groups);
    let units = groups.clone().flat_map(|groups| &groups.units).map(|unit| json!({ "name": present(&unit.name), "areas": unit.areas, "flagged": unit.flagged, "rate": unit.total.rate(), "expected": unit.total.expected_rate() }));
    let labels = result.rows.periods.iter().flat_map(|periods| periods.labels.iter());
    let trend = groups.flat_map(|groups| &groups.by_period).zip(labels).map(
        |(total, label)| json!({ "period": label, "rate": total.rate(), "expected": total.expected_rate() }),
    );
    let features = result.features.iter().map(|feature| json!({ "name": feature.name, "importance": feature.importance, "spearman": feature.spearman, "selected": feature.selected, "filtered_out": feature.filtered_out }));
    let id_issues = result.reading.notes.iter().filter_map(|note| {
        let Note::Ids { issue, count, ids, .. } = note else { return None };
        Some(json!({ "issue": issue, "count": count, "ids": ids }))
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
    "features": features.collect::<Value>(),
    "derived_features": result.derived,
    "selection": result.selection,
    "classes": centres.collect::<Value>(),
    "sampled_rows": result.ranked_rows,
    "tree": result.tree,
    "learning_curves": result.curves,
    "grid_search": searches.collect::<Value>(),
    "timings_ms": { "total": total_ms },
    "id_issues": id_issues.collect::<Value>(),
    "units": units.collect::<Value>(),
    "trend": trend.collect::<Value>(),
    });
    let [crew_list, desk_list, reinforce_list, watch_list, visited_list] =
        [List::Visit, List::Desk, List::Reinforce, List::Watch, List::Visited].map(list);
    Ok(serde_json::to_vec(&File {
        summary,
        crew_list,
        desk_list,
        reinforce_list,
        watch_list,
        visited_list,
        rows: Sequence(rows),
    })?)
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
