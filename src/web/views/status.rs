//! Progress by stage, and the messages for a cancelled run, a question and an error.

use super::areas::check::{ForgetChoices, Template};
use super::areas::question::{Answers, ColumnsSoFar};
use super::fields::SettingField;
use super::session;
use super::shell::FILE_INPUT;
use crate::report::problems::{Problem, explain};
use crate::report::stages::stage_names;

use crate::study::error::StudyError;
use crate::table::error::{Question, TableError};

use crate::web::session::Status;
use leptos::prelude::*;

pub fn state_name(status: &Status) -> &'static str {
    match status {
        Status::Idle | Status::Cancelled => "idle",
        Status::Working => "working",
        Status::Done => "done",
        Status::Failed(StudyError::Table(TableError::Question(..))) => "question",
        Status::Failed(_) => "error",
    }
}

#[component]
pub fn ProgressBar() -> impl IntoView {
    let session = session();
    // The stage in words, and the share of the whole that is done.
    let now = move || {
        let progress = session.progress.get()?;
        let stages = session.job()?.stages();
        let index = stages.iter().position(|&stage| stage == progress.stage)?;
        let tasks = if progress.tasks > 1 {
            trf!(", {} of {} done", progress.done as usize, progress.tasks)
        } else {
            String::new()
        };
        let share = (index as f64 + progress.done / progress.tasks as f64) / stages.len() as f64;
        Some((
            trf!("Step {} of {}: {}{tasks}", index + 1, stages.len(), stage_names(progress.stage).1),
            share,
        ))
    };
    view! {
        <Show when=move || *session.status.read() == Status::Working>
            <div class="card working">
                <p role="status">{move || now().map_or(tr!("Opening the file").into(), |now| now.0)}</p>
                <progress aria-label=tr!("Progress") value=move || now().map_or(0.0, |now| now.1)></progress>
                <button data-action="cancel" on:click=move |_| session.cancel()>{tr!("Cancel")}</button>
            </div>
        </Show>
    }
}

#[component]
pub fn Notice() -> impl IntoView {
    let session = session();
    let again =
        move |label| view! { <button class="primary" on:click=move |_| session.run_again()>{label}</button> };
    let back = move || {
        let has_result = session.outcome.with_untracked(Option::is_some);
        has_result
            .then(|| view! { <button on:click=move |_| session.restore()>{tr!("Back to the last result")}</button> })
    };
    move || {
        let error = match session.status.get() {
            Status::Failed(error) => error,
            Status::Cancelled => {
                let notice = view! {
                    <section class="card notice">
                        <p role="status"><strong>{tr!("Cancelled.")}</strong>{tr!(" Your file and settings are kept.")}</p>
                        <div class="actions">{again(tr!("Run again"))}{back()}</div>
                    </section>
                };
                return Some(notice.into_any());
            }
            _ => return None,
        };
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let Problem { cause, next_step } = explain(&error);
        let is_of_table = matches!(
            error,
            StudyError::Table(_)
                | StudyError::TooFewAreas { .. }
                | StudyError::ConstantTarget { .. }
                | StudyError::Model(_)
        );
        let may_be_assets = matches!(
            error,
            StudyError::Table(TableError::Question(Question::NoRate, _) | TableError::NotATable)
        );
        let add = (may_be_assets && session.can_add_to_last()).then(
            || view! { <button class="primary" on:click=move |_| session.add_to_last()>{tr!("Join it to the last table")}</button> },
        );
        let mut columns_so_far = None;
        let remedy = match error {
            StudyError::Table(TableError::Question(question, columns)) => {
                columns_so_far =
                    Some(view! { <ColumnsSoFar question=question.clone() columns=columns.clone() /> });
                view! { <Answers question columns /> }.into_any()
            }
            StudyError::CleanedAway { .. } => {
                view! { <SettingField key="clean_radius" /><SettingField key="clean_min_points" /> }
                    .into_any()
            }
            StudyError::Grid { .. } if !session.address.read_untracked().changes().is_empty() => {
                let reset = move |_| session.navigate(session.address.get_untracked().without_changes());
                view! { <button class="primary" on:click=reset>{tr!("Try the default settings")}</button> }
                    .into_any()
            }
            StudyError::Run(_) => again(tr!("Try again")).into_any(),
            StudyError::BadSetting { .. } | StudyError::UnknownPage(_) | StudyError::Link(_) => {
                view! { <a class="button primary" href="#/">{tr!("Go to the start")}</a> }.into_any()
            }
            _ => {
                view! { <label class="button primary" for=FILE_INPUT>{tr!("Open a file")}</label> }.into_any()
            }
        };
        let notice = view! {
            <section class="card notice problem">
                <div role="alert"><p><strong>{cause}</strong></p>" "<p>{next_step}</p></div>
                <div class="actions">{add}{remedy}{is_of_table.then(|| view! { <ForgetChoices /><Template /> })}{back()}</div>
            </section>
            {columns_so_far}
        };
        Some(notice.into_any())
    }
}
