//! The grid study's report: the answer first, then the evidence.

pub mod choices;
mod estimator;

use super::blocks::{AnswerText, Downloads, Segments, Table};
use super::cards::{CardView, Cards, MoreAnalyses};
use crate::report::format::{counted, list};
use crate::report::grid::system::{self, Subset};
use crate::report::grid::{cards, figures, tables, words};
use crate::report::summary::Card;
use crate::run::Stage;
use crate::study::grid::result::GridResult;
use estimator::EstimatorCard;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn GridReport(result: Arc<GridResult>) -> impl IntoView {
    let names = result.systems.iter().map(|system| words::system_name(&system.solved.name));
    let source = format!("Grid study of {}", list(names, "and"));
    view! {
        <div class="columns answer">
            <section class="card">
                <AnswerText answer=words::answer(&result) source />
                <Downloads csv_label="Download samples (CSV)" />
            </section>
            <CardView card=Card::figure(Stage::Trace, figures::pv_curve(&result)).note(words::curve_method(&result)) on_pick=None />
        </div>
        <Cards cards=cards(&result) />
        {result.settings.details.then(|| view! { <EstimatorCard result=Arc::clone(&result) /><BySystem result=Arc::clone(&result) /> })}
        <MoreAnalyses />
        <Events result=Arc::clone(&result) />
    }
}

#[component]
fn BySystem(result: Arc<GridResult>) -> impl IntoView {
    let (index, set) = (RwSignal::new(0), RwSignal::new(Subset::Validation));
    let systems = result
        .systems
        .iter()
        .map(|system| words::system_name(&system.solved.name).into())
        .enumerate()
        .collect();
    view! {
        <section class="settings" aria-label="System by system">
            <h2>"System by system"</h2>
            <Segments name="System" options=systems chosen=index choose=move |chosen| index.set(chosen) />
            <Segments name="Samples" options=Subset::ALL.map(|set| (set, set.name().into())).into() chosen=set choose=move |chosen| set.set(chosen) />
        </section>
        {move || view! { <Cards cards=system::cards(&result.systems[index.get()], set.get()) /> }}
    }
}

/// A large network has thousands, so the table is only built when it is opened.
#[component]
fn Events(result: Arc<GridResult>) -> impl IntoView {
    let events: usize = result.systems.iter().map(|system| system.solved.events.len()).sum();
    let opened = RwSignal::new(false);
    (events > 0).then(|| {
        view! {
            <details class="card" on:toggle=move |_| opened.set(true)>
                <summary>{counted(events, "reactive limit event")}</summary>
                {move || opened.get().then(|| view! { <Table table=tables::events(&result) /> })}
            </details>
        }
    })
}
