//! Power networks: case files, the power flow and its continuation to voltage collapse.

pub mod builtin;
pub mod case;
mod cdf;
pub mod continuation;
pub mod edits;
pub mod error;
pub mod formats;
pub mod headroom;
pub mod import;
pub mod layout;
pub mod limits;
pub mod matpower;
pub mod network;
pub mod newton;
pub mod outages;
pub mod point;
mod raw;
pub mod sampling;
pub mod state;
mod step;
pub mod topology;
pub mod totals;
pub mod walker;
