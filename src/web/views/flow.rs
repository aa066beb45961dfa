//! The study's flow chart. It lights up as the study runs, and each step leads to its result.

use super::cards::show_stage;
use super::replay::Replay;
use super::session;
use crate::report::stages::stage_names;
use crate::run::Stage;
use crate::web::session::Status;
use leptos::prelude::*;

#[component]
pub fn FlowChart() -> impl IntoView {
    let session = session();
    let stages = Memo::new(move |_| session.job().map(|job| job.stages()).unwrap_or_default());
    let replays = RwSignal::new(false);
    let is_done = move || *session.status.read() == Status::Done;
    let step = move |(index, stage): (usize, Stage)| {
        let running = move || {
            let now = session.progress.get().filter(|_| *session.status.read() == Status::Working)?;
            stages.read().iter().position(|&stage| stage == now.stage)
        };
        let is_past = move || is_done() || running().is_some_and(|running| index < running);
        view! {
            <li class:past=is_past aria-current=move || (running() == Some(index)).then_some("step")>
                <button disabled=move || !is_done() on:click=move |_| show_stage(stage)>{stage_names(stage).0}</button>
            </li>
        }
    };
    move || {
        let steps: Vec<_> = stages.get().into_iter().enumerate().map(step).collect();
        (!steps.is_empty()).then(|| view! {
<div class="flow-row">
    <ol class="flow" aria-label=tr!("Flow chart")>{steps}</ol>
    <button class="quiet" aria-expanded=move || replays.get().to_string() on:click=move |_| replays.update(|on| *on = !*on)>{tr!("Play it step by step")}</button>
</div>
<Show when=move || replays.get()><Replay /></Show>
})
    }
}
