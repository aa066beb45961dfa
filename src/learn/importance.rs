//! How much each feature matters: the squared error that boosted trees remove by splitting on it.

use super::boosting::{BoostSettings, Boosted, Loss};
use super::features::Examples;
use super::tree::grower::TreeSettings;
use super::trend::Levels;

/// Few and small trees, so that little gain comes from fitting noise.
const SETTINGS: BoostSettings = BoostSettings {
    max_trees: 60,
    learning_rate: 0.15,
    subsample: 0.75,
    max_bins: 63,
    loss: Loss::Huber(2.0),
    patience: usize::MAX,
    exact: false,
    tree: TreeSettings { max_leaves: 8, max_depth: 4, min_leaf_rows: 5, min_split_rows: 2, penalty: 5.0 },
};

/// From 0 to 100, for each feature. All are 0 where no split helps.
pub fn importances(examples: &Examples, rows: &[u32], seed: u64) -> Vec<f64> {
    let target = examples.target_at(rows);
    let columns = Levels::fit(&examples.features, rows, &target).columns_at(&examples.features, rows);
    let target: Vec<f32> = target.into_iter().map(|value| value as f32).collect();
    let gains = Boosted::fit(&columns, &target, rows.len(), &SETTINGS, seed).gains(columns.len());
    let greatest = gains.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    gains.into_iter().map(|gain| 100.0 * (gain / greatest)).collect()
}

/// The features' indices, the most important first.
pub fn ranking(importances: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..importances.len()).collect();
    order.sort_by(|&a, &b| importances[b].total_cmp(&importances[a]));
    order
}
