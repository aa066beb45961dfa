//! A random forest: the mean of exact trees, each on a bootstrap sample with random features.

use super::cart::{CartGrower, Weighted};
use super::tree::grower::TreeSettings;
use crate::numeric::random::generator;
use rand::RngExt;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForestSettings {
    pub trees: usize,
    pub depth: usize,
    pub min_split: usize,
    pub min_leaf: usize,
    /// Tried at each split.
    pub features: usize,
    pub bootstrap: bool,
}

/// Each tree predicts the `test` rows as soon as it is grown, so that only one is ever in memory.
pub fn fit_and_predict(
    training: &[Vec<f32>],
    target: &[f64],
    test: &[Vec<f32>],
    settings: &ForestSettings,
    seed: u64,
) -> Vec<f64> {
    let tree = TreeSettings {
        max_leaves: usize::MAX,
        max_depth: settings.depth,
        min_leaf_rows: settings.min_leaf as u32,
        min_split_rows: settings.min_split as u32,
        penalty: 0.0,
    };
    let (mut grower, mut random) = (CartGrower::new(training, target.len(), tree), generator(seed));
    let test_rows = test.first().map_or(0, Vec::len);
    let mut sums = vec![0.0; test_rows];
    for _ in 0..settings.trees {
        let mut draws = vec![u32::from(!settings.bootstrap); target.len()];
        if settings.bootstrap {
            (0..target.len()).for_each(|_| draws[random.random_range(0..target.len())] += 1);
        }
        let rows: Vec<Weighted> =
            target.iter().zip(draws).map(|(&value, draws)| Weighted::new(value as f32, draws)).collect();
        grower.grow(&rows, Some((settings.features, &mut random))).add_to(&mut sums, 0..test_rows, test, 1.0);
    }
    sums.into_iter().map(|sum| f64::from(sum) / settings.trees as f64).collect()
}
