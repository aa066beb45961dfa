//! The area study's report: the answer first, then the evidence.

pub mod check;
mod finder;
mod lists;
mod page;
pub mod question;
mod rows;

use super::blocks::{AnswerText, Downloads};
use super::cards::{Cards, MoreAnalyses, show_stage};
use super::chart::{Chart, Swatch};
use super::session;
use crate::learn::regressor::RangeRule;
use crate::report::areas::rows::Filter;
use crate::report::areas::{cards, figures, reading, words};
use crate::report::export::Export;
use crate::report::figure::{Key, Style};
use crate::report::format::count;
use crate::run::Stage;
use crate::study::address::Address;
use crate::study::areas::result::{AreaResult, Assessment};
use crate::study::areas::saved::Save;
use crate::study::areas::verdict::Verdict;
use crate::study::fields::Method;
use crate::study::job::Job;
use crate::table::choices::Choices;
use finder::Finder;
use leptos::prelude::*;
use std::sync::Arc;

pub use lists::OpenList;

const FIRST_VISITS: usize = 5;

/// What the address says of the table.
pub fn choices() -> Choices {
    if let Address::Areas { settings, .. } = session().address.get_untracked() {
        settings.choices
    } else {
        Choices::default()
    }
}

#[component]
pub fn AreaReport(result: Arc<AreaResult>, job: Job) -> impl IntoView {
    let finder = Finder::new(Arc::clone(&result));
    let recommended = job.address().with_method(Method::Recommended).to_string();
    let source = match job {
        Job::Table(table, _) => trf!("Area study of {}", table.names.join(", ")),
        _ => tr!("Area study of a simulated city").into(),
    };
    let assessment = result.assessment.as_ref();
    let next_step = match result.settings.model.rule {
        RangeRule::Calibrated => assessment.and_then(|assessment| first_visits(&result, assessment, finder)),
        RangeRule::Relative => Some(
            view! { <p><a class="button" href=recommended>{tr!("See the recommended method’s error")}</a></p> }
                .into_any(),
        ),
    };
    // Most rows miss a relative rule, so its lists are not for crews.
    let has_lists = assessment.is_some() && result.settings.model.rule == RangeRule::Calibrated;
    view! {
        <div class="answer" class:with-aside=assessment.is_some()>
            <section class="card">
                <AnswerText answer=words::answer(&result) source />
                {next_step}
                <p class="note">
                    {reading::outline(&result)}" "
                    {reading::has_id_issues(&result).then(|| view! { <strong>{tr!("Some IDs are unmatched or duplicated.")}</strong>" " })}
                    <button class="link" on:click=|_| show_stage(Stage::Read)>{tr!("Check your data")}</button>
                </p>
                <Exports result=Arc::clone(&result) has_lists />
            </section>
            {assessment.map(|assessment| verdicts(&result, assessment, finder))}
        </div>
        {has_lists.then(|| view! { <lists::ActionLists finder /> })}
        <check::CheckYourData result=Arc::clone(&result) />
        <Cards cards=cards(&result) on_pick=Callback::new(move |row| finder.open(row)) />
        <MoreAnalyses />
        <rows::Rows finder />
        <page::AreaPage finder />
    }
}

#[component]
fn Exports(result: Arc<AreaResult>, has_lists: bool) -> impl IntoView {
    let session = session();
    let kept = result.kept.clone().filter(|kept| !kept.models.is_empty() && result.rows.id_column.is_some());
    let save_model = kept.map(|kept| {
        let save = move |_| {
            session.download_from(
                "losslab-areas.model".into(),
                Ok(kept.areas.clone()),
                Save(kept.models.clone()),
            )
        };
        view! { <button data-action="save-model" on:click=save>{tr!("Save model")}</button> }
    });
    let workbook = move || view! { <button class="primary" data-action="download-xlsx" on:click=move |_| session.download(".xlsx", Export::Workbook)>{tr!("Download lists (Excel)")}</button> };
    let add_assets = move || view! { <button on:click=move |_| check::add_file(session)>{tr!("Add a file of assets")}</button> };
    view! {
        <div class="exports">
            <div class="actions">
                {has_lists.then(workbook)}
                {(has_lists && !result.knows_the_lines()).then(add_assets)}
                <button data-action="print" on:click=|_| drop(window().print())>{tr!("Print")}</button>
                {save_model}
            </div>
            <Downloads csv_label=tr!("Table (CSV)") />
        </div>
    }
}

fn first_visits(result: &AreaResult, assessment: &Assessment, finder: Finder) -> Option<AnyView> {
    let visits = assessment
        .lists
        .visit
        .iter()
        .take(FIRST_VISITS)
        .map(|entry| finder.tile(entry.last, words::excess(result, entry)));
    let list =
        view! { <h2 class="minor">{tr!("Visit first")}</h2><ol class="visits">{visits.collect_view()}</ol> };
    (!assessment.lists.visit.is_empty()).then(|| list.into_any())
}

fn verdicts(result: &AreaResult, assessment: &Assessment, finder: Finder) -> AnyView {
    let entry = |verdict: Verdict| {
        view! {
            <li>
                <button on:click=move |_| finder.show(Filter { verdict: Some(verdict), ..Filter::default() })>
                    <Swatch key=Key::new("", figures::verdict_tone(verdict), Style::Dot) />
                    <strong>{words::verdict_name(verdict)}</strong>" "
                    <span class="count">{count(assessment.count(verdict))}</span>" "
                    <small>{words::verdict_meaning(verdict, &assessment.limits, result.settings.model.rule)}</small>
                </button>
            </li>
        }
    };
    view! {
        <section class="card" data-stage="Judge">
            <Chart figure=figures::verdicts(result, assessment) in_paper=tr!("Figure 9") on_pick=None />
            <ul class="verdicts">{Verdict::ALL.map(entry)}</ul>
            {(result.period_count() > 1).then(|| view! { <p class="note">{tr!("A row is one area in one period. The lists judge each area by all its periods.")}</p> })}
        </section>
    }
    .into_any()
}
