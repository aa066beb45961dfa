use super::{monthly_rows, run, run_rows};
use crate::support::{assert_near, joined};
use losslab::run::Task;
use losslab::study::areas::result::AreaResult;
use losslab::study::areas::saved::{ModelError, Save};
use losslab::study::envelope::Unopened;
use losslab::study::error::StudyError;
use std::sync::Arc;

fn save(result: &AreaResult) -> Vec<u8> {
    let kept = result.kept.as_ref().unwrap();
    Save(kept.models.clone()).run(&kept.areas.unpack().unwrap()).unwrap().to_vec()
}

fn apply(model: &[u8], rows: &[Vec<String>]) -> Result<Arc<AreaResult>, StudyError> {
    run("#/areas?seed=9", &[("next.csv", joined(rows, ",").as_bytes()), ("saved.model", model)])
}

#[test]
fn a_known_area_is_judged_by_the_model_that_never_saw_it() {
    let mut rows = monthly_rows(1..=1, |_, _| 0.0);
    let first = run_rows("#/areas", &rows);
    // Next month's file: backwards, in kilometres, without leading zeros, and with other rates.
    rows[1..].reverse();
    rows[0][5] = "Line length (km)".into();
    for row in &mut rows[1..] {
        let sold = 0.9 * row[4].parse::<f64>().unwrap();
        (row[0], row[4], row[5]) = (
            row[0].trim_start_matches('0').into(),
            sold.to_string(),
            format!("{:.4}", row[5].parse::<f64>().unwrap() / 1000.0),
        );
    }
    let next = apply(&save(&first), &rows).unwrap();
    first
        .forecasts
        .iter()
        .zip(next.forecasts.iter().rev())
        .for_each(|(then, now)| assert_near(now.expected, then.expected, 1e-4));
    assert!(next.has_saved_model && next.assessment.as_ref().unwrap().lists.visit.len() == 200);
}

#[test]
fn a_model_that_cannot_be_used_says_why() {
    let rows = monthly_rows(1..=1, |_, _| 0.0);
    let model = save(&run_rows("#/areas", &rows));
    let changed = |at: usize| [&model[..at], &[model[at] ^ 2], &model[at + 1..]].concat();
    let without = |column: usize| {
        rows.iter().map(|row| [&row[..column], &row[column + 1..]].concat()).collect::<Vec<_>>()
    };
    let mut in_km = rows.clone();
    in_km[0][5] = "Line length".into();
    in_km[1..].iter_mut().for_each(|row| row[5].insert_str(0, "0."));
    let cases = [
        (model.clone(), in_km, ModelError::OtherScale("Line length (m)".into())),
        (changed(900), rows.clone(), ModelError::Unopened(Unopened::Damaged)),
        (model.clone(), without(0), ModelError::NoIds),
        (model.clone(), without(5), ModelError::MissingColumns(vec!["Line length (m)".into()])),
    ];
    for (model, rows, expected) in cases {
        assert_eq!(apply(&model, &rows).err(), Some(StudyError::Model(expected)));
    }
}

/// Saved from `assets/template.csv` with `folds=3&trees=5`. Every later release must give these numbers.
#[test]
fn a_model_of_the_first_format_still_opens() {
    let files: [(&str, &[u8]); 2] = [
        ("t.csv", include_bytes!("../../../assets/template.csv")),
        ("m", include_bytes!("../../fixtures/version-1.model")),
    ];
    let forecast = run("#/areas", &files).unwrap().forecasts[0];
    assert_near(forecast.expected, 4.739067, 1e-6);
    assert_near(forecast.sd, 1.605576, 1e-6);
}
