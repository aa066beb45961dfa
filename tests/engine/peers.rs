//! Statistics and models against values from SciPy and scikit-learn, on data that a formula gives.

use crate::support::assert_near;
use losslab::learn::boosting::{BoostSettings, Boosted, Loss};
use losslab::learn::cluster::dbscan::Dbscan;
use losslab::learn::forest::{self, ForestSettings};
use losslab::learn::linear;
use losslab::learn::metrics::Errors;
use losslab::learn::svr::{self, SvrSettings};
use losslab::learn::tree::grower::TreeSettings;
use losslab::numeric::stats::{kruskal_wallis, mean, spearman};
use nalgebra::DMatrix;
use std::ops::Range;

const TRAINING: Range<u32> = 1..401;
const TEST: Range<u32> = 401..501;

fn features(row: u32) -> [f64; 3] {
    [211, 463, 727].map(|factor| f64::from(row * factor % 1009) / 1024.0)
}

fn target(row: u32) -> f64 {
    let [a, b, c] = features(row);
    6.0 * a * b + 2.0 * f64::from(c > 0.5) + f64::from(row * row * 37 % 101) / 128.0
}

fn columns(rows: Range<u32>) -> Vec<Vec<f32>> {
    (0..3).map(|feature| rows.clone().map(|row| features(row)[feature] as f32).collect()).collect()
}

fn training_target() -> Vec<f64> {
    TRAINING.map(target).collect()
}

fn test_errors(predicted: &[f64]) -> Errors {
    Errors::of(TEST.map(target).zip(predicted.iter().copied()))
}

#[track_caller]
fn assert_starts_with(found: &[f64], expected: [f64; 4], tolerance: f64) {
    expected.into_iter().enumerate().for_each(|(row, expected)| assert_near(found[row], expected, tolerance));
}

fn boost(max_trees: usize, subsample: f64, [depth, leaf, split]: [u32; 3], seed: u64) -> (Boosted, Vec<f64>) {
    let tree = TreeSettings {
        max_leaves: usize::MAX,
        max_depth: depth as usize,
        min_leaf_rows: leaf,
        min_split_rows: split,
        penalty: 0.0,
    };
    let settings = BoostSettings {
        max_trees,
        learning_rate: 0.1,
        subsample,
        exact: true,
        max_bins: 0,
        loss: Loss::Squared,
        patience: usize::MAX,
        tree,
    };
    let target: Vec<f32> = TRAINING.map(|row| target(row) as f32).collect();
    let model = Boosted::fit(&columns(TRAINING), &target, target.len(), &settings, seed);
    let predicted = model.predict(&columns(TEST), TEST.len()).into_iter().map(f64::from).collect();
    (model, predicted)
}

fn forest(settings: ForestSettings, seed: u64) -> Vec<f64> {
    forest::fit_and_predict(&columns(TRAINING), &training_target(), &columns(TEST), &settings, seed)
}

#[test]
fn boosting_and_its_importances() {
    let (model, predicted) = boost(30, 1.0, [3, 12, 30], 1);
    assert_starts_with(&predicted, [2.796457, 2.722082, 1.93617, 1.707873], 1e-4);
    let gains = model.gains(3);
    for (gain, expected) in gains.iter().zip([0.315996, 0.316755, 0.367248]) {
        assert_near(gain / gains.iter().sum::<f64>(), expected, 1e-4);
    }
}

#[test]
fn one_tree() {
    let settings =
        ForestSettings { trees: 1, depth: 80, min_split: 8, min_leaf: 5, features: 3, bootstrap: false };
    assert_starts_with(&forest(settings, 1), [2.459172, 2.818619, 1.975957, 1.598553], 1e-5);
}

/// The random draws differ from scikit-learn's, so these compare the mean error over ten seeds.
#[test]
fn the_paper_s_boosting_and_forest() {
    let over_seeds =
        |predict: &dyn Fn(u64) -> Vec<f64>| mean((0..10).map(|seed| test_errors(&predict(seed)).mse));
    assert_near(over_seeds(&|seed| boost(120, 0.8, [60, 3, 4], seed).1) / 0.10291, 1.0, 0.05);
    let settings =
        ForestSettings { trees: 200, depth: 80, min_split: 8, min_leaf: 5, features: 2, bootstrap: true };
    assert_near(over_seeds(&|seed| forest(settings, seed)) / 0.12574, 1.0, 0.05);
}

#[test]
fn support_vector_regression() {
    let settings = SvrSettings { c: 4.0, epsilon: 0.0, gamma: None, rows: 400 };
    let predicted = svr::fit_and_predict(&columns(TRAINING), &training_target(), &columns(TEST), &settings);
    assert_starts_with(&predicted, [2.315505, 2.147658, 1.876849, 1.467568], 2e-3);
}

#[test]
fn a_linear_fit_and_its_scores() {
    let inputs = |rows: Range<u32>| DMatrix::from_row_iterator(rows.len(), 3, rows.flat_map(features));
    let outputs = DMatrix::from_vec(TRAINING.len(), 1, training_target());
    let predicted = linear::fit_and_predict(&inputs(TRAINING), &outputs, &inputs(TEST)).unwrap();
    assert_starts_with(predicted.as_slice(), [3.71594, 1.937438, 3.049926, 1.21653], 1e-5);
    let errors = test_errors(predicted.as_slice());
    assert_near(errors.r2.unwrap(), 0.808471, 1e-6);
    assert_near(errors.mean_relative_error, 37.84047, 1e-4);
}

#[test]
fn dbscan() {
    let point = |row| [features(row)[0] * features(row)[1], target(row) / 8.0].map(|value| value as f32);
    let points: Vec<f32> = (1..=500).flat_map(point).collect();
    let dbscan = Dbscan::fit(&points, 2, 0.02, 6);
    let noise = points.chunks(2).filter(|point| dbscan.cluster_of(point).is_none()).count();
    assert_eq!((dbscan.cluster_count, noise), (12, 168));
}

#[test]
fn rank_statistics_with_many_ties() {
    let floors =
        |rows: Range<u32>, shift: f64| rows.map(|row| (target(row) + shift).floor()).collect::<Vec<_>>();
    assert_near(kruskal_wallis(&floors(1..61, 0.0), &floors(61..101, 0.7)), 0.040720443843157955, 1e-12);
    let pairs = (1..=500).map(|row| ((8.0 * features(row)[0]).floor(), target(row).floor()));
    assert_near(spearman(pairs).unwrap(), 0.4907670875336836, 1e-12);
}
