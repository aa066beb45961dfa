//! The network paper's method, and the analyses around it.

use super::grid_study;
use crate::support::assert_near;
use losslab::study::grid::estimate::{Estimator, Familiarity};
use losslab::study::grid::samples::{Example, Samples, Split};
use losslab::study::grid::train::Stop;

const PAPER: &str = "#/grid?case=ieee14,ieee30,ieee57&method=paper";

#[test]
fn the_samples_and_their_split_are_the_paper_s() {
    let result = grid_study(&format!("{PAPER}&checks=off"), None);
    let counts: Vec<usize> = result.systems.iter().map(|system| system.solved.curve.samples.len()).collect();
    assert_eq!(counts, [213, 184, 202]);
    assert_eq!((result.network.training.samples, result.network.validation.samples), (479, 120));
}

#[test]
fn training_stops_at_the_first_epoch_that_meets_the_goal_or_at_the_last() {
    let met = grid_study(&format!("{PAPER}&checks=off"), None);
    let (last, before) = met.network.history.split_last().unwrap();
    assert_eq!(met.network.stop, Stop::Goal);
    assert!(last.training_mse <= 0.001 && before.iter().all(|epoch| epoch.training_mse > 0.001));
    assert_near(last.validation_mse / met.network.validation.mse, 1.0, 1e-9);
    let unmet = grid_study(&format!("{PAPER}&checks=off&goal=0"), None);
    assert_eq!((unmet.network.stop, unmet.network.epochs()), (Stop::Epochs, 100));
}

#[test]
fn backpropagation_starts_from_the_same_weights_and_learns_more_slowly() {
    let result = grid_study(&format!("{PAPER}&checks=off&backprop=on"), None);
    let plain = result.backpropagation.as_ref().unwrap();
    assert_eq!(plain.history[0].training_mse, result.network.history[0].training_mse);
    assert!(plain.training.mse < plain.history[0].training_mse / 5.0);
    assert!(plain.validation.mse > 10.0 * result.network.validation.mse);
}

#[test]
fn the_three_checks_score_samples_that_their_models_never_saw() {
    let result = grid_study(&format!("{PAPER}&check_seeds=3&seed=5"), None);
    let (checks, own) = (result.checks.as_ref().unwrap(), result.network.validation);
    let linear = checks.linear.unwrap();
    assert!(linear.samples == 120 && linear.mse > 10.0 * own.mse);

    let other = grid_study(&format!("{PAPER}&checks=off&seed=7"), None);
    assert_eq!([checks.seeds[0], checks.seeds[2]], [(5, own.mse), (7, other.network.validation.mse)]);

    assert_eq!(checks.nose.samples, 21 + 18 + 20);
    let first = &result.systems[0].solved;
    let held_out =
        Samples::pool(std::slice::from_ref(first), result.settings.clone()).held_out(Split::AroundNose);
    assert!((0..213).all(|sample: usize| held_out[sample] == (sample.abs_diff(first.curve.critical) <= 10)));
}

#[test]
fn the_estimator_is_the_network_and_knows_what_it_has_not_seen() {
    let result = grid_study("#/grid?case=ieee14", None);
    let (estimator, system) = (Estimator::new(&result), &result.systems[0]);
    for (sample, predicted) in system.samples() {
        let (losses, familiarity) = estimator.estimate(Example::of(sample, 100.0).inputs);
        assert_near(100.0 * losses[0], predicted.p_loss_mw, 1e-9);
        assert_eq!(familiarity, Familiarity::OnCurve);
    }
    let [lambda, p, q] = Example::of(system.solved.curve.critical_sample(), 100.0).inputs;
    assert_eq!(estimator.estimate([lambda + 0.01, p, q]).1, Familiarity::OutOfRange);
    assert_eq!(estimator.estimate([1.1, p, q]).1, Familiarity::OffCurve);
}
