//! Density-based clustering.

pub mod dbscan;
pub mod kd_tree;
pub mod knee;
