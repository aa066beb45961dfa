//! The grid study's report: the answer first, then the evidence.

use super::blocks::{AnswerText, Downloads, Table, TableCard};
use super::chart::ChartCard;
use crate::report::format::{counted, list};
use crate::report::grid::{figures, words};
use crate::study::grid::result::GridResult;
use crate::study::job::Job;
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub fn GridReport(result: Arc<GridResult>, job: Job) -> impl IntoView {
    let names = result.systems.iter().map(|system| words::system_name(&system.solved.name));
    let source = format!("Grid study of {}", list(names, "and"));
    let credit = if matches!(job, Job::Cases(..)) { words::CREDIT } else { "" };
    view! {
        <div class="columns answer">
            <section class="card">
                <AnswerText answer=words::answer(&result) source />
                <Downloads csv_label="Download samples (CSV)" />
            </section>
            <ChartCard figure=figures::pv_curve(&result) note=words::curve_method(&result) />
        </div>
        <div class="columns">
            <ChartCard figure=figures::real_loss(&result) />
            <ChartCard figure=figures::reactive_loss(&result) />
            <TableCard
                table=words::critical_table(&result)
                note="Each critical point is kept out of training, so these predictions are for unseen samples."
            />
            <TableCard
                table=words::base_table(&result)
                note=format!("At λ = 1, with no reactive limit enforced. {credit}")
            />
            <ChartCard figure=figures::training_curve(&result) />
            <section class="card">
                <h2>"The neural network"</h2>
                <p class="prose">{words::training_method(&result)}</p>
                <h2>"What it is good for"</h2>
                <p class="prose">{words::NETWORK_LIMITS}</p>
            </section>
        </div>
        <Events result=Arc::clone(&result) />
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
                {move || opened.get().then(|| view! { <Table table=words::event_table(&result) /> })}
            </details>
        }
    })
}
