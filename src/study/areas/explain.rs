//! Two looks inside the boosted model: one small tree, and learning curves.

use super::prepare::Plan;
use super::read::{Areas, SAMPLE_ROWS};
use super::settings::AreaSettings;
use crate::learn::cart::{CartGrower, Weighted};
use crate::learn::features::{columns_at, gather};
use crate::learn::regressor::{RegressorSettings, learning_curves};
use crate::learn::tree::grower::TreeSettings;
use crate::numeric::random::sample;
use crate::numeric::stats::mean_and_sd;
use crate::run::Task;
use serde::{Deserialize, Serialize};

/// As in Figure 7 of the line-loss paper.
const SUBSAMPLES: [f64; 2] = [0.8, 1.0];

#[derive(Debug, Serialize, Deserialize)]
pub struct PictureNode {
    pub rows: usize,
    pub mean: f64,
    pub mse: f64,
    pub split: Option<PictureSplit>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PictureSplit {
    pub feature: String,
    pub threshold: f64,
    /// The index of the child with the rows up to the threshold. The other follows it.
    pub left: usize,
}

/// Grows one tree on the target itself, with the numeric ones of these features.
#[derive(Serialize, Deserialize)]
pub struct Picture(pub Vec<usize>);

impl Task for Picture {
    const NAME: &'static str = "picture";
    type Input = Areas;
    /// The root first. Empty where no feature is numeric.
    type Output = Vec<PictureNode>;

    fn run(mut self, areas: &Areas) -> Vec<PictureNode> {
        self.0.retain(|&feature| areas.features[feature].levels.is_none());
        if self.0.is_empty() {
            return Vec::new();
        }
        let rows = sample(&areas.usable, SAMPLE_ROWS, areas.seed_for("picture", 0));
        let (columns, target) = (
            columns_at(&areas.examples().only(&self.0).features, &rows),
            gather(&areas.target.values, &rows),
        );
        let settings = TreeSettings {
            max_depth: areas.settings.tree_depth,
            penalty: 0.0,
            ..areas.settings.model.tree_settings(rows.len())
        };
        let weighted: Vec<Weighted> = target.iter().map(|&value| Weighted::new(value as f32, 1)).collect();
        let tree = CartGrower::new(&columns, rows.len(), settings).grow(&weighted, None);
        let mut targets = vec![Vec::new(); tree.nodes.len()];
        for (row, &value) in target.iter().enumerate() {
            let path = std::iter::successors(Some(0), |&node: &usize| {
                Some(tree.nodes[node].fork?.child(&columns, row))
            });
            path.for_each(|node| targets[node].push(value));
        }
        let nodes = tree.nodes.iter().zip(targets).map(|(node, targets)| {
            let (mean, sd) = mean_and_sd(targets.iter().copied());
            let split = node.fork.map(|fork| PictureSplit {
                feature: areas.infos[self.0[usize::from(fork.feature)]].name.clone(),
                threshold: fork.threshold.into(),
                left: fork.left as usize,
            });
            PictureNode { rows: targets.len(), mean, mse: sd * sd, split }
        });
        nodes.collect()
    }
}

/// The MSE after each tree.
#[derive(Debug, Serialize, Deserialize)]
pub struct LearningCurve {
    pub subsample: f64,
    pub training_rows: usize,
    pub test_rows: usize,
    pub training: Vec<f64>,
    pub test: Vec<f64>,
    /// The number of trees with the least test error. Past it, the model overfits.
    pub best_trees: usize,
}

/// Trains as one fold does, and tests on that fold's rows.
#[derive(Serialize, Deserialize)]
pub struct Curve {
    subsample: f64,
    plan: Plan,
}

impl Curve {
    pub fn all(settings: &AreaSettings, plan: &Plan) -> Vec<Self> {
        SUBSAMPLES
            .into_iter()
            .filter(|_| settings.curves)
            .map(|subsample| Self { subsample, plan: plan.clone() })
            .collect()
    }
}

impl Task for Curve {
    const NAME: &'static str = "curve";
    type Input = Areas;
    type Output = LearningCurve;

    fn run(self, areas: &Areas) -> LearningCurve {
        let (seed, (training, own)) = (areas.seed_for("curve", 0), self.plan.rows(areas));
        let [training, test] = [training, areas.scored(&own)].map(|rows| sample(&rows, SAMPLE_ROWS, seed));
        let settings = RegressorSettings {
            subsample: Some(self.subsample),
            trees: Some(areas.settings.curve_trees),
            ..areas.settings.model
        };
        let (training_rows, test_rows) = (training.len(), test.len());
        let [training, test] = self
            .plan
            .with_examples(areas, |examples| learning_curves(examples, [&training, &test], &settings, seed));
        let best_trees = (1..).zip(&test).min_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |best| best.0);
        LearningCurve { subsample: self.subsample, training_rows, test_rows, training, test, best_trees }
    }
}
