//! The parts that both reports are built from.

use super::session;
use super::share::ShareButtons;
use crate::report::export::Export;
use crate::report::summary::{Answer, KeyFigure, TextTable};
use crate::study::fields::Method;
use crate::study::record::Summary;
use leptos::prelude::*;

#[component]
pub fn KeyFigures(figures: Vec<KeyFigure>) -> impl IntoView {
    let key_figures = figures.into_iter().map(|figure| {
        view! {
            <li>
                <strong>{figure.value}</strong>" "<span>{figure.label}</span>" "<small>{figure.detail}</small>
            </li>
        }
    });
    view! { <ul class="key-figures">{key_figures.collect_view()}</ul> }
}

#[component]
pub fn AnswerText(answer: Answer, source: String) -> impl IntoView {
    let figures =
        answer.key_figures.iter().map(|figure| (figure.value.clone(), figure.label.clone())).collect();
    session().summary.set_value(Summary { headline: answer.headline.clone(), figures });
    view! {
        <p class="eyebrow">{source}</p>
        <h1>{answer.headline}</h1>
        <p class="lead">{answer.sentences.join(" ")}</p>
        <KeyFigures figures=answer.key_figures />
    }
}

#[component]
pub fn Downloads(csv_label: &'static str) -> impl IntoView {
    let session = session();
    let json = move |_| {
        let total_ms = session
            .outcome
            .with_untracked(|outcome| outcome.as_ref().map_or(0.0, |outcome| outcome.total_ms));
        session.download(".json", Export::Json { total_ms });
    };
    view! {
        <div class="actions">
            <button data-action="download-csv" on:click=move |_| session.download(".csv", Export::Csv)>{csv_label}</button>
            <button data-action="download-json" on:click=json>{tr!("Results (JSON)")}</button>
            <ShareButtons />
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

/// With the place in the paper, for a reader who has chosen the paper's method.
#[component]
pub fn Heading(title: String, in_paper: &'static str) -> impl IntoView {
    let method = session()
        .outcome
        .with_untracked(|outcome| outcome.as_ref().map(|outcome| outcome.job.address().method_and_seed().0));
    let tag = (method == Some(Method::Paper) && !in_paper.is_empty())
        .then(|| view! { " "<span class="tag">{in_paper}</span> });
    view! { <h2>{title}{tag}</h2> }
}

/// One choice among a few, as joined buttons.
#[component]
pub fn Segments<T: Copy + PartialEq + Send + Sync + 'static>(
    name: &'static str,
    options: Vec<(T, String)>,
    chosen: impl Fn() -> T + Send + Sync + 'static,
    choose: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    let (values, labels): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let same = values.clone();
    let place = Signal::derive(move || same.iter().position(|&value| value == chosen()));
    segments(name, labels, place, Callback::new(move |place: usize| choose(values[place])))
}

/// By their places, so that the page holds this code once for every type of choice.
fn segments(
    name: &'static str,
    labels: Vec<String>,
    chosen: Signal<Option<usize>>,
    choose: Callback<usize>,
) -> AnyView {
    let button = |(place, label): (usize, String)| {
        view! { <button aria-pressed=move || (chosen.get() == Some(place)).to_string() on:click=move |_| choose.run(place)>{label}</button> }
    };
    view! {
        <div class="setting" role="group" aria-label=name>
            <span class="name">{name}</span>
            <div class="segments">{labels.into_iter().enumerate().map(button).collect_view()}</div>
        </div>
    }
    .into_any()
}
