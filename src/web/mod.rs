//! The page: the only module that knows the browser.

mod browser;
mod session;
mod storage;
mod views;
pub mod workers;

pub fn mount() {
    console_error_panic_hook::set_once();
    if let Some(placeholder) = leptos::prelude::document().get_element_by_id("loading") {
        placeholder.remove();
    }
    leptos::mount::mount_to_body(views::App);
}
