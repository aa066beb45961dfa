//! A pool of Web Workers that runs the studies' tasks.

mod link;
pub(super) mod pool;
mod program;
pub mod serve;
