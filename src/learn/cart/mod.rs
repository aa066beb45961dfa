//! Regression trees with exact thresholds and any number of leaves.
//!
//! A deep tree has mostly tiny nodes, where scanning a histogram's empty bins would be nearly all
//! the work. So this grower sorts each feature once, and keeps every node's rows in that order.

mod grower;

pub use grower::{CartGrower, Weighted};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cart {
    /// The root first.
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub value: f32,
    pub fork: Option<Fork>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    pub feature: u16,
    /// Values up to this go left.
    pub threshold: f32,
    pub missing_left: bool,
    /// The index of the left child. The right one follows it.
    pub left: u32,
    pub gain: f32,
}

impl Fork {
    #[inline]
    pub fn child(&self, columns: &[Vec<f32>], row: usize) -> usize {
        let value = columns[usize::from(self.feature)][row];
        self.left as usize + usize::from((value > self.threshold) | (value.is_nan() & !self.missing_left))
    }
}

impl Cart {
    pub fn predict(&self, columns: &[Vec<f32>], row: usize) -> f32 {
        let mut node = &self.nodes[0];
        while let Some(fork) = &node.fork {
            node = &self.nodes[fork.child(columns, row)];
        }
        node.value
    }

    /// Adds `weight` times each row's prediction to its score.
    pub fn add_to(&self, scores: &mut [f32], columns: &[Vec<f32>], weight: f32) {
        scores.iter_mut().enumerate().for_each(|(row, score)| *score += weight * self.predict(columns, row));
    }
}
