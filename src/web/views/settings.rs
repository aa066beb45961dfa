//! The bar above a study: its input and its main settings. Each change goes to the address.

use super::blocks::Segments;
use super::fields::{AllSettings, SettingField};
use super::grid::choices::GridChoices;
use super::session;

use crate::report::controls::{label, method_name};
use crate::report::format::{list, quoted};

use crate::study::address::Address;
use crate::study::fields::{Choice, Method};
use crate::study::job::Job;
use crate::web::browser;
use leptos::prelude::*;

/// A drawn seed is short enough to read out.
const DRAWN_SEEDS: u32 = 100_000;

#[component]
pub fn Settings() -> impl IntoView {
    let session = session();
    let is_grid =
        Memo::new(move |_| session.job().map(|job| matches!(job, Job::Cases(..) | Job::Networks(..))));
    let is_open = RwSignal::new(false);
    let source = move || {
        let name = match session.job()? {
            Job::Sample(_) => tr!("Simulated city").into(),
            Job::Table(table, _) => table.names.join(", "),
            Job::Networks(networks, _) => networks.names.join(", "),
            Job::Cases(..) => return None,
        };
        Some(
            view! { <div class="setting"><span class="name">{tr!("Data")}</span><span class="source">{name}</span></div> },
        )
    };
    let toggle_label = move || match session
        .address
        .read()
        .changes()
        .iter()
        .filter(|change| label(change.0).is_some())
        .count()
    {
        0 => tr!("All settings").into(),
        changed => trf!("All settings ({changed})"),
    };
    let draw_seed = move |_| {
        let seed = getrandom::u32().ok().map(|random| (random % DRAWN_SEEDS).to_string());
        seed.and_then(|seed| session.address.get_untracked().with("seed", &seed).ok())
            .into_iter()
            .for_each(|address| session.navigate(address));
    };
    move || {
        let is_grid = is_grid.get()?;
        Some(view! {
            <section class="settings" aria-label=tr!("Settings")>
                {source}
                {is_grid.then(GridChoices)}
                <Segments
                    name=tr!("Method")
                    options=Method::OPTIONS.iter().map(|option| (option.0, method_name(option.0).into())).collect()
                    chosen=move || session.address.read().method_and_seed().0
                    choose=move |method| session.navigate(session.address.get_untracked().with_method(method))
                />
                <div class="setting seed">
                    <SettingField key="seed" label=tr!("Seed") />
                    <button aria-label=tr!("New seed") on:click=draw_seed>{tr!("New")}</button>
                    <button aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|open| *open = !*open)>{toggle_label}</button>
                </div>
            </section>
            <UnknownKeys />
            <Show when=move || is_open.get()><AllSettings /></Show>
        })
    }
}

#[component]
fn UnknownKeys() -> impl IntoView {
    let address = session().address;
    move || {
        address.track();
        let keys = Address::unknown_keys(&browser::fragment());
        let text = trf!(
            "This study has no setting {}, so that part of the address is not used.",
            list(keys.iter().map(quoted), tr!("or"))
        );
        (!keys.is_empty()).then(|| view! { <p class="card notice" role="status">{text}</p> })
    }
}
