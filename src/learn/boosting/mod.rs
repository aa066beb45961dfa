//! Stochastic gradient boosting: each tree fits a random share of the rows' clipped residuals.

mod bag;
mod learners;
mod loss;

pub use loss::{GROSS_EXCESS, GROSS_PULL, Loss};

use super::cart::{Cart, CartGrower};
use super::tree::Tree;
use super::tree::binning::{BLOCK_ROWS, Binner};
use super::tree::grower::{Grower, TreeSettings};
use super::tree::histogram::MAX_GRADIENT;
use super::tree::routing::Leaves;
use crate::numeric::random::generator;
use crate::numeric::stats::mean;
use learners::Learner;
use serde::{Deserialize, Serialize};

/// Huber's threshold follows the residuals as they shrink, at this interval of trees.
const RESCALE_INTERVAL: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoostSettings {
    pub max_trees: usize,
    pub learning_rate: f32,
    pub subsample: f64,
    /// Tries every threshold, with no bins and no limit on the leaves.
    pub exact: bool,
    pub max_bins: usize,
    pub loss: Loss,
    /// Stops after this many trees that do not improve the stopping rows' loss.
    pub patience: usize,
    pub tree: TreeSettings,
}

#[derive(Serialize, Deserialize)]
enum Trees {
    Binned(Binner, Vec<Tree>),
    Exact(Vec<Cart>),
}

#[derive(Serialize, Deserialize)]
pub struct Boosted {
    base: f32,
    learning_rate: f32,
    trees: Trees,
}

impl Boosted {
    /// Trains on the first `training_rows` rows. Any others only decide how many trees to keep.
    pub fn fit(
        columns: &[Vec<f32>],
        target: &[f32],
        training_rows: usize,
        settings: &BoostSettings,
        seed: u64,
    ) -> Self {
        let base = mean(target[..training_rows].iter().map(|&value| f64::from(value))) as f32;
        let residuals = target.iter().map(|value| value - base).collect();
        let trees = if settings.exact {
            let grower = CartGrower::new(columns, training_rows, settings.tree);
            Trees::Exact(boost(grower, residuals, training_rows, settings, seed))
        } else {
            let binner =
                Binner::fit(columns.iter().map(|column| &column[..training_rows]), settings.max_bins);
            let data = binner.bin(columns, target.len());
            Trees::Binned(
                binner,
                boost(Grower::new(&data, settings.tree), residuals, training_rows, settings, seed),
            )
        };
        Self { base, learning_rate: settings.learning_rate, trees }
    }

    pub fn predict(&self, columns: &[Vec<f32>], rows: usize) -> Vec<f32> {
        self.predict_in_stages(columns, rows, |_| {})
    }

    /// Shows `stage` the predictions after each tree, and returns the last.
    pub fn predict_in_stages(
        &self,
        columns: &[Vec<f32>],
        rows: usize,
        mut stage: impl FnMut(&[f32]),
    ) -> Vec<f32> {
        let mut scores = vec![self.base; rows];
        match &self.trees {
            Trees::Binned(binner, trees) => {
                let data = binner.bin(columns, rows);
                let mut leaves = Leaves::new(&data);
                for tree in trees {
                    tree.route(&data, &mut leaves);
                    tree.add_to(&mut scores, &leaves, self.learning_rate);
                    stage(&scores);
                }
            }
            Trees::Exact(trees) => {
                for tree in trees {
                    tree.add_to(&mut scores, 0..rows, columns, self.learning_rate);
                    stage(&scores);
                }
            }
        }
        scores
    }

    pub fn tree_count(&self) -> usize {
        match &self.trees {
            Trees::Binned(_, trees) => trees.len(),
            Trees::Exact(trees) => trees.len(),
        }
    }

    /// For each feature, the squared error that its splits removed.
    pub fn gains(&self, features: usize) -> Vec<f64> {
        let mut gains = vec![0.0; features];
        match &self.trees {
            Trees::Binned(_, trees) => {
                trees
                    .iter()
                    .flat_map(|tree| &tree.splits)
                    .for_each(|split| gains[split.rule.feature] += split.gain);
            }
            Trees::Exact(trees) => {
                let forks = trees.iter().flat_map(|tree| &tree.nodes).filter_map(|node| node.fork);
                forks.for_each(|fork| gains[usize::from(fork.feature)] += f64::from(fork.gain));
            }
        }
        gains
    }
}

fn boost<L: Learner>(
    mut learner: L,
    mut residuals: Vec<f32>,
    training_rows: usize,
    settings: &BoostSettings,
    seed: u64,
) -> Vec<L::Tree> {
    let (mut random, stops_early) = (generator(seed), training_rows < residuals.len());
    let (mut gradients, mut bag) = (vec![0; residuals.len()], vec![0; training_rows.div_ceil(BLOCK_ROWS)]);
    let mut clip = settings.loss.clip(&residuals[..training_rows]);
    // One threshold throughout, so that the losses can be compared.
    let stopping_loss = move |residuals: &[f32]| {
        loss::huber_loss(&residuals[training_rows..], clip, settings.loss.gross(clip))
    };
    let (mut trees, mut best_loss, mut best_count) = (Vec::new(), stopping_loss(&residuals), 0);
    while trees.len() < settings.max_trees
        && trees.len() - best_count < settings.patience
        && clip > f32::MIN_POSITIVE.sqrt()
    {
        loss::quantise(&residuals[..training_rows], clip, settings.loss.gross(clip), &mut gradients);
        bag::draw_bag(&mut bag, training_rows, settings.subsample, &mut random);
        let tree = learner.fit(&gradients, f64::from(clip) / f64::from(MAX_GRADIENT), &bag);
        learner.add_latest(&tree, &mut residuals, -settings.learning_rate);
        trees.push(tree);
        let loss = stopping_loss(&residuals);
        if loss < best_loss || !stops_early {
            (best_loss, best_count) = (loss, trees.len());
        }
        if settings.loss == Loss::Squared || trees.len() % RESCALE_INTERVAL == 0 {
            clip = settings.loss.clip(&residuals[..training_rows]);
        }
    }
    trees.truncate(best_count);
    trees
}
