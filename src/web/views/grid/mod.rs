//! The grid study's report: the answer first, then the evidence.

pub mod choices;
mod editor;
mod estimator;
mod explorer;
mod listing;
mod outages;
mod viewpoint;

use super::blocks::{AnswerText, Downloads, Segments, Table};
use super::cards::{CardView, Cards, MoreAnalyses};
use super::chart::Redrawing;
use crate::report::format::{counted, list};
use crate::report::grid::names::system_name;
use crate::report::grid::system::{self, Subset};
use crate::report::grid::{cards, figures, import, tables, words};
use crate::report::summary::Card;
use crate::run::Stage;
use crate::study::grid::result::GridResult;
use crate::study::grid::trace::System;
use editor::Editor;
use estimator::EstimatorCard;
use explorer::Explorer;
use leptos::prelude::*;
use listing::ListingCard;
use outages::Outages;
use std::sync::Arc;
use std::time::Duration;
use viewpoint::Viewpoint;

/// The diagram and tables of more are built in a task of their own, so that neither task holds the page up.
const MOST_BUSES_AT_ONCE: usize = 3_000;

#[component]
pub fn GridReport(result: Arc<GridResult>) -> impl IntoView {
    let editor = Editor::new(Arc::clone(&result));
    let viewpoint = Viewpoint::resume(editor);
    let is_redrawing = StoredValue::new(false);
    provide_context(Redrawing(is_redrawing));
    request_animation_frame(move || _ = is_redrawing.try_set_value(true));
    let shows_explorer =
        RwSignal::new(result.systems.iter().all(|system| system.solved.buses() <= MOST_BUSES_AT_ONCE));
    if !shows_explorer.get_untracked() {
        set_timeout(move || _ = shows_explorer.try_set(true), Duration::ZERO);
    }
    let from_files =
        result.systems.iter().map(|system| &system.solved).filter(|system| system.builtin.is_none());
    let imports = from_files.map(|system| view! { <Import system=system.clone() /> }).collect_view();
    let paper = result.settings.details.then(|| {
        view! { <EstimatorCard result=Arc::clone(&result) /><BySystem result=Arc::clone(&result) viewpoint /> }
    });
    view! {
        <div class="grid-part" class:ahead=move || editor.is_ahead()>
            <Answer editor />
            {imports}
            {move || shows_explorer.get().then(|| view! { <Explorer editor viewpoint /> })}
        </div>
        <div class="grid-part">
            <Outages result=Arc::clone(&result) viewpoint />
            <Cards cards=cards(&result) />
            {paper}
            <MoreAnalyses />
            <Events viewpoint />
        </div>
    }
}

#[component]
fn Answer(editor: Editor) -> impl IntoView {
    move || {
        let (result, systems) = (editor.result(), editor.systems());
        let (limits, trained) = (result.settings.q_limits, (!editor.has_preview()).then_some(&*result));
        let source = trf!(
            "Grid study of {}",
            list(systems.iter().map(|system| system_name(&system.name)), tr!("and"))
        );
        let curve = Card::figure(Stage::Trace, figures::pv_curve(&systems, limits))
            .note(words::curve_method(&systems));
        let answer = words::answer(&systems, limits, trained);
        view! {
            <div class="columns answer">
                <section class="card">
                    <AnswerText answer source />
                    <Downloads csv_label=tr!("Download samples (CSV)") />
                </section>
                <CardView card=curve on_pick=None />
            </div>
        }
    }
}

#[component]
fn Import(system: System) -> impl IntoView {
    view! {
        <section class="card import">
            <h2>{trf!("Import report of {}", system.name)}</h2>
            <p class="prose">{import::summary(&system).join(" ")}</p>
            {import::steps(&system).map(|table| view! { <Table table /> })}
        </section>
    }
}

/// Chooses among pooled systems. Nothing where there is only one.
#[component]
fn SystemChoice(viewpoint: Viewpoint) -> impl IntoView {
    let result = viewpoint.editor.result();
    let names = result.systems.iter().map(|system| system_name(&system.solved.name).into());
    let options: Vec<(usize, String)> = names.enumerate().collect();
    (options.len() > 1).then(|| {
        view! { <Segments name=tr!("System") options chosen=move || viewpoint.index.get() choose=move |index| viewpoint.show_system(index) /> }
    })
}

#[component]
fn BySystem(result: Arc<GridResult>, viewpoint: Viewpoint) -> impl IntoView {
    let set = RwSignal::new(Subset::Validation);
    view! {
        <section class="settings" aria-label=tr!("System by system")>
            <h2>{tr!("System by system")}</h2>
            <SystemChoice viewpoint />
            <Segments name=tr!("Samples") options=Subset::ALL.map(|set| (set, set.name().into())).into() chosen=move || set.get() choose=move |chosen| set.set(chosen) />
        </section>
        {move || view! { <Cards cards=system::cards(&result.systems[viewpoint.index.get()], set.get()) /> }}
    }
}

#[component]
fn Events(viewpoint: Viewpoint) -> impl IntoView {
    move || {
        let (system, opened) = (viewpoint.system(), RwSignal::new(false));
        let summary = trf!(
            "{} of {}",
            counted(system.curve.events.len(), tr!("reactive limit event")),
            system_name(&system.name)
        );
        (!system.curve.events.is_empty()).then(|| {
            let listing = Signal::stored(Arc::new(tables::events(&system)));
            view! {
                <details class="card events" on:toggle=move |_| opened.set(true)>
                    <summary>{summary}</summary>
                    <Show when=move || opened.get()><ListingCard listing viewpoint /></Show>
                </details>
            }
        })
    }
}
