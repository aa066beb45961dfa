//! The ways to answer the reader's question about a table.

use super::check::Columns;
use super::choices;
use crate::report::areas::reading::values;
use crate::report::problems::question::{answers, asks_for_a_column};
use crate::table::choices::Role;
use crate::table::error::Question;
use crate::table::profile::{ColumnProfile, Kind};
use crate::web::views::session;
use leptos::prelude::*;

#[component]
pub fn Answers(question: Question, columns: Vec<ColumnProfile>) -> impl IntoView {
    let (session, now) = (session(), StoredValue::new(choices()));
    let buttons = answers(&question, &now.read_value()).into_iter().map(|(label, choices)| view! { <button on:click=move |_| session.choose(choices.clone())>{label}</button> });
    let numeric: Vec<ColumnProfile> =
        columns.into_iter().filter(|column| column.kind == Kind::Number).collect();
    let likely = if let Question::QualifiedRate(found) = &question {
        Some(&found.column)
    } else {
        numeric.last().map(|column| &column.name)
    };
    let chosen = RwSignal::new(likely.cloned().unwrap_or_default());
    let study = move |role| {
        let mut choices = now.get_value();
        choices.assign(&chosen.get_untracked(), Some(role));
        session.choose(choices);
    };
    let option = |column: &ColumnProfile| view! { <option value=column.name.clone() selected=column.name == chosen.get_untracked()>{trf!("{}: {}", column.name, values(column))}</option> };
    let picker = asks_for_a_column(&question).then(|| view! {
        <select aria-label=tr!("Column to study") on:change=move |event| chosen.set(event_target_value(&event))>{numeric.iter().map(option).collect_view()}</select>
        <button on:click=move |_| study(Role::Rate)>{tr!("This is the loss rate")}</button>
        <button on:click=move |_| study(Role::Target)>{tr!("Predict it, with no verdicts")}</button>
    });
    view! { {picker}{buttons.collect_view()} }
}

/// Where the loss is in two columns of energy, one choice is not enough.
#[component]
pub fn ColumnsSoFar(question: Question, columns: Vec<ColumnProfile>) -> impl IntoView {
    asks_for_a_column(&question).then(|| {
        view! {
            <section class="card check">
                <h2>{tr!("Check your data")}</h2>
                <p class="prose">{tr!("Or say which columns are the energy supplied and the energy sold.")}</p>
                <Columns columns />
            </section>
        }
    })
}
