//! The page's views.

mod areas;
mod blocks;
mod cards;
mod chart;

mod fields;
mod flow;
mod focus;
mod footer;
mod grid;
mod paged;
mod share;

mod language;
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

/// Listens to the window for as long as the calling view lives.
fn listen<E: leptos::ev::EventDescriptor + 'static>(event: E, handle: impl Fn(E::EventType) + 'static)
where
    E::EventType: wasm_bindgen::JsCast,
{
    let listener = leptos::prelude::window_event_listener(event, handle);
    leptos::prelude::on_cleanup(move || listener.remove());
}
