//! Where a network is picked: on the first screen, and in the settings bar.

use crate::grid::builtin::Builtin;
use crate::grid::limits::QLimits;
use crate::report::grid::words::{builtin_name, limits_name};
use crate::study::address::Address;
use crate::study::fields::Choice;
use crate::study::grid::settings::GridSettings;
use crate::web::views::blocks::Segments;
use crate::web::views::session;
use leptos::prelude::*;

#[component]
pub fn GridCard(settings: Box<GridSettings>) -> impl IntoView {
    let link = move |cases: &[Builtin]| {
        Address::Grid { cases: cases.into(), settings: settings.clone() }.to_string()
    };
    view! {
        <section class="card offer">
            <h2>"Grid study"</h2>
            <p>"Raise the load until the voltage collapses, see the margin and the weakest bus, and train a neural network on the losses."</p>
            <div class="actions">
                <a class="button primary" href=link(&Builtin::ALL)>"Pool all three"</a>
                {Builtin::ALL.map(|case| view! { <a class="button" href=link(&[case])>{builtin_name(case)}</a> })}
            </div>
        </section>
    }
}

#[component]
pub fn GridChoices() -> impl IntoView {
    let session = session();
    let current = move || {
        if let Address::Grid { cases, settings } = session.address.get() {
            Some((cases, settings))
        } else {
            None
        }
    };
    let case_toggle = move |case: Builtin| {
        let toggle = move |_| {
            let Some((chosen, settings)) = current() else { return };
            let cases =
                Builtin::ALL.into_iter().filter(|other| chosen.contains(other) != (*other == case)).collect();
            session.navigate(Address::Grid { cases, settings });
        };
        let is_chosen = move || current().is_some_and(|(cases, _)| cases.contains(&case)).to_string();
        view! { <button aria-pressed=is_chosen on:click=toggle>{builtin_name(case)}</button> }
    };
    let choose_limits = move |limits: QLimits| {
        session
            .address
            .get_untracked()
            .with("q_limits", limits.word())
            .into_iter()
            .for_each(|address| session.navigate(address));
    };
    view! {
        <div class="toggles" role="group" aria-label="Systems to pool">{Builtin::ALL.map(case_toggle)}</div>
        <Segments
            name="Q limits"
            options=QLimits::ALL.map(|limits| (limits, limits_name(limits).0.into())).into()
            chosen=Signal::derive(move || current().map(|(_, settings)| settings.q_limits).unwrap_or_default())
            choose=choose_limits
        />
    }
}
