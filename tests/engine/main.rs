//! Everything below the page, tested through its public interface.
#![cfg(not(target_arch = "wasm32"))]

mod areas;

mod clustering;

mod grid;
mod layers;

mod lessons;
mod peers;
mod records;

mod support;
mod table;

mod trees;
mod trend;
