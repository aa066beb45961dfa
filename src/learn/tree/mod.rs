//! Regression trees on binned features: quick on many rows, with few leaves.

pub mod binning;
pub mod grower;
pub mod histogram;
pub mod routing;
mod splitting;

use binning::Binned;
use routing::{Leaves, Rule};
use serde::{Deserialize, Serialize};

/// Leaves are numbered by a byte.
pub const MAX_LEAVES: usize = 256;

/// All rows start in leaf 0. Split number k, from 1, moves some rows of one leaf to a new leaf k.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub splits: Vec<Split>,
    /// One for each leaf.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub leaf: u8,
    pub rule: Rule,
    /// The fall in squared error.
    pub gain: f64,
}

impl Tree {
    /// Puts each row of `data` in its leaf.
    pub fn route(&self, data: &Binned, leaves: &mut Leaves) {
        leaves.reset();
        for (split, new_leaf) in self.splits.iter().zip(1..=u8::MAX) {
            leaves.split(data, split, new_leaf);
        }
    }

    /// Adds `weight` times the value of each row's leaf to its score.
    pub fn add_to(&self, scores: &mut [f32], leaves: &Leaves, weight: f32) {
        // A full table needs no bounds check.
        let mut table = [0.0; MAX_LEAVES];
        table.iter_mut().zip(&self.values).for_each(|(entry, value)| *entry = weight * value);
        for (score, &leaf) in scores.iter_mut().zip(leaves.of_rows()) {
            *score += table[usize::from(leaf)];
        }
    }
}

/// At least `below` and less than `above`, even where they are neighbouring floats.
pub fn threshold_between(below: f32, above: f32) -> f32 {
    Some(below.midpoint(above)).filter(|&middle| middle < above).unwrap_or(below)
}
