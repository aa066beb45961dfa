//! The inputs of a model.

use super::range::Scale;
use crate::numeric::shared::Shared;
use crate::numeric::stats::mean;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Feature<Values = Shared<f32>> {
    /// NaN where a value is missing.
    pub values: Values,
    /// For a category, how many levels it has. Its values are then the levels' numbers from 0.
    pub levels: Option<usize>,
}

/// Features with the value to predict, one entry for each row.
#[derive(Clone)]
pub struct Examples<'a> {
    pub features: Vec<&'a Feature>,
    pub target: &'a [f64],
    /// On which the target is modelled.
    pub scale: Scale,
    /// Rows of one group are never parted by a split into training and test rows.
    pub groups: &'a [u32],
}

impl Examples<'_> {
    pub fn target_at(&self, rows: &[u32]) -> Vec<f64> {
        rows.iter().map(|&row| self.scale.apply(self.target[row as usize])).collect()
    }

    /// With only these features, in this order.
    pub fn only(&self, features: &[usize]) -> Self {
        Self { features: features.iter().map(|&index| self.features[index]).collect(), ..*self }
    }

    pub fn mse(&self, rows: &[u32], predicted: impl IntoIterator<Item = f64>) -> f64 {
        mean(
            rows.iter()
                .zip(predicted)
                .map(|(&row, predicted)| (self.target[row as usize] - predicted).powi(2)),
        )
    }
}

pub fn columns_at(features: &[&Feature], rows: &[u32]) -> Vec<Vec<f32>> {
    features.iter().map(|feature| gather(&feature.values, rows)).collect()
}

pub fn gather<T: Copy>(values: &[T], rows: &[u32]) -> Vec<T> {
    rows.iter().map(|&row| values[row as usize]).collect()
}
