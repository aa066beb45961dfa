//! An area's own page, in a panel over the report.

use super::Finder;
use crate::report::areas::page;
use crate::report::summary::Answer;
use crate::study::areas::inspect::{Inspect, Inspection};
use crate::web::views::blocks::KeyFigures;
use crate::web::views::cards::CardView;
use crate::web::views::session;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

#[component]
pub(super) fn AreaPage(finder: Finder) -> impl IntoView {
    let (session, dialog) = (session(), NodeRef::<html::Dialog>::new());
    let inspection = RwSignal::new(None::<Inspection>);
    Effect::new(move || {
        let (Some(dialog), Some(row)) = (dialog.get(), finder.opened.get()) else { return };
        let result = finder.result.get_value();
        // It throws only if it is open already.
        drop(dialog.show_modal());
        dialog.set_scroll_top(0);
        spawn_local(async move {
            let Some(kept) = &result.kept else { return };
            let found = session.aside(&kept.areas, Inspect::new(&result, row)).await.and_then(Result::ok);
            // The report may be gone by now, or another area may be open.
            if finder.opened.try_get_untracked() == Some(Some(row)) {
                inspection.set(found);
            }
        });
    });
    let close = move || dialog.get_untracked().iter().for_each(|dialog| dialog.close());
    let on_click = move |event: leptos::ev::MouseEvent| {
        // Only the backdrop has the dialog itself as its target.
        if event.target() == event.current_target() {
            close();
        }
    };
    let on_pick = Some(Callback::new(move |row| finder.open(row)));
    let overview = move || {
        let (row, result) = (finder.opened.get()?, finder.result.get_value());
        let Answer { headline, sentences, key_figures } = page::answer(&result, row);
        Some(view! {
            <section class="card">
                <h2 id="area-name">{headline}</h2>
                <p class="prose">{sentences.join(" ")}</p>
                <KeyFigures figures=key_figures />
            </section>
            {page::history(&result, row).map(|card| view! { <CardView card on_pick /> })}
        })
    };
    let details = move || {
        let (found, result) = (
            inspection.get().filter(|found| Some(found.row) == finder.opened.get())?,
            finder.result.get_value(),
        );
        let similar = page::similar_rows(&result, &found)
            .into_iter()
            .map(|row| finder.tile(row, page::similar_label(&result, row)));
        let levers = found
            .levers
            .iter()
            .map(|lever| view! { <CardView card=page::what_if(&result, found.row, lever) on_pick=None /> });
        Some(view! {
            <CardView card=page::reasons(&result, &found) on_pick=None />
            <section class="card similar">
                <h2>{if result.assessment.is_some() { tr!("Similar healthy areas") } else { tr!("Similar rows") }}</h2>
                <ul class="visits">{similar.collect_view()}</ul>
            </section>
            {levers.collect_view()}
        })
    };
    view! {
        <dialog class="area-page" aria-labelledby="area-name" node_ref=dialog on:close=move |_| finder.opened.set(None) on:click=on_click>
            <div>
                <button class="close" on:click=move |_| close()>{tr!("Close")}</button>
                {overview}
                {details}
            </div>
        </dialog>
    }
}
