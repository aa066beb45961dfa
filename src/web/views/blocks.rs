//! The parts that both reports are built from.

use super::session;
use crate::report::export::Export;
use crate::report::summary::{Answer, TextTable};
use leptos::prelude::*;

#[component]
pub fn AnswerText(answer: Answer, source: String) -> impl IntoView {
    let key_figures = answer.key_figures.into_iter().map(|figure| {
        view! {
            <li>
                <strong>{figure.value}</strong>" "<span>{figure.label}</span>" "<small>{figure.detail}</small>
            </li>
        }
    });
    view! {
        <p class="eyebrow">{source}</p>
        <h1>{answer.headline}</h1>
        <p class="lead">{answer.sentences.join(" ")}</p>
        <ul class="key-figures">{key_figures.collect_view()}</ul>
    }
}

#[component]
pub fn Downloads(csv_label: &'static str) -> impl IntoView {
    let session = session();
    let json = move |_| {
        let total_ms = session
            .outcome
            .with_untracked(|outcome| outcome.as_ref().map_or(0.0, |outcome| outcome.total_ms));
        session.download(Export::Json { total_ms });
    };
    view! {
        <div class="actions">
            <button class="primary" data-action="download-csv" on:click=move |_| session.download(Export::Csv)>{csv_label}</button>
            <button data-action="download-json" on:click=json>"Download results (JSON)"</button>
        </div>
    }
}

#[component]
pub fn Table(table: TextTable) -> impl IntoView {
    let row = |cells: Vec<String>| {
        let mut cells = cells.into_iter();
        view! { <tr><th scope="row">{cells.next()}</th>{cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> }
    };
    view! {
        <div class="scrolls" role="region" tabindex="0" aria-label=table.caption>
            <table>
                <thead><tr>{table.header.into_iter().map(|title| view! { <th scope="col">{title}</th> }).collect_view()}</tr></thead>
                <tbody>{table.rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

#[component]
pub fn TableCard(table: TextTable, #[prop(into)] note: String) -> impl IntoView {
    view! {
        <section class="card">
            <h2>{table.caption}</h2>
            <Table table />
            <p class="note">{note}</p>
        </section>
    }
}
