//! A long table of buses, branches or outages, a page at a time.

use super::viewpoint::Viewpoint;
use crate::report::grid::listing::{Column, Listing, Row, Sort};
use crate::web::browser;
use crate::web::views::paged::{Paged, sorting_header};
use leptos::prelude::*;
use std::sync::Arc;

const PAGE_ROWS: usize = 8;

/// Its rows may change, and its title and columns' titles may not.
#[component]
pub fn ListingCard(#[prop(into)] listing: Signal<Arc<Listing>>, viewpoint: Viewpoint) -> impl IntoView {
    let (title, columns) = listing.with_untracked(|listing| (listing.title, listing.columns.clone()));
    let (sort, search) = (RwSignal::new(None::<Sort>), RwSignal::new(String::new()));
    let order = Memo::new(move |_| listing.read().order(sort.get(), &search.read()));
    let count = Memo::new(move |_| order.read().len());
    // New values leave the page as it is, and a new sort does not.
    let rows = Signal::derive(move || {
        sort.track();
        count.get()
    });
    let header = move |(index, column): (usize, Column)| {
        let is_descending = Signal::derive(move || {
            sort.get().filter(|sort| sort.column == index).map(|sort| sort.descending)
        });
        let toggle = move |()| {
            sort.set(Some(Sort { column: index, descending: is_descending.get_untracked() == Some(false) }))
        };
        sorting_header(column.title.into(), column.decimals.is_none(), is_descending, Callback::new(toggle))
    };
    let header = columns.into_iter().enumerate().map(header).collect_view().into_any();
    let row = Callback::new(move |index: usize| {
        let listing = listing.get();
        line(&(listing.row)(order.read()[index]), &listing.columns, viewpoint)
    });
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
            <Paged label=title.into() header rows row page_rows=PAGE_ROWS />
        </div>
    }
}

fn line(row: &Row, columns: &[Column], viewpoint: Viewpoint) -> AnyView {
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
    view! { <th scope="row">{name}</th>{cells.collect_view()} }.into_any()
}
