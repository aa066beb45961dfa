use super::{grid_study, two_buses};
use crate::support::{assert_near, export, list, number, results_file, study};
use losslab::numeric::stats::{mean, median};
use losslab::report::export::Export;
use losslab::run::Task;
use losslab::study::fields::{Method, Settings};
use losslab::study::grid::samples::{Samples, Split};
use losslab::study::grid::train::Train;
use serde_json::json;

const POOLED: &str = "#/grid?case=ieee14,ieee30,ieee57";

#[test]
fn the_ieee_cases_give_matpower_s_values() {
    let base_losses = [13.393_272_36, 17.556_947_91, 27.863_751_51];
    for (limits, lambdas) in [
        ("on", [1.777_995_05, 1.546_751_32, 1.616_844_59]),
        ("off", [4.060_252_74, 2.958_815_21, 1.892_091_21]),
    ] {
        let file = results_file(&format!("{POOLED}&q_limits={limits}"), None);
        for ((system, lambda), loss) in list(&file["systems"]).iter().zip(lambdas).zip(base_losses) {
            assert_near(number(&system["critical"]["lambda"]), lambda, 1e-7);
            assert_near(number(&system["base"]["p_loss_mw"]), loss, 1e-7);
        }
    }
}

#[test]
fn the_pooled_network_meets_its_goal_and_reports_its_true_error() {
    let errors = (1..=5).map(|seed| {
        let file = results_file(&format!("{POOLED}&seed={seed}"), None);
        let curve = list(&file["systems"]).iter().flat_map(|system| list(&system["curve"]));
        let unseen: Vec<_> = curve.filter(|sample| sample["set"] == "validation").collect();
        let squares = unseen.iter().flat_map(|sample| {
            ["p_loss_mw", "q_loss_mvar"].map(|loss| {
                ((number(&sample[loss]) - number(&sample[format!("predicted_{loss}")])) / 100.0).powi(2)
            })
        });
        let mse = number(&file["network"]["validation"]["mse"]);
        assert_near(mean(squares) / mse, 1.0, 1e-6);
        assert_eq!(unseen.len(), 120);
        for system in list(&file["systems"]) {
            assert!(unseen.iter().any(|sample| sample["lambda"] == system["critical"]["lambda"]));
        }
        mse
    });
    assert!(median(errors) <= 1e-5);
}

#[test]
fn validation_samples_do_not_change_the_network() {
    let system = grid_study("#/grid?case=ieee14&epochs=1", None).systems[0].solved.clone();
    let (mut samples, split) =
        (Samples::pool(&[system], Settings::preset(Method::Recommended)), Split::Random { seed: 1 });
    let weights =
        |samples: &Samples| json!(Train { split, start: 0, by_backpropagation: false }.run(samples).network);
    let (before, held_out) = (weights(&samples), samples.held_out(split));
    for (example, _) in samples.examples.iter_mut().zip(held_out).filter(|pair| pair.1) {
        (example.inputs, example.outputs) = ([9.0; 3], [-9.0; 2]);
    }
    assert_eq!(weights(&samples), before);
}

#[test]
fn a_lossless_network_has_finite_scores_and_a_csv_of_its_samples() {
    let text = two_buses(100.0, 50.0);
    assert!(number(&results_file("#/", Some(text.as_bytes()))["network"]["validation"]["r2"]) > 0.9999);
    let csv = export(&study("#/", Some(text.as_bytes())).unwrap(), Export::Csv);
    assert!(csv.starts_with("\u{feff}system,lambda,branch,") && csv.contains("\nfile,1.0,upper,"));
    assert_eq!(csv.lines().count(), 201);
}

#[test]
fn the_network_learns_every_built_in_system() {
    for case in ["two_bus", "ieee118", "ieee300"] {
        let file = results_file(&format!("#/grid?case={case}"), None);
        assert!(number(&file["network"]["validation"]["r2"]) > 0.9999, "{case}");
    }
}

#[test]
fn the_branches_losses_add_up_to_the_totals() {
    let file = results_file("#/grid?case=ieee300&epochs=1", None);
    let system = &file["systems"][0];
    let sum =
        |key: &str| list(&system["branch_results"]).iter().map(|branch| number(&branch[key])).sum::<f64>();
    assert_near(sum("p_loss_mw"), number(&system["curve"][0]["p_loss_mw"]), 1e-7);
    assert_near(sum("q_loss_mvar"), number(&system["curve"][0]["q_loss_mvar"]), 1e-7);
    assert_near(sum("critical_p_loss_mw"), number(&system["critical"]["p_loss_mw"]), 1e-7);
}
