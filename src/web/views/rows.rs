//! The table of all rows, a page at a time, with sorting, a verdict filter and a search.

use super::chart::Swatch;
use crate::report::areas::figures::verdict_tone;
use crate::report::areas::rows::{self, Column, Filter, Sort};
use crate::report::areas::words::{row_name, row_noun, verdict_name};
use crate::report::figure::{Key, Style};
use crate::report::format::count;
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;
use leptos::html;
use leptos::prelude::*;
use std::sync::Arc;

const PAGE_ROWS: usize = 15;

/// Lets other parts of the report point the table at an area or a verdict.
#[derive(Clone, Copy)]
pub struct RowFinder {
    result: StoredValue<Arc<AreaResult>>,
    filter: RwSignal<Filter>,
    section: NodeRef<html::Section>,
}

impl RowFinder {
    pub fn new(result: Arc<AreaResult>) -> Self {
        Self { result: StoredValue::new(result), filter: RwSignal::default(), section: NodeRef::new() }
    }

    pub fn show_row(self, row: usize) {
        self.show(Filter { verdict: None, search: row_name(&self.result.read_value(), row), exact: true });
    }

    pub fn show_verdict(self, verdict: Verdict) {
        self.show(Filter { verdict: Some(verdict), ..Filter::default() });
    }

    fn show(self, filter: Filter) {
        self.filter.set(filter);
        self.section.get_untracked().iter().for_each(|section| section.scroll_into_view());
    }
}

#[component]
pub fn Rows(finder: RowFinder) -> impl IntoView {
    let RowFinder { result, filter, section } = finder;
    let (sort, page) = (RwSignal::new(Sort { column: Column::Verdict, descending: false }), RwSignal::new(0));
    let order = Memo::new(move |_| rows::sorted(&result.read_value(), sort.get()));
    let shown = Memo::new(move |_| rows::filtered(&result.read_value(), &order.read(), &filter.read()));
    Effect::watch(move || shown.track(), move |(), _, _| page.set(0), false);
    let columns = StoredValue::new(Column::of(&result.read_value()));
    let body = move || {
        let (result, columns) = (result.read_value(), columns.read_value());
        let line = |&row: &u32| view! { <tr>{columns.iter().map(|&column| cell(&result, column, row as usize)).collect_view()}</tr> };
        shown.read().iter().skip(page.get() * PAGE_ROWS).take(PAGE_ROWS).map(line).collect_view()
    };
    let title = format!("All {}s", row_noun(&result.read_value()));
    let headers = columns
        .get_value()
        .into_iter()
        .map(|column| header(&result.read_value(), column, sort))
        .collect_view();
    view! {
        <section class="card rows" node_ref=section>
            <div class="card-head">
                <h2>{title.clone()}</h2>
                <FilterFields filter has_verdicts=result.read_value().assessment.is_some() />
            </div>
            <div class="scrolls" role="region" tabindex="0" aria-label=title.clone()>
                <table><thead><tr>{headers}</tr></thead><tbody>{body}</tbody></table>
            </div>
            <Pager page rows=Signal::derive(move || shown.read().len()) />
        </section>
    }
}

fn header(result: &AreaResult, column: Column, sort: RwSignal<Sort>) -> AnyView {
    let direction = move || {
        let sort = sort.get();
        (sort.column == column).then_some(if sort.descending { "descending" } else { "ascending" })
    };
    let toggle = move |_| {
        sort.update(|sort| {
            *sort = Sort {
                column,
                descending: if sort.column == column { !sort.descending } else { column.is_numeric() },
            }
        });
    };
    view! { <th scope="col" class:text=!column.is_numeric() aria-sort=direction><button on:click=toggle>{column.title(result)}</button></th> }.into_any()
}

fn cell(result: &AreaResult, column: Column, row: usize) -> AnyView {
    let verdict = result.verdict(row).filter(|_| column == Column::Verdict);
    let swatch =
        verdict.map(|verdict| view! { <Swatch key=Key::new("", verdict_tone(verdict), Style::Dot) /> });
    view! { <td class:text=!column.is_numeric()>{swatch}{column.display(result, row)}</td> }.into_any()
}

#[component]
fn FilterFields(filter: RwSignal<Filter>, has_verdicts: bool) -> impl IntoView {
    let search = move |event| {
        filter.update(|filter| (filter.search, filter.exact) = (event_target_value(&event), false))
    };
    let choose = move |event| {
        let key = event_target_value(&event);
        filter
            .update(|filter| filter.verdict = Verdict::ALL.into_iter().find(|verdict| verdict.key() == key));
    };
    let verdicts = move || {
        view! {
            <select aria-label="Filter by verdict" prop:value=move || filter.read().verdict.map_or("", Verdict::key) on:change=choose>
                <option value="">"Every verdict"</option>
                {Verdict::ALL.map(|verdict| view! { <option value=verdict.key()>{verdict_name(verdict)}</option> })}
            </select>
        }
    };
    view! {
        <div class="actions">
            <input type="search" placeholder="Search by ID" aria-label="Search by ID" prop:value=move || filter.read().search.clone() on:input=search />
            {has_verdicts.then(verdicts)}
        </div>
    }
}

#[component]
fn Pager(page: RwSignal<usize>, rows: Signal<usize>) -> impl IntoView {
    let end = move || rows.get().min((page.get() + 1) * PAGE_ROWS);
    let position = move || match rows.get() {
        0 => "No row matches.".into(),
        rows => format!("{} to {} of {}", count(page.get() * PAGE_ROWS + 1), count(end()), count(rows)),
    };
    let at_end = move || end() == rows.get();
    view! {
        <div class="actions pager">
            <p class="note" role="status">{position}</p>
            <button disabled=move || page.get() == 0 on:click=move |_| *page.write() -= 1>"Previous"</button>
            <button disabled=at_end on:click=move |_| *page.write() += 1>"Next"</button>
        </div>
    }
}
