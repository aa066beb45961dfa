//! One fold's boosted model: fitted and calibrated on the other folds, it predicts this fold's rows.

use super::classify::Classifier;
use super::compare::fit_gbdt;
use super::prepare::Plan;
use super::read::Areas;
use crate::learn::folds::group_count;
use crate::learn::range::Prediction;
use crate::numeric::random::derive;
use crate::numeric::stats::mean;
use crate::run::Task;
use serde::{Deserialize, Serialize};

/// A class with fewer training areas is left to the model of all areas.
pub const LEAST_CLASS_AREAS: usize = 50;

#[derive(Serialize, Deserialize)]
pub struct Fold(pub Plan);

#[derive(Serialize, Deserialize)]
pub struct FoldResult {
    /// In ascending order.
    pub rows: Vec<u32>,
    pub predictions: Vec<Prediction>,
    /// The mean target of the other folds: the prediction to beat.
    pub baseline: f64,
    pub training_rows: usize,
    pub trees: usize,
    /// How many of the rows were predicted by the model of their class.
    pub by_class: usize,
}

impl Task for Fold {
    const NAME: &'static str = "fold";
    type Input = Areas;
    type Output = FoldResult;

    fn run(self, areas: &Areas) -> FoldResult {
        let (plan, settings) = (self.0, &areas.settings);
        let (examples, seed) =
            (areas.examples().only(&plan.features), areas.seed_for("fold", plan.fold.into()));
        let (training, rows) = plan.rows(areas);
        let model = fit_gbdt(&examples, &training, settings, seed);
        let (mut predictions, mut by_class) = (model.predict(&examples, &rows), 0);
        if let Some(classifier) =
            settings.per_class.then(|| Classifier::fit(areas, &plan.features, &training, seed)).flatten()
        {
            for (class, (training, own)) in
                classifier.members(&training).into_iter().zip(classifier.members(&rows)).enumerate()
            {
                if own.is_empty() || group_count(&areas.groups, &training) < LEAST_CLASS_AREAS {
                    continue;
                }
                let model = fit_gbdt(&examples, &training, settings, derive(seed, "class", class));
                for (row, prediction) in own.iter().zip(model.predict(&examples, &own)) {
                    predictions[rows.partition_point(|other| other < row)] = prediction;
                }
                by_class += own.len();
            }
        }
        let baseline = mean(areas.split(plan.fold).0.iter().map(|&row| areas.target.values[row as usize]));
        FoldResult {
            rows,
            predictions,
            baseline,
            training_rows: training.len(),
            trees: model.tree_count(),
            by_class,
        }
    }
}
