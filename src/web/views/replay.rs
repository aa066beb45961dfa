//! Play, pause and step through the continuation, the boosting or the network's training.

use super::blocks::Segments;
use super::chart::{Legend, LiveChart};
use super::session;
use crate::report::replay::{Film, films};
use crate::web::session::Status;
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(60);

#[component]
pub fn Replay() -> impl IntoView {
    let session = session();
    let draw_curves = move |_| {
        session
            .address
            .get_untracked()
            .with("curves", "on")
            .into_iter()
            .for_each(|address| session.navigate(address))
    };
    move || {
        let outcome = session.outcome.get().filter(|_| *session.status.read() == Status::Done)?;
        let films = films(&outcome.result);
        Some(match films.len() {
            0 => view! { <section class="card replay"><p><button on:click=draw_curves>{tr!("Record the boosting, tree by tree")}</button></p></section> }.into_any(),
            _ => view! { <Player films /> }.into_any(),
        })
    }
}

#[component]
fn Player(films: Vec<Film>) -> impl IntoView {
    let options: Vec<(usize, String)> = films.iter().map(|film| film.name.into()).enumerate().collect();
    let (films, shown, step, is_playing) =
        (StoredValue::new(films), RwSignal::new(0), RwSignal::new(0), RwSignal::new(false));
    let last = move || films.read_value()[shown.get()].last_step();
    let go_to = move |new: usize| {
        step.set(new.min(untrack(last)));
        is_playing.set(false);
    };
    let timer = set_interval_with_handle(
        move || match step.get_untracked() + 1 {
            _ if !is_playing.get_untracked() => {}
            next if next < untrack(last) => step.set(next),
            next => go_to(next),
        },
        FRAME,
    );
    on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
    let toggle = move |_| {
        if step.get() == last() {
            step.set(0);
        }
        is_playing.update(|playing| *playing = !*playing);
    };
    let choose = move |film| {
        shown.set(film);
        go_to(0);
    };
    let figure = Signal::derive(move || Arc::new(films.read_value()[shown.get()].frame(step.get())));
    view! {
        <section class="card replay">
            <div class="actions">
                <Segments name=tr!("Watch") options chosen=move || shown.get() choose />
                <button class="primary" on:click=toggle>{move || if is_playing.get() { tr!("Pause") } else { tr!("Play") }}</button>
                <button on:click=move |_| go_to(step.get().saturating_sub(1))>{tr!("Step back")}</button>
                <button on:click=move |_| go_to(step.get() + 1)>{tr!("Step")}</button>
                <input type="range" aria-label=tr!("Position") min="0" max=last prop:value=move || step.get() on:input=move |event| go_to(event_target_value(&event).parse().unwrap_or(0)) />
            </div>
            <LiveChart figure in_paper="" on_pick=None />
            {move || view! { <Legend keys=films.read_value()[shown.get()].frame(0).legend /> }}
            <p class="caption">{move || films.read_value()[shown.get()].caption(step.get()).to_owned()}</p>
        </section>
    }
}
