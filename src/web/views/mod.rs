//! The page's views.

mod areas;
mod blocks;
mod cards;
mod chart;

mod fields;
mod flow;
mod footer;
mod grid;
mod share;

mod lessons;
mod replay;
mod settings;
mod shell;
mod status;
mod welcome;

pub use shell::App;

use super::session::Session;

fn session() -> Session {
    leptos::prelude::expect_context()
}
