//! The two kinds of tree, as boosting sees them.

use crate::learn::cart::{Cart, CartGrower, Weighted};
use crate::learn::tree::Tree;
use crate::learn::tree::binning::BLOCK_ROWS;
use crate::learn::tree::grower::Grower;

pub trait Learner {
    type Tree;

    /// Fits the rows whose bit is set in `bag`. A gradient of 1 stands for a value of `unit`.
    fn fit(&mut self, gradients: &[i32], unit: f64, bag: &[u64]) -> Self::Tree;

    /// Adds `weight` times the tree that was just fitted to every row's score.
    fn add_latest(&self, tree: &Self::Tree, scores: &mut [f32], weight: f32);
}

impl Learner for Grower<'_> {
    type Tree = Tree;

    fn fit(&mut self, gradients: &[i32], unit: f64, bag: &[u64]) -> Tree {
        self.grow(gradients, unit, bag)
    }

    fn add_latest(&self, tree: &Tree, scores: &mut [f32], weight: f32) {
        tree.add_to(scores, &self.leaves, weight);
    }
}

impl Learner for CartGrower<'_> {
    type Tree = Cart;

    fn fit(&mut self, gradients: &[i32], unit: f64, bag: &[u64]) -> Cart {
        let in_bag =
            |row: usize| bag.get(row / BLOCK_ROWS).map_or(0, |word| word >> (row % BLOCK_ROWS) & 1) as u32;
        let rows = gradients
            .iter()
            .enumerate()
            .map(|(row, &gradient)| Weighted::new(gradient as f32 * unit as f32, in_bag(row)));
        self.grow(&rows.collect::<Vec<_>>(), None)
    }

    fn add_latest(&self, tree: &Cart, scores: &mut [f32], weight: f32) {
        self.add_last(tree, scores, weight);
    }
}
