//! What every screen ends with: opening a link, the offline copy, and what the browser stores.

use super::language::LanguageSwitch;
use super::session;
use super::share::OpenLink;
use crate::report::format::{list, significant};
use crate::web::{browser, storage};
use leptos::prelude::*;
use leptos::task::spawn_local;

#[component]
pub fn Footer() -> impl IntoView {
    let copy = browser::hosted_at()
        .map(|_| view! { <a class="button" href="losslab.html" download>{tr!("Download LossLab as one file")}</a> });
    view! {
        <footer>
            <p>{tr!("Everything runs in this tab. Your files are never uploaded.")}</p>
            <div class="actions"><OpenLink />{copy}<Stored /><LanguageSwitch /></div>
        </footer>
    }
}

#[component]
fn Stored() -> impl IntoView {
    let (session, is_open, entries) =
        (session(), RwSignal::new(false), RwSignal::new(None::<Vec<storage::Entry>>));
    let refresh = move || async move { entries.set(Some(storage::entries().await)) };
    Effect::new(move || {
        if is_open.get() {
            session.outcome.track();
            spawn_local(refresh());
        }
    });
    let erase = move |_| {
        spawn_local(async move {
            storage::erase().await;
            refresh().await;
        })
    };
    let listing = move || {
        let entries = entries.get().filter(|_| is_open.get())?;
        let line = |entry: &storage::Entry| view! { <li>{format!("{} ({} kB)", list(&entry.names, tr!("and")), significant(entry.bytes as f64 / 1e3))}</li> };
        Some(view! {
            <div class="stored">
                <p>{trf!("So that a reload keeps a study, this browser stores the files of your last few, up to {} MB each. A hosted page also stores itself, to work offline.", storage::MOST_BYTES / 1_000_000)}</p>
                <ul>{entries.iter().map(line).collect_view()}</ul>
                {match entries.len() {
                    0 => view! { <p role="status">{tr!("No file is stored.")}</p> }.into_any(),
                    _ => view! { <button data-action="erase" on:click=erase>{tr!("Erase these files")}</button> }.into_any(),
                }}
            </div>
        })
    };
    view! {
        <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|open| *open = !*open)>{tr!("Stored in this browser")}</button>
        {listing}
    }
}
