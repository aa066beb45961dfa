//! Everything below the page, tested through its public interface.
#![cfg(not(target_arch = "wasm32"))]

mod area_study;

mod clustering;

mod grid;
mod layers;
mod line_loss_paper;
mod peers;

mod support;
mod table_meaning;
mod table_styles;
mod trees;
mod trend;
