//! One fold's boosted model: fitted and calibrated on the other folds, it predicts this fold's rows.

use super::classify::Classifier;
use super::compare::fit_gbdt;
use super::model::FoldModel;
use super::prepare::Plan;
use super::read::Areas;
use crate::learn::features::Examples;
use crate::learn::folds::group_count;
use crate::learn::range::Forecast;
use crate::numeric::random::derive;
use crate::numeric::shared::Shared;
use crate::numeric::stats::mean;
use crate::run::{Packed, RunError, Task};
use serde::{Deserialize, Serialize};

/// A class with fewer training areas is left to the model of all areas.
pub const LEAST_CLASS_AREAS: usize = 50;

#[derive(Serialize, Deserialize)]
pub struct Fold {
    pub plan: Plan,
    /// Used in place of a new model.
    pub saved: Option<Packed<FoldModel>>,
}

#[derive(Serialize, Deserialize)]
pub struct FoldResult {
    /// In ascending order.
    pub rows: Shared<u32>,
    pub forecasts: Shared<Forecast>,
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
    /// Exact trees, and a model for each class, are too large to keep.
    type Output = Result<(FoldResult, Option<Packed<FoldModel>>), RunError>;

    fn run(self, areas: &Areas) -> Self::Output {
        let (plan, settings) = (&self.plan, &areas.settings);
        let (seed, (training, rows)) = (areas.seed_for("fold", plan.fold.into()), plan.rows(areas));
        let model = match &self.saved {
            Some(saved) => saved.unpack()?,
            None => FoldModel::new(
                areas,
                plan,
                &training,
                plan.with_examples(areas, |examples| fit_gbdt(examples, &training, settings, seed)),
            ),
        };
        let baseline = mean(areas.split(plan.fold).0.iter().map(|&row| areas.target.values[row as usize]));
        let (mut forecasts, trees) = (model.forecast(&areas.features, &rows), model.regressor.tree_count());
        let classifier =
            settings.per_class.then(|| Classifier::fit(areas, &plan.features, &training, seed)).flatten();
        let of_classes = classifier.map(|classifier| {
            plan.with_examples(areas, |examples| {
                by_classes(areas, examples, &classifier, [&training, &rows], seed)
            })
        });
        let mut by_class = 0;
        for (row, forecast) in of_classes.into_iter().flatten() {
            forecasts[rows.partition_point(|&other| other < row)] = forecast;
            by_class += 1;
        }
        let result = FoldResult {
            rows: rows.into(),
            forecasts: forecasts.into(),
            baseline,
            training_rows: training.len(),
            trees,
            by_class,
        };
        Ok((result, (!settings.per_class && !settings.model.exact).then(|| Packed::new(&model)).transpose()?))
    }
}

/// The test rows whose class has enough training areas, each with the forecast of that class's model.
fn by_classes(
    areas: &Areas,
    examples: &Examples,
    classifier: &Classifier,
    [training, test]: [&[u32]; 2],
    seed: u64,
) -> Vec<(u32, Forecast)> {
    let mut forecasts = Vec::new();
    for (class, (training, own)) in
        classifier.members(training).into_iter().zip(classifier.members(test)).enumerate()
    {
        if !own.is_empty() && group_count(examples.groups, &training) >= LEAST_CLASS_AREAS {
            let model = fit_gbdt(examples, &training, &areas.settings, derive(seed, "class", class));
            forecasts.extend(own.iter().copied().zip(model.forecast(&examples.features, &own)));
        }
    }
    forecasts
}
