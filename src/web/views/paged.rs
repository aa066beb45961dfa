//! A table that shows a page of its rows at a time.

use crate::report::format::count;
use leptos::prelude::*;

/// `row` gives the cells of the row at an index. Whenever `rows` notifies, the first page is shown.
#[component]
pub fn Paged(
    label: String,
    header: AnyView,
    #[prop(into)] rows: Signal<usize>,
    row: Callback<usize, AnyView>,
    #[prop(default = 15)] page_rows: usize,
) -> impl IntoView {
    let page = RwSignal::new(0);
    Effect::watch(move || rows.track(), move |(), _, _| page.set(0), false);
    let shown =
        move || (page.get() * page_rows).min(rows.get())..rows.get().min((page.get() + 1) * page_rows);
    let position = move || match rows.get() {
        0 => tr!("No row to show.").into(),
        rows => trf!("{} to {} of {}", count(shown().start + 1), count(shown().end), count(rows)),
    };
    let (is_one_page, at_end) = (move || rows.get() <= page_rows, move || shown().end == rows.get());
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

/// A title that sorts by its column. `is_descending` is `None` while another column sorts.
pub fn sorting_header(
    title: String,
    is_text: bool,
    is_descending: Signal<Option<bool>>,
    sort: Callback<()>,
) -> AnyView {
    let direction =
        move || is_descending.get().map(|descending| if descending { "descending" } else { "ascending" });
    view! { <th scope="col" class:text=is_text aria-sort=direction><button on:click=move |_| sort.run(())>{title}</button></th> }.into_any()
}
