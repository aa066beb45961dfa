//! Regression trees with exact thresholds and any number of leaves.
//!
//! A deep tree has mostly tiny nodes, where scanning a histogram's empty bins would be nearly all
//! the work. So this grower sorts each feature once, and keeps every node's rows in that order.

mod grower;
mod scan;

pub use grower::CartGrower;
pub use scan::Weighted;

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
    /// Adds `weight` times its prediction to the score of each of `rows`.
    pub fn add_to(
        &self,
        scores: &mut [f32],
        rows: impl Iterator<Item = usize>,
        columns: &[Vec<f32>],
        weight: f32,
    ) {
        // All rows take a step in turn. One row's path to its leaf would wait at each node, and end in a wrong guess.
        let mut places: Vec<(usize, usize)> = rows.map(|row| (row, 0)).collect();
        let mut moving = if self.nodes[0].fork.is_some() { places.len() } else { 0 };
        while moving > 0 {
            let mut kept = 0;
            for index in 0..moving {
                let (row, node) = places[index];
                let node = self.nodes[node].fork.map_or(node, |fork| fork.child(columns, row));
                places[index] = places[kept];
                places[kept] = (row, node);
                kept += usize::from(self.nodes[node].fork.is_some());
            }
            moving = kept;
        }
        places.into_iter().for_each(|(row, node)| scores[row] += weight * self.nodes[node].value);
    }
}
