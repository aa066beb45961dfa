//! Lays a report's cards out, and offers the analyses that are not yet among them.

use super::blocks::{Heading, Table};
use super::chart::{Chart, Legend};
use super::fields::SettingField;
use super::focus::focus;
use super::session;
use crate::report::controls::analyses;
use crate::report::summary::{Card, Content};
use crate::run::Stage;
use crate::study::fields::Choice;
use leptos::prelude::*;

/// Narrow cards go two to a row.
#[component]
pub fn Cards(cards: Vec<Card>, #[prop(optional)] on_pick: Option<Callback<usize>>) -> impl IntoView {
    let (mut cards, mut rows) = (cards.into_iter().peekable(), Vec::new());
    while let Some(first) = cards.next() {
        let second = cards.next_if(|second| !first.wide && !second.wide);
        let row = [first].into_iter().chain(second).map(|card| view! { <CardView card on_pick /> });
        rows.push(view! { <div class="columns">{row.collect_view()}</div> });
    }
    rows
}

#[component]
pub fn CardView(card: Card, on_pick: Option<Callback<usize>>) -> impl IntoView {
    let Card { stage, content, note, in_paper, settings, .. } = card;
    let content = match content {
        Content::Figure(figure) => {
            let keys = figure.legend.clone();
            view! { <Chart figure in_paper on_pick /><Legend keys /> }.into_any()
        }
        Content::Table(table) => {
            view! { <Heading title=table.caption.clone() in_paper /><Table table /> }.into_any()
        }
        Content::Text(title, paragraphs) => {
            let paragraphs = paragraphs.into_iter().map(|text| view! { <p class="prose">{text}</p> });
            view! { <Heading title=title.into() in_paper />{paragraphs.collect_view()} }.into_any()
        }
    };
    let fields = settings.iter().map(|&key| view! { <SettingField key /> }).collect_view();
    view! {
        <section class="card" data-stage=format!("{stage:?}")>
            {content}
            {(!note.is_empty()).then(|| view! { <p class="note">{note}</p> })}
            {(!settings.is_empty()).then(|| view! { <div class="card-fields">{fields}</div> })}
        </section>
    }
}

/// Scrolls to the first card of a stage.
pub fn show_stage(stage: Stage) {
    if let Ok(Some(card)) = document().query_selector(&format!(".report [data-stage={stage:?}]")) {
        card.scroll_into_view();
        drop(card.set_attribute("tabindex", "-1"));
        focus(&card);
    }
}

#[component]
pub fn MoreAnalyses() -> impl IntoView {
    let session = session();
    let mut address = session.address.get_untracked();
    let off: Vec<&str> =
        address.fields().iter().filter(|field| field.text == false.word()).map(|field| field.key).collect();
    let offer = move |(key, label, stage): (&'static str, &'static str, Stage)| {
        let run = move |_| {
            if let Ok(address) = session.address.get_untracked().with(key, true.word()) {
                session.reveal.set(Some(stage));
                session.navigate(address);
            }
        };
        view! { <button on:click=run>{label}</button> }
    };
    // After the charts have taken their heights.
    if let Some(stage) = session.reveal.try_update(Option::take).flatten() {
        request_animation_frame(move || show_stage(stage));
    }
    let offers: Vec<_> = analyses().filter(|analysis| off.contains(&analysis.0)).map(offer).collect();
    (!offers.is_empty()).then(|| view! { <section class="card"><h2>{tr!("More analyses")}</h2><div class="actions">{offers}</div></section> })
}
