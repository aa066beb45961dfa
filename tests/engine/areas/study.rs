use super::run_rows;
use crate::support::{
    assert_near, export, joined, list, number, project_file, results_file, shared, simulated_rows, study,
};
use losslab::numeric::stats::mean;
use losslab::report::areas::rows::{Column, Filter, Find, Sort};
use losslab::report::export::Export;
use losslab::run::Task;
use losslab::study::error::StudyError;
use serde_json::{Value, json};

fn results_of(rows: &[Vec<String>]) -> Value {
    results_file("#/areas", Some(joined(rows, ",").as_bytes()))
}

#[test]
fn the_sample_beats_lightgbm_and_finds_the_thefts() {
    let file = results_file("#/areas?sample=city", None);
    let truth = std::fs::read_to_string(project_file("tests/fixtures/simulated-city.truth.csv")).unwrap();
    let truth = truth.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    let rows: Vec<_> = list(&file["rows"]).iter().zip(truth).collect();
    assert!(
        rows.iter().all(|(row, truth)| row["id"] == truth[0] && number(&row["low"]) < number(&row["high"]))
    );
    let (abnormal, scored): (Vec<_>, Vec<_>) = rows.iter().partition(|(row, _)| row["verdict"] == "abnormal");
    assert_eq!((abnormal.len(), scored.len()), (35, 1399));
    let technical_error = mean(
        scored
            .iter()
            .map(|(row, truth)| (number(&row["expected"]) - truth[1].parse::<f64>().unwrap()).powi(2)),
    );
    // LightGBM's defaults score 1.32.
    assert!(technical_error.sqrt() <= 0.88, "{technical_error}");
    let flagged = |fault| {
        mean(
            scored
                .iter()
                .filter(|row| row.1[2] == fault)
                .map(|(row, _)| f64::from(row["verdict"] == "above_expected")),
        )
    };
    assert!(flagged("theft") >= 0.92 && flagged("none") <= 0.035);
    let measured_error =
        mean(scored.iter().map(|(row, _)| (number(&row["expected"]) - number(&row["measured"])).powi(2)));
    assert_near(number(&file["models"][0]["mse"]), measured_error, 1e-9);
    assert_eq!(
        json!([file["features"][0]["name"], file["features"][0]["importance"]]),
        json!(["Total line length (m)", 100.0])
    );
    assert!((3..=8).contains(&list(&file["classes"]).len()));
}

#[test]
fn the_real_eia_table_is_no_worse_than_lightgbm() {
    let Some(bytes) = shared("areas/eia861_2019_losses.csv") else { return };
    assert!(number(&results_file("#/areas", Some(&bytes))["models"][0]["mse"]).sqrt() < 3.23);
}

#[test]
fn the_real_concrete_table_is_as_good_as_a_tuned_lightgbm() {
    let Some(bytes) = shared("areas/concrete.csv") else { return };
    assert!(
        number(&results_file("#/areas?target=strength+(mpa)", Some(&bytes))["models"][0]["mse"]).sqrt()
            < 3.95
    );
}

/// Each table takes a different path: several members, feature selection, and one large member.
#[test]
fn an_area_s_own_rates_never_move_its_range() {
    for (count, noise_columns) in [(300, 0), (300, 30), (12_000, 0)] {
        let mut rows = simulated_rows(count, 2);
        for (index, row) in rows.iter_mut().enumerate() {
            row.extend((0..noise_columns).map(|column| {
                if index == 0 { format!("x{column}") } else { (index * index % (31 + column)).to_string() }
            }));
        }
        let own = [0, 100, 200];
        own.iter().for_each(|row| rows[row + 1][0] = "same".into());
        let before = results_of(&rows);
        own.iter().zip(["35", "-1", "0.3"]).for_each(|(row, rate)| rows[row + 1][4] = rate.into());
        let after = results_of(&rows);
        let range =
            |file: &Value, row: usize| ["expected", "low", "high"].map(|key| number(&file["rows"][row][key]));
        assert_eq!(own.map(|row| range(&before, row)), own.map(|row| range(&after, row)));
        assert_eq!(
            own.map(|row| after["rows"][row]["verdict"].clone()),
            ["above_expected", "abnormal", "below_expected"]
        );
        assert!((1..20).any(|row| range(&before, row) != range(&after, row)));
    }
}

