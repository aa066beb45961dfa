//! How much each feature matters: the squared error that boosted trees remove by splitting on it.

use super::boosting::{BoostSettings, Boosted, Loss};
use super::features::{Examples, columns_at};
use super::range::Scale;
use super::tree::grower::TreeSettings;
use super::trend::Trend;

/// Few and small trees, so that little gain comes from fitting noise.
const SETTINGS: BoostSettings = BoostSettings {
    max_trees: 60,
    learning_rate: 0.15,
    subsample: 0.75,
    max_bins: 63,
    loss: Loss::Huber(2.0),
    patience: usize::MAX,
    tree: TreeSettings { max_leaves: 8, max_depth: 4, min_leaf_rows: 5, penalty: 5.0 },
};

/// From 0 to 100, for each feature. All are 0 where no split helps.
pub fn importances(examples: &Examples, rows: &[u32], scale: Scale, seed: u64) -> Vec<f64> {
    let target = examples.target_at(rows, scale);
    let mut columns = columns_at(&examples.features, rows);
    for (&feature, column) in examples.features.iter().zip(&mut columns) {
        if feature.levels.is_some() {
            Trend::fit(&[feature], rows, &target).evaluate(std::slice::from_mut(column), rows.len());
        }
    }
    let target: Vec<f32> = target.into_iter().map(|value| value as f32).collect();
    let mut gains = vec![0.0; columns.len()];
    for tree in Boosted::fit(&columns, &target, rows.len(), &SETTINGS, seed).trees {
        tree.splits.iter().for_each(|split| gains[split.rule.feature] += split.gain);
    }
    let greatest = gains.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    gains.into_iter().map(|gain| 100.0 * (gain / greatest)).collect()
}

/// The features' indices, the most important first.
pub fn ranking(importances: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..importances.len()).collect();
    order.sort_by(|&a, &b| importances[b].total_cmp(&importances[a]));
    order
}
