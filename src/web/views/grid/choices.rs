//! Where a network is picked: on the first screen, and in the settings bar.

use crate::grid::builtin::Builtin;
use crate::grid::edits::Edits;
use crate::grid::limits::QLimits;
use crate::report::format::list;
use crate::report::grid::names::builtin_name;
use crate::report::grid::words::limits_name;
use crate::study::address::Address;
use crate::study::fields::Choice;
use crate::study::grid::settings::GridSettings;
use crate::web::views::blocks::Segments;
use crate::web::views::session;
use leptos::prelude::*;

#[component]
pub fn GridCard(mut settings: Box<GridSettings>) -> impl IntoView {
    // Edits name the buses of one network.
    settings.edits = Edits::default();
    let link = move |cases: &[Builtin]| {
        Address::Grid { cases: cases.into(), settings: settings.clone() }.to_string()
    };
    view! {
        <section class="card offer">
            <h2>{tr!("Grid study")}</h2>
            <p>{tr!("Raise the load until the voltage collapses, see the margin, the weak buses and the worst outages, and train a neural network on the losses.")}</p>
            <div class="actions">
                <a class="button primary" href=link(&Builtin::IN_PAPER)>{tr!("Pool 14, 30 and 57")}</a>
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
    // The address may pool other systems, or name none since the user's own are studied.
    let offers = Memo::new(move |_| {
        let mut offers: Vec<Vec<Builtin>> = Builtin::ALL.map(|case| vec![case]).into();
        offers.push(Builtin::IN_PAPER.into());
        offers.extend(current().map(|(cases, _)| cases).filter(|cases| !offers.contains(cases)));
        offers
    });
    let options = move || {
        let option = |(index, cases): (usize, Vec<Builtin>)| {
            let label = match cases[..] {
                [] => tr!("Your file").into(),
                [first, _, ..] if cases.iter().all(|&case| case != Builtin::TwoBus) => {
                    let rest = cases[1..]
                        .iter()
                        .map(|&case| builtin_name(case).trim_start_matches(|c: char| !c.is_ascii_digit()));
                    list([builtin_name(first)].into_iter().chain(rest), tr!("and"))
                }
                _ => list(cases.iter().map(|&case| builtin_name(case)), tr!("and")),
            };
            let is_chosen = move || current().is_some_and(|current| current.0 == cases);
            view! { <option value=index prop:selected=is_chosen>{label}</option> }
        };
        offers.get().into_iter().enumerate().map(option).collect_view()
    };
    let choose_cases = move |event| {
        let chosen = event_target_value(&event)
            .parse()
            .ok()
            .and_then(|index: usize| offers.read().get(index).cloned());
        if let (Some(cases), Some((_, settings))) = (chosen, current()) {
            let settings = Box::new(GridSettings { edits: Edits::default(), ..*settings });
            session.navigate(Address::Grid { cases, settings });
        }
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
        <select name="case" aria-label=tr!("Network") on:change=choose_cases>{options}</select>
        <Segments
            name=tr!("Q limits")
            options=QLimits::ALL.map(|limits| (limits, limits_name(limits).0.into())).into()
            chosen=move || current().map(|(_, settings)| settings.q_limits).unwrap_or_default()
            choose=choose_limits
        />
    }
}
