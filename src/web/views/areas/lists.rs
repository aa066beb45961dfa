//! The lists to act on, with the settings that shape them.

use super::Finder;
use crate::numeric::order::sorted_by_key;
use crate::numeric::shared::Shared;
use crate::report::areas::lists::{Column, List};
use crate::report::areas::rows::Filter;
use crate::report::format::{count, counted};
use crate::report::summary::TextTable;
use crate::study::areas::lists::Lists;
use crate::study::areas::result::AreaResult;
use crate::web::views::blocks::{Segments, Table};
use crate::web::views::fields::SettingField;
use crate::web::views::listen;
use crate::web::views::paged::{self, Paged};
use crate::web::views::session;
use leptos::ev;
use leptos::prelude::*;

/// The workbook has the rest.
const PRINTED_ROWS: usize = 500;

/// In CSS pixels.
const NARROW: f64 = 576.0;

/// Outlives a report, so that a changed setting leaves the same list open.
#[derive(Clone, Copy, Default)]
pub struct OpenList(RwSignal<List>);

fn with_lists<T: Default>(finder: Finder, read: impl FnOnce(&AreaResult, &Lists) -> T) -> T {
    let result = finder.result.get_value();
    result.assessment.as_ref().map(|assessment| read(&result, &assessment.lists)).unwrap_or_default()
}

#[component]
pub(super) fn ActionLists(finder: Finder) -> impl IntoView {
    let (OpenList(open), unit, search) =
        (expect_context(), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let options: Vec<(List, String)> = with_lists(finder, |_, lists| {
        List::of(lists)
            .into_iter()
            .map(|list| (list, format!("{} ({})", list.name(), count(list.entries(lists).len()))))
            .collect()
    });
    if options.iter().all(|option| option.0 != open.get_untracked()) {
        open.set(List::Visit);
    }
    let units = finder.result.read_value().rows.units.as_ref().map(|units| {
        let names = units.labels.iter().map(|name| view! { <option value=name.to_owned()>{name.to_owned()}</option> }).collect_view();
        view! { <select aria-label=tr!("Filter by unit") bind:value=unit><option value="">{tr!("Every unit")}</option>{names}</select> }
    });
    let filter = Signal::derive(move || Filter {
        unit: Some(unit.get()).filter(|unit| !unit.is_empty()),
        search: search.get(),
        verdict: None,
    });
    let deferred = with_lists(finder, |_, lists| lists.deferred.len());
    let meaning = move || match open.get() {
        List::Visit if deferred > 0 => trf!(
            "{} The limit on visits leaves out {}.",
            List::Visit.meaning(),
            counted(deferred, tr!("more flagged area"))
        ),
        list => list.meaning().into(),
    };
    let is_printing = RwSignal::new(false);
    listen(ev::beforeprint, move |_| is_printing.set(true));
    listen(ev::afterprint, move |_| is_printing.set(false));
    view! {
        <section class="card lists">
            <h2>{tr!("What to do")}</h2>
            <div class="card-fields">
                <Caution />
                <SettingField key="qualified" /><SettingField key="abnormal" />
                {finder.result.read_value().supplied.is_some().then(|| view! { <SettingField key="price" /> })}
                <SettingField key="top" />
            </div>
            <div class="actions"><Segments name=tr!("List") options chosen=move || open.get() choose=move |list| open.set(list) />{units}<input type="search" placeholder=tr!("Search") aria-label=tr!("Search the list by ID") bind:value=search /></div>
            <p class="note">{meaning}</p>
            {move || table(finder, open.get(), filter)}
        </section>
        {move || is_printing.get().then(|| with_lists(finder, |result, lists| List::of(lists).into_iter().map(|list| printed(result, lists, list)).collect::<Vec<_>>()))}
    }
}

fn table(finder: Finder, list: List, filter: Signal<Filter>) -> AnyView {
    let result = finder.result.get_value();
    let among: Shared<u32> =
        with_lists(finder, |_, lists| list.entries(lists).iter().map(|entry| entry.last as u32).collect());
    let (shown, mut columns) = (finder.find(Signal::stored(among), filter).value, Column::of(&result, list));
    // A phone shows the first few, so those are the ones that order the list.
    if window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width < NARROW) {
        columns = sorted_by_key(columns, |column| {
            [Column::Id, Column::Energy, Column::Measured, Column::Expected]
                .iter()
                .position(|first| first == column)
                .unwrap_or(usize::MAX)
        });
    }
    let elsewhere = move || {
        let is_in_vain = shown.read().count() == 0 && !filter.read().search.is_empty();
        is_in_vain.then(|| view! { <p><button on:click=move |_| finder.show(Filter { unit: None, ..filter.get() })>{tr!("Search all areas")}</button></p> })
    };
    let header = paged::header(columns.iter().map(|column| (column.title(&result, list), column.is_text())));
    let row = Callback::new(move |index: usize| {
        let cells: Vec<AnyView> = with_lists(finder, |result, lists| {
            let entry = &list.entries(lists)[shown.read().place(index)];
            let cell = |&column: &Column| {
                match column {
                Column::Id => finder.id_cell(if list == List::Desk { entry.first } else { entry.last }),
                _ => view! { <td class:text=column.is_text()>{column.value(result, list, entry).display()}</td> }.into_any(),
            }
            };
            columns.iter().map(cell).collect()
        });
        cells.into_any()
    });
    view! { <Paged label=trf!("List: {}", list.name()) header rows=Signal::derive(move || shown.read().count()) row /> {elsewhere} }.into_any()
}

fn printed(result: &AreaResult, lists: &Lists, list: List) -> AnyView {
    let (columns, entries) = (Column::of(result, list), list.entries(lists));
    let rows = entries
        .iter()
        .take(PRINTED_ROWS)
        .map(|entry| columns.iter().map(|column| column.value(result, list, entry).display()).collect());
    let table = TextTable::new(
        trf!("Whole list: {}", list.name()),
        columns.iter().map(|column| column.title(result, list)),
        rows,
    );
    let cut = (entries.len() > PRINTED_ROWS)
        .then(|| trf!(" These are the first {PRINTED_ROWS}; the workbook has them all."));
    let title = trf!("{}: {}", list.name(), counted(entries.len(), tr!("area")));
    view! { <section class="card printed"><h2>{title}</h2><p class="note">{list.meaning()}{cut}</p><Table table /></section> }.into_any()
}

/// The one trade: a narrower range misses fewer thefts, and a wider one wastes fewer visits.
#[component]
fn Caution() -> impl IntoView {
    let session = session();
    let now = session
        .address
        .get_untracked()
        .fields()
        .into_iter()
        .find(|field| field.key == "width")
        .map(|field| field.text);
    let width = RwSignal::new(now.unwrap_or_default());
    let apply = move |_| {
        session
            .address
            .get_untracked()
            .with("width", &width.get_untracked())
            .into_iter()
            .for_each(|address| session.navigate(address))
    };
    view! {
        <label class="caution">
            <span>{tr!("Miss fewer thefts")}</span>
            <input type="range" name="caution" min="1.5" max="5" step="0.1" aria-label=tr!("Width of the range, in standard deviations") bind:value=width on:change=apply />
            <span>{tr!("Waste fewer visits")}</span>
            <output>{move || trf!("±{} standard deviations", width.get())}</output>
        </label>
    }
}
