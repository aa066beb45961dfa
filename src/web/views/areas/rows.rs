//! The table of all rows, a page at a time, with sorting, a verdict filter and a search.

use super::Finder;
use crate::report::areas::figures::verdict_tone;
use crate::report::areas::rows::{Column, Filter, Sort};
use crate::report::areas::words::{row_noun, verdict_name};
use crate::report::figure::{Key, Style};
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;
use crate::web::views::chart::Swatch;
use crate::web::views::paged::{Paged, sorting_header};
use leptos::prelude::*;

#[component]
pub fn Rows(finder: Finder) -> impl IntoView {
    let Finder { result, filter, rows: section, .. } = finder;
    let (sort, by_urgency) = (RwSignal::new(Sort::URGENCY), move || result.read_value().by_urgency.clone());
    let order = finder.ask(by_urgency(), move || match sort.get() {
        Sort::URGENCY => Ok(by_urgency()),
        other => Err((other, std::convert::identity)),
    });
    let shown = finder.find(order.value.into(), filter.into());
    let columns = StoredValue::new(Column::of(&result.read_value()));
    let row = Callback::new(move |index: usize| {
        let row = shown.value.with(|found| found.among[found.place(index)] as usize);
        columns.read_value().iter().map(|&column| cell(finder, column, row)).collect_view().into_any()
    });
    let title = trf!("All {}", crate::report::format::plural(row_noun(&result.read_value())));
    let header = columns
        .get_value()
        .into_iter()
        .map(|column| header(&result.read_value(), column, sort))
        .collect_view()
        .into_any();
    view! {
        <section class="card rows" node_ref=section aria-busy=move || (order.is_busy.get() || shown.is_busy.get()).to_string()>
            <div class="card-head">
                <h2>{title.clone()}</h2>
                <FilterFields filter has_verdicts=result.read_value().assessment.is_some() />
            </div>
            <Paged label=title.clone() header rows=Signal::derive(move || shown.value.read().count()) row />
        </section>
    }
}

fn header(result: &AreaResult, column: Column, sort: RwSignal<Sort>) -> AnyView {
    let is_descending =
        Signal::derive(move || sort.with(|sort| (sort.column == column).then_some(sort.descending)));
    let toggle = move |()| {
        sort.set(Sort {
            column,
            descending: is_descending.get_untracked().map_or(column.is_numeric(), |was| !was),
        })
    };
    sorting_header(column.title(result), !column.is_numeric(), is_descending, Callback::new(toggle))
}

fn cell(finder: Finder, column: Column, row: usize) -> AnyView {
    let result = finder.result.get_value();
    if column == Column::Id {
        return finder.id_cell(row);
    }
    let verdict = result.verdict(row).filter(|_| column == Column::Verdict);
    let swatch =
        verdict.map(|verdict| view! { <Swatch key=Key::new("", verdict_tone(verdict), Style::Dot) /> });
    view! { <td class:text=!column.is_numeric()>{swatch}{column.display(&result, row)}</td> }.into_any()
}

#[component]
fn FilterFields(filter: RwSignal<Filter>, has_verdicts: bool) -> impl IntoView {
    let search = move |event| filter.update(|filter| filter.search = event_target_value(&event));
    let choose = move |event| {
        let key = event_target_value(&event);
        filter
            .update(|filter| filter.verdict = Verdict::ALL.into_iter().find(|verdict| verdict.key() == key));
    };
    let verdicts = move || {
        view! {
            <select aria-label=tr!("Filter by verdict") prop:value=move || filter.read().verdict.map_or("", Verdict::key) on:change=choose>
                <option value="">{tr!("Every verdict")}</option>
                {Verdict::ALL.map(|verdict| view! { <option value=verdict.key()>{verdict_name(verdict)}</option> })}
            </select>
        }
    };
    view! {
        <div class="actions">
            <input type="search" placeholder=tr!("Search") aria-label=tr!("Search by ID, name or unit") prop:value=move || filter.read().search.clone() on:input=search />
            {has_verdicts.then(verdicts)}
        </div>
    }
}
