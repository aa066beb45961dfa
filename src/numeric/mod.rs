//! Sparse factorisation, root finding, statistics, sorting, seeded randomness and shared columns.

pub mod block;
pub mod block_lu;
pub mod order;
pub mod random;
pub mod root;
pub mod shared;
pub mod stats;