#[test]
fn the_crew_list_is_by_energy_and_has_each_area_once() {
    let mut rows = simulated_rows(300, 3);
    for (row, id, supply) in [(1, "small", "100"), (2, "large", "900"), (3, "small", "150")] {
        rows[row] = [id, "1000", "30", supply, "20"].map(String::from).into();
    }
    let file = results_of(&rows);
    let excess = |row: usize, kwh: f64| (20.0 - number(&file["rows"][row]["expected"])) / 100.0 * kwh;
    let crew = list(&file["crew_list"]);
    assert_eq!([&crew[0]["id"], &crew[1]["id"]], ["large", "small"]);
    assert_near(number(&crew[1]["excess_kwh"]), excess(0, 100e3) + excess(2, 150e3), 1e-6);
}

#[test]
fn a_row_with_a_missing_feature_is_assessed_with_a_wider_range() {
    let mut rows = simulated_rows(600, 4);
    rows.iter_mut().skip(10).step_by(10).for_each(|row| row[1].clear());
    let file = results_of(&rows);
    let incomplete = list(&file["rows"]).iter().skip(9).step_by(10);
    assert!(incomplete.clone().all(|row| row["class"].is_null()));
    assert!(incomplete.filter(|row| row["verdict"] == "above_expected").count() <= 1);
}

#[test]
fn two_kinds_of_area_are_two_classes_with_their_centres() {
    let mut rows = simulated_rows(600, 5);
    rows[1..281].iter_mut().for_each(|row| row[1] = (20_000 + row[1].parse::<u32>().unwrap()).to_string());
    let file = results_of(&rows);
    let [short, long] = list(&file["classes"]) else { panic!("{}", file["classes"]) };
    assert_near(number(&short["centre"]["Line length (m)"]), 2150.0, 150.0);
    assert_near(number(&long["centre"]["Line length (m)"]), 22_150.0, 200.0);
    assert_eq!(list(&file["rows"])[..280].iter().filter(|row| row["class"] == "B").count(), long["size"]);
}

#[test]
fn the_seed_decides_the_numbers() {
    let text = joined(&simulated_rows(100, 1), ",");
    let rows =
        |seed: u32| results_file(&format!("#/areas?seed={seed}"), Some(text.as_bytes()))["rows"].clone();
    assert_eq!(rows(2), rows(2));
    assert_ne!(rows(2), rows(3));
}

#[test]
fn another_target_gets_ranges_but_no_verdicts() {
    let file = results_file("#/areas?sample=city&target=Power+supply+(MWh)", None);
    assert!(list(&file["rows"]).iter().all(|row| row["verdict"].is_null() && row["high"].is_f64()));
    assert_eq!(file["crew_list"], json!([]));
}

#[test]
fn the_smallest_table_is_studied_and_a_smaller_one_is_refused() {
    let mut rows = simulated_rows(30, 1);
    assert!(list(&results_of(&rows)["rows"]).iter().all(|row| row["high"].is_f64()));
    let error = |rows: &[Vec<String>]| study("#/areas", Some(joined(rows, ",").as_bytes())).err().unwrap();
    rows[1..].iter_mut().for_each(|row| row[4] = "5".into());
    assert_eq!(error(&rows), StudyError::ConstantTarget { column: rows[0][4].clone() });
    rows[1][4] = "0".into();
    assert_eq!(error(&rows), StudyError::TooFewAreas { usable: 29, rows: 30, is_rate: true });
}

#[test]
fn the_csv_has_every_row_and_no_formula() {
    let mut rows = simulated_rows(40, 1);
    (rows[1][0], rows[2][4]) = ("=1+A1".into(), "-2.5".into());
    let csv = export(&study("#/areas", Some(joined(&rows, ",").as_bytes())).unwrap(), Export::Csv);
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "\u{feff}Area ID,Verdict,Measured (%),Expected (%),Low (%),High (%),Excess (kWh),Class"
    );
    assert!(lines[1].starts_with("'=1+A1,") && lines[2].starts_with("00002,Abnormal,-2.5,"));
    assert_eq!(lines.len(), 41);
}

#[test]
fn rows_sort_with_missing_values_last_and_are_found_in_any_letter_case() {
    let mut rows = simulated_rows(60, 1);
    (rows[8][0], rows[9][4]) = ("Ärea-x".into(), String::new());
    let result = run_rows("#/areas", &rows);
    for descending in [false, true] {
        let order = Sort { column: Column::Measured, descending }.run(&result);
        let rates: Vec<f64> = order[..59].iter().map(|&row| result.measured[row as usize]).collect();
        assert!(rates.is_sorted_by(|a, b| if descending { a >= b } else { a <= b }) && order[59] == 8);
    }
    let find = |search: &str| {
        let filter = Filter { search: search.into(), ..Filter::default() };
        Find { among: (0..60).rev().collect(), filter }.run(&result).to_vec()
    };
    assert_eq!([find(" äREA-X "), find("no such")], [vec![52], vec![]]);
}
