//! LossLab studies power-grid losses inside a browser tab. `docs/architecture.md` maps the modules.

#[macro_use]
extern crate translation;

pub mod grid;
pub mod learn;
pub mod numeric;
pub mod report;
pub mod run;
pub mod study;
pub mod table;
#[cfg(target_arch = "wasm32")]
pub mod web;
