//! The bar above a study: its input and its settings. Each change goes to the address.

use super::session;
use crate::grid::builtin::Builtin;
use crate::grid::limits::QLimits;
use crate::report::grid::words::{builtin_name, limits_name};
use crate::study::address::Address;
use crate::study::grid::GridSettings;
use crate::study::job::Job;
use leptos::ev;
use leptos::prelude::*;

/// A drawn seed is short enough to read out.
const DRAWN_SEEDS: u32 = 100_000;

#[component]
pub fn Settings() -> impl IntoView {
    let session = session();
    let job = move || Job::new(&session.address.read(), &session.files.read());
    let is_grid = Memo::new(move |_| job().map(|job| matches!(job, Job::Cases(..) | Job::Networks(..))));
    let source = move || {
        let name = match job()? {
            Job::Sample(_) => "Simulated city".into(),
            Job::Table(table, _) => table.names.join(", "),
            Job::Networks(networks, _) => networks.names.join(", "),
            Job::Cases(..) => return None,
        };
        Some(
            view! { <div class="setting"><span class="name">"Data"</span><span class="source">{name}</span></div> },
        )
    };
    move || {
        is_grid.get().map(|is_grid| {
            view! {
                <section class="settings" aria-label="Settings">
                    {source}
                    {is_grid.then(GridChoices)}
                    <Seed />
                </section>
            }
        })
    }
}

#[component]
fn GridChoices() -> impl IntoView {
    let session = session();
    let current = move || match session.address.get() {
        Address::Grid { cases, settings } => (cases, settings),
        _ => Default::default(),
    };
    let case_toggle = move |case: Builtin| {
        let toggle = move |_| {
            let (chosen, settings) = current();
            let cases =
                Builtin::ALL.into_iter().filter(|other| chosen.contains(other) != (*other == case)).collect();
            session.navigate(Address::Grid { cases, settings });
        };
        view! { <button aria-pressed=move || current().0.contains(&case).to_string() on:click=toggle>{builtin_name(case)}</button> }
    };
    let limits_choice = move |q_limits: QLimits| {
        let choose = move |_| {
            let (cases, settings) = current();
            session.navigate(Address::Grid { cases, settings: GridSettings { q_limits, ..settings } });
        };
        let (name, meaning) = limits_name(q_limits);
        view! { <button aria-pressed=move || (current().1.q_limits == q_limits).to_string() title=meaning on:click=choose>{name}</button> }
    };
    view! {
        <div class="setting" role="group" aria-label="Systems to pool">
            <span class="name">"Systems"</span>
            <div class="toggles">{Builtin::ALL.map(case_toggle)}</div>
        </div>
        <div class="setting" role="group" aria-label="Reactive limits">
            <span class="name">"Reactive limits"</span>
            <div class="segments">{QLimits::ALL.map(limits_choice)}</div>
        </div>
    }
}

#[component]
fn Seed() -> impl IntoView {
    let session = session();
    let set = move |seed| session.navigate(session.address.get_untracked().with_seed(seed));
    let on_change = move |event: ev::Event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        if input.report_validity() {
            set(input.value_as_number() as u32);
        }
    };
    let draw = move |_| getrandom::u32().into_iter().for_each(|random| set(random % DRAWN_SEEDS));
    view! {
        <div class="setting seed">
            <label class="name" for="seed">"Seed"</label>
            <input id="seed" type="number" required min="0" max=u32::MAX prop:value=move || session.address.read().seed() on:change=on_change />
            <button on:click=draw>"New seed"</button>
        </div>
    }
}
