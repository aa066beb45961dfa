//! Check your data: each column's role, which can be changed, and every row that was skipped.

use super::choices;
use crate::report::areas::reading;
use crate::report::format::{ABSENT, count, counted};
use crate::study::areas::result::AreaResult;
use crate::study::fields::Choice;
use crate::table::choices::{Choices, Role};
use crate::table::profile::{ColumnProfile, Kind};
use crate::web::browser::download_bytes;
use crate::web::session::Session;
use crate::web::views::paged::{self, Paged};
use crate::web::views::session;
use crate::web::views::shell::open_file_dialog;
use leptos::prelude::*;
use std::sync::Arc;

const TEMPLATE: &[u8] = include_bytes!("../../../../assets/template.csv");

#[component]
pub(super) fn CheckYourData(result: Arc<AreaResult>) -> impl IntoView {
    let (session, reading) = (session(), &result.reading);
    let notes = reading::notes(&result).into_iter().map(|line| view! { <li>{line}</li> }).collect_view();
    view! {
        <section class="card check" data-stage="Read">
            <div class="card-head">
                <h2>{tr!("Check your data")}</h2>
                <div class="actions"><ForgetChoices /><button data-action="add-file" on:click=move |_| add_file(session)>{tr!("Add a file")}</button><Template /></div>
            </div>
            <p class="prose">{trf!("{} with {}. A changed role runs the study again.", counted(result.measured.len(), tr!("row")), counted(result.features.len(), tr!("feature")))}</p>
            <ul class="reading">{notes}</ul>
            <Columns columns=reading.columns.clone() />
            <SkippedRows result=Arc::clone(&result) />
        </section>
    }
}

pub(super) fn add_file(session: Session) {
    session.add_next_files(true);
    open_file_dialog();
}

#[component]
pub fn Template() -> impl IntoView {
    view! { <button data-action="download-template" on:click=|_| drop(download_bytes("losslab-template.csv", TEMPLATE))>{tr!("Download a template")}</button> }
}

#[component]
pub fn ForgetChoices() -> impl IntoView {
    let session = session();
    (choices() != Choices::default()).then(|| view! { <button on:click=move |_| session.choose(Choices::default())>{tr!("Forget my choices")}</button> })
}

#[component]
pub(super) fn Columns(columns: Vec<ColumnProfile>) -> impl IntoView {
    let titles = [
        tr!("Column"),
        tr!("Role"),
        tr!("Type"),
        tr!("Unit"),
        tr!("Values"),
        tr!("Histogram"),
        tr!("Missing"),
    ];
    let (header, rows) =
        (paged::header(titles.map(|title| (title.into(), title != tr!("Missing")))), columns.len());
    let row = Callback::new(move |index: usize| {
        let column: &ColumnProfile = &columns[index];
        let highest = f64::from(column.bars.iter().copied().max().unwrap_or(0).max(1));
        let bars = column.bars.iter().map(|&bar| view! { <span style:height=format!("{:.0}%", (100.0 * f64::from(bar) / highest).ceil())></span> });
        let label = if column.kind == Kind::Number {
            tr!("Histogram")
        } else {
            tr!("Counts of the commonest values")
        };
        view! {
            <th scope="row">{column.name.clone()}</th>
            <td class="text"><RoleSelect column=column.clone() /></td>
            <td class="text">{reading::kind_name(column.kind)}</td>
            <td class="text">{column.unit.clone().unwrap_or(ABSENT.into())}</td>
            <td class="text values">{reading::values(column)}</td>
            <td><div class="histogram" role="img" aria-label=label>{bars.collect_view()}</div></td>
            <td>{count(column.missing)}</td>
        }
        .into_any()
    });
    view! { <Paged label=tr!("Columns").into() header rows row /> }
}

#[component]
fn RoleSelect(column: ColumnProfile) -> impl IntoView {
    let (session, ColumnProfile { name, role, .. }) = (session(), column);
    let (now, label) = (choices(), trf!("Role of {name}"));
    let (current, is_chosen) = (role.map(|role| role.unwrap_or(Role::Ignore)), now.role_of(&name).is_some());
    let options = Role::OPTIONS.iter().map(|&(role, word)| view! { <option value=word selected=current == Some(role)>{reading::role_name(role)}</option> });
    let why = role
        .and_then(Result::err)
        .filter(|_| !is_chosen)
        .map(|why| view! { <small>{reading::why_unused(why)}</small> });
    let field = format!("role-{name}");
    let on_change = move |event| {
        let mut choices = now.clone();
        choices.assign(&name, Role::from_word("", &event_target_value(&event)).ok());
        session.choose(choices);
    };
    view! {
        <select name=field aria-label=label class:changed=is_chosen on:change=on_change>
            {(is_chosen || current.is_none()).then(|| view! { <option value="">{tr!("Automatic")}</option> })}
            {options.collect_view()}
        </select>
        {why}
    }
}

#[component]
fn SkippedRows(result: Arc<AreaResult>) -> impl IntoView {
    let parts = &result.reading.skipped;
    let places: Vec<(usize, usize)> = parts
        .iter()
        .enumerate()
        .flat_map(|(part, (_, rows))| (0..rows.len()).map(move |row| (part, row)))
        .collect();
    let (header, rows) = (
        paged::header(
            [tr!("File"), tr!("Line"), tr!("Why"), tr!("Starts with")].map(|title| (title.into(), true)),
        ),
        places.len(),
    );
    let row = Callback::new(move |index: usize| {
        let (name, skipped) = &result.reading.skipped[places[index].0];
        let skipped = &skipped[places[index].1];
        let cells = [
            name.clone(),
            count(skipped.line as usize),
            reading::why_skipped(skipped.why).into(),
            skipped.text.clone(),
        ];
        cells.map(|cell| view! { <td class="text">{cell}</td> }).into_any()
    });
    match rows {
        0 => view! { <p class="note">{tr!("No row was skipped.")}</p> }.into_any(),
        _ => view! { <h3>{trf!("Skipped: {}", counted(rows, tr!("row")))}</h3><Paged label=tr!("Skipped rows").into() header rows row /> }.into_any(),
    }
}
