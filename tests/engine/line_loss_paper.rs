//! The line-loss paper's method, and the analyses that come from it.

use crate::support::{assert_near, joined, list, number, results_file, simulated_rows};
use serde_json::Value;

fn results_of(settings: &str, rows: &[Vec<String>]) -> Value {
    results_file(&format!("#/areas?{settings}"), Some(joined(rows, ",").as_bytes()))
}

#[test]
fn most_of_the_sample_misses_the_rule_out_of_fold() {
    let file = results_file("#/areas?sample=city&method=paper", None);
    let scored: Vec<_> = list(&file["rows"]).iter().filter(|row| row["verdict"] != "abnormal").collect();
    let mut misses = 0;
    for row in &scored {
        let missed = (number(&row["expected"]) / number(&row["measured"]) - 1.0).abs() > 0.05;
        assert_eq!(row["verdict"] == "above_expected" || row["verdict"] == "below_expected", missed);
        misses += usize::from(missed);
    }
    assert!(scored.len() == 1399 && misses > 1100, "{misses}");
    assert!(list(&file["rows"]).iter().all(|row| row["expected"].is_f64()));
    let names: Vec<_> = list(&file["models"]).iter().map(|model| &model["name"]).collect();
    assert_eq!(names, ["gbdt", "rf", "svr"]);
}

#[test]
fn cleaning_selection_and_classes_never_see_an_area_s_own_rate() {
    let mut rows = simulated_rows(400, 2);
    rows[1..200].iter_mut().for_each(|row| row[1].insert(0, '9'));
    let before = results_of("method=paper&compare=off&trees=20", &rows);
    rows[1][4] = "35".into();
    let after = results_of("method=paper&compare=off&trees=20", &rows);
    assert_eq!(before["rows"][0]["expected"], after["rows"][0]["expected"]);
    assert!((1..20).any(|row| before["rows"][row]["expected"] != after["rows"][row]["expected"]));
}

#[test]
fn a_feature_that_is_low_on_both_scores_is_filtered_out() {
    let file = results_of("selection=on", &simulated_rows(600, 3));
    let flags =
        |key: &str| list(&file["features"]).iter().map(|feature| feature[key] == true).collect::<Vec<_>>();
    assert_eq!(file["features"][2]["name"], "Power supply (MWh)");
    assert_eq!(
        (flags("selected"), flags("filtered_out")),
        (vec![true, true, false], vec![false, false, true])
    );
}

#[test]
fn cleaning_finds_a_remote_row_and_a_wide_radius_finds_none() {
    let mut rows = simulated_rows(300, 4);
    rows[1][4] = "38".into();
    let noise = |radius| {
        results_of(&format!("cleaning=on&clean_radius={radius}"), &rows)["cleaning"]["noise_rows"].clone()
    };
    assert_eq!([noise(3), noise(20)], [1, 0]);
}

#[test]
fn the_analyses_run_under_the_recommended_method() {
    let file =
        results_of("tree=on&curves=on&curve_trees=200&search=on&forest_trees=10", &simulated_rows(200, 5));
    let [root, left, right] = [0, 1, 2].map(|node| number(&file["tree"][node]["rows"]));
    assert_eq!((root, left + right), (200.0, 200.0));
    for (curve, subsample) in list(&file["learning_curves"]).iter().zip([0.8, 1.0]) {
        assert!(curve["subsample"] == subsample && curve["training_rows"] == 180 && curve["test_rows"] == 20);
        let test: Vec<f64> = list(&curve["test"]).iter().map(number).collect();
        assert_eq!(test.len(), 200);
        assert!(test.iter().all(|&mse| mse >= test[number(&curve["best_trees"]) as usize - 1]));
    }
    assert_eq!(list(&file["grid_search"]).len(), 3);
    for search in list(&file["grid_search"]) {
        let best = list(&search["cells"])
            .iter()
            .min_by(|a, b| number(&a["mse"]).total_cmp(&number(&b["mse"])))
            .unwrap();
        assert_eq!(best["settings"], search["winner"]);
        assert_near((number(&search["unseen_mse"]) / number(&best["mse"])).ln(), 0.0, 1.5);
    }
}
