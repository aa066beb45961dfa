//! Everything below the page, tested through its public interface.
#![cfg(not(target_arch = "wasm32"))]

mod area_study;
mod case_files;
mod clustering;
mod continuation;
mod grid_study;
mod layers;
mod references;
mod support;
mod table_meaning;
mod table_styles;
mod trees;
mod trend;
