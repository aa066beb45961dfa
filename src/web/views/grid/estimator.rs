//! Type the network's three inputs, and get both losses.

use crate::report::format::{ABSENT, fixed};
use crate::report::grid::words::familiarity;
use crate::study::grid::estimate::{Estimator, Familiarity};
use crate::study::grid::result::GridResult;
use crate::study::grid::samples::Example;
use leptos::prelude::*;
use std::sync::Arc;

fn input_labels() -> [&'static str; 3] {
    [tr!("Loading λ"), tr!("Slack P (pu)"), tr!("Slack Q (pu)")]
}

#[component]
pub fn EstimatorCard(result: Arc<GridResult>) -> impl IntoView {
    let (estimator, first) = (Estimator::new(&result), &result.systems[0].solved);
    let ranges = estimator.ranges;
    let texts = Example::of(first.curve.critical_sample(), first.case.base_mva)
        .inputs
        .map(|value| RwSignal::new(format!("{value:.4}")));
    let estimate = Memo::new(move |_| {
        let number = |text: &str| {
            text.trim()
                .replace(',', ".")
                .replace('−', "-")
                .parse()
                .ok()
                .filter(|value: &f64| value.abs() < 1e9)
        };
        let [lambda, p, q] = texts.map(|text| number(&text.read()));
        Some(estimator.estimate([lambda?, p?, q?]))
    });
    let input = |index: usize| {
        let (low, high) = ranges[index];
        view! {
            <label>
                <span>{input_labels()[index]}</span>
                <input autocomplete="off" bind:value=texts[index] />
                <small>{trf!("{} to {}", fixed(low, 3), fixed(high, 3))}</small>
            </label>
        }
    };
    let output = move |label: &'static str, index: usize| {
        view! { <div><span>{label}</span><output>{move || estimate.get().map_or(ABSENT.into(), |(losses, _)| fixed(losses[index], 4))}</output></div> }
    };
    let verdict = move || estimate.get().map(|(_, verdict)| verdict);
    view! {
        <section class="card">
            <h2>{tr!("Estimate the losses")}</h2>
            <div class="estimator">{[0, 1, 2].map(input)}{output(tr!("Real loss (pu)"), 0)}{output(tr!("Reactive loss (pu)"), 1)}</div>
            <p class="note" class:warning=move || verdict() != Some(Familiarity::OnCurve) role="status">
                {move || verdict().map_or(tr!("Type a number in each field."), familiarity)}
            </p>
        </section>
    }
}
