//! One of ten folds: selects features, fits and calibrates on the other nine, then predicts its own rows.

use super::read::{Areas, SAMPLE_ROWS};
use crate::learn::features::Examples;
use crate::learn::folds;
use crate::learn::importance::{importances, ranking};
use crate::learn::range::Prediction;
use crate::learn::regressor::Regressor;
use crate::numeric::random::{derive, sample};
use crate::numeric::stats::mean;
use crate::run::Task;
use serde::{Deserialize, Serialize};

pub const FOLDS: u8 = 10;
/// Of a wider table, a fold keeps this many features: the most important on its training rows.
pub const MOST_FEATURES: usize = 24;

#[derive(Serialize, Deserialize)]
pub struct Fold {
    index: u8,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct FoldResult {
    pub rows: Vec<u32>,
    pub predictions: Vec<Prediction>,
    /// The mean target of the training rows: the prediction to beat.
    pub baseline: f64,
    pub selected: Vec<usize>,
    pub trees: usize,
}

impl Fold {
    pub fn all(seed: u64) -> Vec<Self> {
        (0..FOLDS).map(|index| Self { index, seed }).collect()
    }
}

impl Task for Fold {
    const NAME: &'static str = "fold";
    type Input = Areas;
    type Output = FoldResult;

    fn run(self, areas: &Areas) -> FoldResult {
        // Abnormal rows are dealt into folds too, so that an area's fold does not depend on any rate.
        let all = areas.all_rows();
        let assignment = folds::assign(&areas.groups, &all, FOLDS, derive(self.seed, "folds", 0));
        let (_, rows) = folds::split(&all, &assignment, self.index);
        let training: Vec<u32> =
            areas.usable.iter().copied().filter(|&row| assignment[row as usize] != self.index).collect();

        let seed = derive(self.seed, "fold", self.index.into());
        let selected = select(areas, &training, derive(seed, "select", 0));
        let examples = Examples {
            features: selected.iter().map(|&index| &areas.features[index]).collect(),
            ..areas.examples()
        };
        let model = Regressor::fit(&examples, &training, areas.scale(), seed);
        FoldResult {
            predictions: model.predict(&examples.features, &rows),
            rows,
            baseline: mean(training.iter().map(|&row| areas.target.values[row as usize])),
            selected,
            trees: model.tree_count(),
        }
    }
}

fn select(areas: &Areas, training: &[u32], seed: u64) -> Vec<usize> {
    if areas.features.len() <= MOST_FEATURES {
        return (0..areas.features.len()).collect();
    }
    let mut best =
        ranking(&importances(&areas.examples(), &sample(training, SAMPLE_ROWS, seed), areas.scale(), seed));
    best.truncate(MOST_FEATURES);
    best
}
