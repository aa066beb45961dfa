//! Keeps the keyboard's place, although each run builds its report anew.

use super::listen;
use crate::web::session::Status;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

/// Without scrolling to it.
pub fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    element.dyn_ref::<HtmlElement>().iter().for_each(|element| drop(element.focus_with_options(&options)));
}

/// The field that started a run gets the focus back. After a button that is gone, the report gets it.
pub fn keep_focus(status: Memo<Status>) {
    let name = StoredValue::new(None::<String>);
    let note = move |event: &ev::Event| {
        name.set_value(Some(event_target::<Element>(event).get_attribute("name").unwrap_or_default()));
    };
    listen(ev::change, move |event| note(&event));
    listen(ev::click, move |event| note(&event));
    Effect::new(move || {
        if status.get() == Status::Done
            && let Some(name) = name.write_value().take()
        {
            request_animation_frame(move || {
                if document().active_element().is_none_or(|element| element.tag_name() == "BODY") {
                    match document().get_elements_by_name(&name).get(0) {
                        Some(field) => drop(field.unchecked_into::<HtmlElement>().focus()),
                        None => document().query_selector(".report").iter().flatten().for_each(focus),
                    }
                }
            });
        }
    });
}
