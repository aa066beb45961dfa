//! A table that shows a page of its rows at a time.

use crate::report::format::count;
use leptos::prelude::*;

const PAGE_ROWS: usize = 15;

/// `row` gives the cells of the row at an index.
#[component]
pub fn Paged(
    label: String,
    header: AnyView,
    #[prop(into)] rows: Signal<usize>,
    row: Callback<usize, AnyView>,
) -> impl IntoView {
    let page = RwSignal::new(0);
    Effect::watch(move || rows.track(), move |(), _, _| page.set(0), false);
    let shown =
        move || (page.get() * PAGE_ROWS).min(rows.get())..rows.get().min((page.get() + 1) * PAGE_ROWS);
    let position = move || match rows.get() {
        0 => tr!("None.").into(),
        rows => trf!("{} to {} of {}", count(shown().start + 1), count(shown().end), count(rows)),
    };
    let (is_one_page, at_end) = (move || rows.get() <= PAGE_ROWS, move || shown().end == rows.get());
    view! {
        <div class="scrolls" role="region" tabindex="0" aria-label=label>
            <table>
                <thead><tr>{header}</tr></thead>
                <tbody>{move || shown().map(|index| view! { <tr>{row.run(index)}</tr> }).collect_view()}</tbody>
            </table>
        </div>
        <div class="actions pager" class:single=is_one_page>
            <p class="note" role="status">{position}</p>
            <button disabled=move || page.get() == 0 on:click=move |_| *page.write() -= 1>{tr!("Previous")}</button>
            <button disabled=at_end on:click=move |_| *page.write() += 1>{tr!("Next")}</button>
        </div>
    }
}

/// Each title with whether its column holds text.
pub fn header(titles: impl IntoIterator<Item = (String, bool)>) -> AnyView {
    titles
        .into_iter()
        .map(|(title, is_text)| view! { <th scope="col" class:text=is_text>{title}</th> })
        .collect_view()
        .into_any()
}
