//! The ranking of single outages, or the offer to make it.

use super::SystemChoice;
use super::listing::ListingCard;
use super::viewpoint::Viewpoint;
use crate::report::format::counted;
use crate::report::grid::outages;
use crate::report::summary::Card;
use crate::run::Stage;
use crate::study::fields::Choice;
use crate::study::grid::result::{GridResult, StudiedSystem};
use crate::web::views::cards::CardView;
use crate::web::views::session;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn Outages(result: Arc<GridResult>, viewpoint: Viewpoint) -> impl IntoView {
    let session = session();
    let switch = move |on: bool| {
        session.reveal.set(on.then_some(Stage::Outages));
        session
            .address
            .get_untracked()
            .with("outages", on.word())
            .into_iter()
            .for_each(|address| session.navigate(address));
    };
    move || {
        let StudiedSystem { solved, outages: Some(ranking), .. } = &result.systems[viewpoint.index.get()]
        else {
            let cases = result.systems.iter().map(|system| &system.solved.case);
            let traces =
                counted(cases.map(|case| case.branches.len() + case.generators.len()).sum(), tr!("trace"));
            let offer = view! {
                <section class="card">
                    <h2>{tr!("Single outages")}</h2>
                    <div class="actions">
                        <button on:click=move |_| switch(true)>{tr!("Rank every outage")}</button>
                        <p class="note">{trf!("Takes each branch and generator out in turn, and finds the margin that is left: up to {traces}.")}</p>
                    </div>
                </section>
            };
            return offer.into_any();
        };
        let paragraphs = outages::summary(&solved.case, ranking)
            .into_iter()
            .map(|text| view! { <p class="prose">{text}</p> });
        let [branches, generators] =
            outages::listings(solved, ranking).map(|listing| Signal::stored(Arc::new(listing)));
        let least = Card::figure(Stage::Outages, outages::least_margins(solved, ranking));
        let ranked = view! {
            <section class="card" data-stage="Outages">
                <h2>{tr!("Single outages")}</h2>
                {paragraphs.collect_view()}
                <div class="actions"><SystemChoice viewpoint /><button on:click=move |_| switch(false)>{tr!("Turn the outages off")}</button></div>
            </section>
            <div class="columns">
                <section class="card"><ListingCard listing=branches viewpoint /></section>
                <CardView card=least on_pick=None />
            </div>
            <section class="card"><ListingCard listing=generators viewpoint /></section>
        };
        ranked.into_any()
    }
}
