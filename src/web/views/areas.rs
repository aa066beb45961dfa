//! The area study's report: the answer first, then the evidence.

use super::blocks::{AnswerText, Downloads};
use super::cards::{Cards, MoreAnalyses};
use super::chart::{Chart, Swatch};
use super::rows::{RowFinder, Rows};
use crate::learn::regressor::RangeRule;
use crate::report::areas::{cards, figures, words};
use crate::report::figure::{Key, Style};
use crate::report::format::{count, fixed};
use crate::study::areas::result::{AreaResult, Assessment};
use crate::study::areas::verdict::Verdict;
use crate::study::fields::Method;
use crate::study::job::Job;
use leptos::prelude::*;
use std::sync::Arc;

const FIRST_VISITS: usize = 5;

#[component]
pub fn AreaReport(result: Arc<AreaResult>, job: Job) -> impl IntoView {
    let finder = RowFinder::new(Arc::clone(&result));
    let recommended = job.address().with_method(Method::Recommended).to_string();
    let source = match job {
        Job::Table(table, _) => format!("Area study of {}", table.names.join(", ")),
        _ => "Area study of a simulated city".into(),
    };
    let assessment = result.assessment.as_ref();
    let next_step = match result.settings.model.rule {
        RangeRule::Calibrated => assessment.and_then(|assessment| first_visits(&result, assessment, finder)),
        RangeRule::Relative => Some(
            view! { <p><a class="button" href=recommended>"See the recommended method’s error"</a></p> }
                .into_any(),
        ),
    };
    view! {
        <div class="answer" class:with-aside=assessment.is_some()>
            <section class="card">
                <AnswerText answer=words::answer(&result) source />
                {next_step}
                <Downloads csv_label="Download table (CSV)" />
            </section>
            {assessment.map(|assessment| verdicts(&result, assessment, finder))}
        </div>
        <Cards cards=cards(&result) on_pick=Callback::new(move |row| finder.show_row(row)) />
        <MoreAnalyses />
        <Rows finder />
        <section class="card" data-stage="Read">
            <h2>"How the table was read"</h2>
            <ul class="reading">{words::reading(&result).into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}</ul>
        </section>
    }
}

fn first_visits(result: &AreaResult, assessment: &Assessment, finder: RowFinder) -> Option<AnyView> {
    let visits = assessment.crew_list.iter().take(FIRST_VISITS).map(|visit| {
        let row = visit.row;
        let rates = format!(
            "{}\u{a0}% measured, {}\u{a0}% expected",
            fixed(result.measured[row], 1),
            fixed(result.predictions[row].expected, 1)
        );
        view! {
            <li>
                <button title=rates on:click=move |_| finder.show_row(row)>
                    <strong>{words::row_name(result, row)}</strong>" "<small>{words::excess(visit)}</small>
                </button>
            </li>
        }
    });
    let list = view! { <h2 class="minor">"Visit first"</h2><ol class="visits">{visits.collect_view()}</ol> };
    (!assessment.crew_list.is_empty()).then(|| list.into_any())
}

fn verdicts(result: &AreaResult, assessment: &Assessment, finder: RowFinder) -> AnyView {
    let entry = |verdict: Verdict| {
        view! {
            <li>
                <button on:click=move |_| finder.show_verdict(verdict)>
                    <Swatch key=Key::new("", figures::verdict_tone(verdict), Style::Dot) />
                    <strong>{words::verdict_name(verdict)}</strong>" "
                    <span class="count">{count(assessment.count(verdict))}</span>" "
                    <small>{words::verdict_meaning(verdict, assessment.limits, result.settings.model.rule)}</small>
                </button>
            </li>
        }
    };
    view! {
        <section class="card" data-stage="Judge">
            <Chart figure=figures::verdicts(result, assessment) in_paper="Figure 9" on_pick=None />
            <ul class="verdicts">{Verdict::ALL.map(entry)}</ul>
        </section>
    }
    .into_any()
}
