//! Finds rows: those of a table that is sorted or filtered, and the one whose page is open.

use crate::numeric::shared::Shared;
use crate::report::areas::rows::{Filter, Find};
use crate::report::areas::words;
use crate::report::format::fixed;
use crate::run::{Packed, Task};
use crate::study::areas::result::AreaResult;
use crate::web::views::session;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

/// Lets any part of the report open an area's page, or point the table of rows at a verdict.
#[derive(Clone, Copy)]
pub struct Finder {
    pub result: StoredValue<Arc<AreaResult>>,
    pub opened: RwSignal<Option<usize>>,
    pub filter: RwSignal<Filter>,
    pub rows: NodeRef<html::Section>,
}

/// What a worker last answered, and whether a later question is still with it.
#[derive(Clone, Copy)]
pub struct Answered<T: 'static> {
    pub value: RwSignal<T>,
    pub is_busy: RwSignal<bool>,
}

/// Some rows, and the places among them that a filter leaves. `None` leaves all.
#[derive(Clone, Default)]
pub struct Found {
    pub among: Shared<u32>,
    places: Option<Shared<u32>>,
}

impl Found {
    pub fn count(&self) -> usize {
        self.places.as_ref().unwrap_or(&self.among).len()
    }

    pub fn place(&self, index: usize) -> usize {
        self.places.as_ref().map_or(index, |places| places[index] as usize)
    }
}

impl Finder {
    pub fn new(result: Arc<AreaResult>) -> Self {
        Self {
            result: StoredValue::new(result),
            opened: RwSignal::new(None),
            filter: RwSignal::default(),
            rows: NodeRef::new(),
        }
    }

    pub fn open(self, row: usize) {
        self.opened.set(Some(row));
    }

    /// In the table of all rows.
    pub fn show(self, filter: Filter) {
        self.filter.set(filter);
        self.rows.get_untracked().iter().for_each(|section| section.scroll_into_view());
    }

    /// Follows `question`, which gives a task with what to make of its rows, or else the value itself.
    /// A large table would hold the page up, so a worker runs the task.
    pub fn ask<T, V, F>(self, first: V, question: impl Fn() -> Result<V, (T, F)> + 'static) -> Answered<V>
    where
        T: Task<Input = AreaResult, Output = Shared<u32>> + 'static,
        V: Send + Sync + 'static,
        F: FnOnce(Shared<u32>) -> V + 'static,
    {
        let (session, asked) = (session(), StoredValue::new(0u32));
        let (value, is_busy) = (RwSignal::new(first), RwSignal::new(false));
        Effect::new(move || {
            *asked.write_value() += 1;
            let (number, question) = (asked.get_value(), question());
            is_busy.set(question.is_err());
            let (task, finish) = match question {
                Ok(known) => return value.set(known),
                Err(pending) => pending,
            };
            let Some(input) = session.or_fail(Packed::new(&**self.result.read_value())) else { return };
            spawn_local(async move {
                let rows = session.aside(&input, task).await;
                // The report may be gone by now, or a later question may have been asked.
                if let Some(rows) = rows.filter(|_| asked.try_get_value() == Some(number)) {
                    value.set(finish(rows));
                    is_busy.set(false);
                }
            });
        });
        Answered { value, is_busy }
    }

    pub fn find(self, among: Signal<Shared<u32>>, filter: Signal<Filter>) -> Answered<Found> {
        self.ask(Found { among: among.get_untracked(), places: None }, move || {
            let (among, filter) = (among.get(), filter.get());
            if filter == Filter::default() {
                return Ok(Found { among, places: None });
            }
            Err((Find { among: among.clone(), filter }, |places| Found { among, places: Some(places) }))
        })
    }

    pub fn id_cell(self, row: usize) -> AnyView {
        let name = words::row_name(&self.result.read_value(), row);
        view! { <td class="text"><button class="link" on:click=move |_| self.open(row)>{name}</button></td> }
            .into_any()
    }

    pub fn tile(self, row: usize, detail: String) -> AnyView {
        let result = self.result.get_value();
        let rates = trf!(
            "{} measured, {} expected",
            fixed(result.measured[row], 1),
            fixed(result.forecasts[row].expected, 1)
        );
        view! { <li><button title=rates on:click=move |_| self.open(row)><strong>{words::row_name(&result, row)}</strong>" "<small>{detail}</small></button></li> }.into_any()
    }
}
