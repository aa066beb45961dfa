//! A long table of buses, branches or outages, a page at a time.

use super::viewpoint::Viewpoint;
use crate::report::format::count;
use crate::report::grid::listing::{Column, Listing, Row, Sort};
use crate::web::browser;
use leptos::prelude::*;
use std::sync::Arc;

const PAGE_ROWS: usize = 8;

/// Its rows may change, and its title and columns' titles may not.
#[component]
pub fn ListingCard(#[prop(into)] listing: Signal<Arc<Listing>>, viewpoint: Viewpoint) -> impl IntoView {
    let (title, columns) = listing.with_untracked(|listing| (listing.title, listing.columns.clone()));
    let (sort, search, wanted_page) =
        (RwSignal::new(None::<Sort>), RwSignal::new(String::new()), RwSignal::new(0usize));
    let order = Memo::new(move |_| listing.read().order(sort.get(), &search.read()));
    let last_page = move || order.read().len().saturating_sub(1) / PAGE_ROWS;
    let page = move || wanted_page.get().min(last_page());
    let header = move |(index, column): (usize, Column)| {
        let direction = move || sort.get().filter(|sort| sort.column == index).map(|sort| sort.descending);
        let toggle = move |_| {
            sort.set(Some(Sort { column: index, descending: direction() == Some(false) }));
            wanted_page.set(0);
        };
        let named = move || direction().map(|descending| if descending { "descending" } else { "ascending" });
        view! { <th scope="col" class:text=column.decimals.is_none() aria-sort=named><button on:click=toggle>{column.title}</button></th> }
    };
    let body = move || {
        let (listing, order) = (listing.get(), order.get());
        let shown = order.iter().skip(page() * PAGE_ROWS).take(PAGE_ROWS);
        shown.map(|&row| line(&listing.rows[row], &listing.columns, viewpoint)).collect_view()
    };
    let position = move || match order.read().len() {
        0 => tr!("No row matches.").into(),
        rows => trf!(
            "{} to {} of {}",
            count(page() * PAGE_ROWS + 1),
            count(rows.min((page() + 1) * PAGE_ROWS)),
            count(rows)
        ),
    };
    let save = move |_| {
        let name = format!("losslab-{}.csv", title.to_lowercase().replace(' ', "-"));
        listing.read().csv().iter().for_each(|bytes| _ = browser::download_bytes(&name, bytes));
    };
    view! {
        <div class="listing">
            <div class="card-head">
                <h2>{title}</h2>
                <input type="search" placeholder=tr!("Search") aria-label=trf!("Search “{title}”") bind:value=search />
                <button class="quiet" aria-label=trf!("Download “{title}” as CSV") on:click=save>"CSV"</button>
            </div>
            <div class="scrolls" role="region" tabindex="0" aria-label=title>
                <table><thead><tr>{columns.into_iter().enumerate().map(header).collect_view()}</tr></thead><tbody>{body}</tbody></table>
            </div>
            <div class="actions pager">
                <p class="note">{position}</p>
                <button disabled=move || page() == 0 on:click=move |_| wanted_page.set(page().saturating_sub(1))>{tr!("Previous")}</button>
                <button disabled=move || page() == last_page() on:click=move |_| wanted_page.set(page() + 1)>{tr!("Next")}</button>
            </div>
        </div>
    }
}

fn line(row: &Row, columns: &[Column], viewpoint: Viewpoint) -> impl IntoView + use<> {
    let name = row.cells[0].display(columns[0]);
    let name = match row.element {
        Some(element) => {
            let pick = move |_| {
                viewpoint.pick(element);
                document()
                    .query_selector(".editor")
                    .into_iter()
                    .flatten()
                    .for_each(|card| card.scroll_into_view_with_bool(false));
            };
            view! { <button on:click=pick>{name}</button> }.into_any()
        }
        None => name.into_any(),
    };
    let cells = row.cells.iter().zip(columns).skip(1);
    let cells = cells.map(
        |(cell, &column)| view! { <td class:text=column.decimals.is_none()>{cell.display(column)}</td> },
    );
    view! { <tr><th scope="row">{name}</th>{cells.collect_view()}</tr> }
}
