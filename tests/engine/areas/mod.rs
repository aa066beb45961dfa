mod crew_lists;
mod explanations;
mod line_loss_paper;
mod saved_models;
mod study;

use crate::support::{export, job, joined};
use futures::executor::block_on;
use losslab::numeric::random::generator;
use losslab::report::export::Export;
use losslab::run::Serial;
use losslab::study::areas::result::AreaResult;
use losslab::study::error::StudyError;
use losslab::study::job::StudyResult;
use rand::RngExt;
use serde_json::Value;
use std::sync::Arc;

fn run(address: &str, files: &[(&str, &[u8])]) -> Result<Arc<AreaResult>, StudyError> {
    let StudyResult::Areas(result) = block_on(job(address, files)?.run(&Serial))? else {
        panic!("not an area study")
    };
    Ok(result)
}

fn run_rows(address: &str, rows: &[Vec<String>]) -> Arc<AreaResult> {
    run(address, &[("table.csv", joined(rows, ",").as_bytes())]).unwrap()
}

fn file_of(result: &Arc<AreaResult>) -> Value {
    serde_json::from_str(&export(&StudyResult::Areas(Arc::clone(result)), Export::Json { total_ms: 0.0 }))
        .unwrap()
}

/// A simulated table of 200 areas over these months of 2025. `fault` adds points to an area's month.
fn monthly_rows(months: std::ops::RangeInclusive<u32>, fault: impl Fn(u32, u32) -> f64) -> Vec<Vec<String>> {
    let mut rows = vec![
        ["Area ID", "Unit", "Month", "Energy supplied (kWh)", "Energy sold (kWh)", "Line length (m)"]
            .map(String::from)
            .into(),
    ];
    for area in 1..=200 {
        let mut random = generator(area.into());
        let (length, size, hidden) = (
            random.random_range(300..4000),
            random.random_range(20e3..90e3),
            random.random_range(0.85..1.15),
        );
        for month in months.clone() {
            let mut random = generator((1000 * area + month).into());
            let (supplied, noise) =
                (f64::round(size * random.random_range(0.95..1.05)), random.random_range(-0.2..0.2));
            let rate = 0.14 * f64::from(length).sqrt() * hidden + noise + fault(area, month);
            let unit = ["East", "West"][area as usize % 2].into();
            rows.push(vec![
                format!("{area:04}"),
                unit,
                format!("2025-{month:02}"),
                supplied.to_string(),
                format!("{:.0}", supplied * (1.0 - rate / 100.0)),
                length.to_string(),
            ]);
        }
    }
    rows
}
