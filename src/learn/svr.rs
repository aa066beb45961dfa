//! Support vector regression with an RBF kernel, on z-scored features.

use crate::numeric::stats::mean_and_sd;
use libsvm_rs::{KernelType, SvmNode, SvmParameter, SvmProblem, SvmType};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SvrSettings {
    pub c: f64,
    pub epsilon: f64,
    /// By default one over the number of features, as scikit-learn's `scale` is on z-scores.
    pub gamma: Option<f64>,
    /// The most rows to train on, since the time grows with their square.
    pub rows: usize,
}

/// A missing value counts as its feature's mean.
pub fn fit_and_predict(
    training: &[Vec<f32>],
    target: &[f64],
    test: &[Vec<f32>],
    settings: &SvrSettings,
) -> Vec<f64> {
    let moments = |column: &Vec<f32>| {
        mean_and_sd(column.iter().filter(|value| !value.is_nan()).map(|&value| f64::from(value)))
    };
    let moments: Vec<(f64, f64)> = training.iter().map(moments).collect();
    let nodes = |columns: &[Vec<f32>], row: usize| -> Vec<SvmNode> {
        let scores =
            columns.iter().zip(&moments).map(|(column, (centre, sd))| (f64::from(column[row]) - centre) / sd);
        scores
            .zip(1..)
            .map(|(z, index)| SvmNode { index, value: if z.is_finite() { z } else { 0.0 } })
            .collect()
    };
    let problem = SvmProblem {
        labels: target.into(),
        instances: (0..target.len()).map(|row| nodes(training, row)).collect(),
    };
    let parameters = SvmParameter {
        svm_type: SvmType::EpsilonSvr,
        kernel_type: KernelType::Rbf,
        gamma: settings.gamma.unwrap_or(1.0 / training.len() as f64),
        c: settings.c,
        p: settings.epsilon,
        ..SvmParameter::default()
    };
    libsvm_rs::set_quiet(true);
    let model = libsvm_rs::train::svm_train(&problem, &parameters);
    (0..test.first().map_or(0, Vec::len))
        .map(|row| libsvm_rs::predict::predict(&model, &nodes(test, row)))
        .collect()
}
