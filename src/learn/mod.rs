//! Regression, clustering and a neural network. Nothing here knows of electricity.

pub mod boosting;
pub mod cluster;
pub mod features;
pub mod folds;
pub mod importance;
pub mod metrics;
pub mod mlp;
pub mod range;
pub mod regressor;
pub mod tree;
pub mod trend;
