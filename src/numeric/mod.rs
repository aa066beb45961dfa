//! Sparse factorisation, root finding, statistics and seeded randomness.

pub mod block;
pub mod block_lu;
pub mod random;
pub mod root;
pub mod stats;
