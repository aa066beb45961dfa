//! One fold's model, with all that it needs to judge and to explain a row.

use super::derived::{Recipe, with_inputs};
use super::prepare::Plan;
use super::read::Areas;
use crate::learn::features::{Feature, gather};
use crate::learn::range::Forecast;
use crate::learn::regressor::Regressor;
use serde::{Deserialize, Serialize};

/// A reason says how a row differs from this many training rows.
pub const BACKGROUND_ROWS: usize = 24;

#[derive(Serialize, Deserialize)]
pub struct FoldModel {
    /// Indices into the table's features.
    pub features: Vec<usize>,
    pub recipes: Vec<Recipe>,
    pub regressor: Regressor,
    /// Every feature, at training rows that are evenly spaced from the least loss to the greatest.
    pub background: Vec<Feature<Vec<f32>>>,
}

impl FoldModel {
    pub fn new(areas: &Areas, plan: &Plan, training: &[u32], regressor: Regressor) -> Self {
        let mut rows: Vec<u32> =
            training.iter().copied().step_by(training.len().div_ceil(2_000).max(1)).collect();
        rows.sort_by(|&a, &b| areas.target.values[a as usize].total_cmp(&areas.target.values[b as usize]));
        let rows: Vec<u32> = (0..BACKGROUND_ROWS)
            .map(|place| rows[(2 * place + 1) * rows.len() / (2 * BACKGROUND_ROWS)])
            .collect();
        let background = areas
            .features
            .iter()
            .map(|feature| Feature { values: gather(&feature.values, &rows), levels: feature.levels })
            .collect();
        Self {
            features: plan.features.clone(),
            recipes: plan.derivation.chosen.clone(),
            regressor,
            background,
        }
    }

    /// `all` are the table's features, or others like them.
    pub fn forecast(&self, all: &[Feature], rows: &[u32]) -> Vec<Forecast> {
        with_inputs(all, &self.features, &self.recipes, |inputs| self.regressor.forecast(&inputs, rows))
    }

    /// For every row of `all`.
    pub fn expect(&self, all: &[Feature]) -> Vec<f64> {
        let rows: Vec<u32> = (0..all[self.features[0]].values.len() as u32).collect();
        with_inputs(all, &self.features, &self.recipes, |inputs| self.regressor.expect(&inputs, &rows))
    }
}
