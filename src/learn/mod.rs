//! Regression, clustering and a neural network. Nothing here knows of electricity.

pub mod boosting;
pub mod cart;
pub mod cluster;
pub mod features;
pub mod folds;
pub mod forest;
pub mod importance;
pub mod linear;
pub mod metrics;
pub mod mlp;
pub mod range;
pub mod regressor;
pub mod shapley;
pub mod svr;
pub mod tree;
pub mod trend;
