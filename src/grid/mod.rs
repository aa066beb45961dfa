//! Power networks: case files, the power flow and its continuation to voltage collapse.

pub mod builtin;
pub mod case;
pub mod continuation;
pub mod error;
pub mod formats;
pub mod layout;
pub mod limits;
pub mod matpower;
pub mod network;
pub mod newton;
pub mod point;
pub mod sampling;
mod step;
pub mod totals;
