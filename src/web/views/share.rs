//! Sharing a study as a link or a file, and what the page says of one that was opened.

use super::blocks::KeyFigures;
use super::session;
use super::shell::FILE_INPUT;
use crate::report::export::WriteSummary;
use crate::report::sharing::{self, Comparison, DrawCode};
use crate::report::summary::KeyFigure;
use crate::run::Packed;
use crate::study::record::MakeLink;
use crate::web::browser;
use crate::web::session::{Session, Status};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;

#[component]
pub fn ShareButtons() -> impl IntoView {
    let (session, is_open) = (session(), RwSignal::new(false));
    view! {
        <button data-action="save-study" on:click=move |_| session.save_study()>{tr!("Save study")}</button>
        <button data-action="share" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(true)>{tr!("Share")}</button>
        <Show when=move || is_open.get()><SharePanel /></Show>
    }
}

#[derive(Clone)]
struct Made {
    contents: String,
    /// `None` where it would be too long.
    link: Option<String>,
    code: Option<(i32, String)>,
}

async fn make_link(session: Session, with_data: bool) -> Option<Made> {
    let record = session.or_fail(session.record(with_data))?;
    let fragment = session.aside(&session.or_fail(Packed::new(&record))?, MakeLink).await?.ok()?;
    let link = fragment.map(|fragment| browser::hosted_at().unwrap_or_default() + &fragment);
    let code = match link.as_ref().filter(|link| link.starts_with("http")) {
        Some(link) => session.aside(&Packed::new(link).ok()?, DrawCode).await?,
        None => None,
    };
    Some(Made { contents: sharing::contents(&record), link, code })
}

#[component]
fn SharePanel() -> impl IntoView {
    let (session, with_data, made) = (session(), RwSignal::new(false), RwSignal::new(None::<Made>));
    let has_own_files = !session.shows_summary.get_untracked()
        && session
            .outcome
            .with_untracked(|outcome| outcome.as_ref().is_some_and(|outcome| outcome.job.has_own_files()));
    let (field, is_copied) = (NodeRef::<html::Input>::new(), RwSignal::new(false));
    Effect::new(move || {
        let wanted = with_data.get();
        // The old link must not be copied while the new one is made.
        made.set(None);
        is_copied.set(false);
        spawn_local(async move {
            let link = make_link(session, wanted).await;
            if with_data.try_get_untracked() == Some(wanted) {
                made.set(link);
            }
        });
    });
    let link = move || made.get().and_then(|made| made.link);
    let select = move || field.get_untracked().iter().for_each(|field| field.select());
    let copy = move |_| {
        select();
        // A page on plain http has no clipboard, and the text is then left selected.
        if window().is_secure_context() {
            drop(window().navigator().clipboard().write_text(&link().unwrap_or_default()));
            is_copied.set(true);
        }
    };
    let qr_code = move || {
        let (side, path) = made.get()?.code?;
        Some(
            view! { <svg class="qr" role="img" aria-label=tr!("QR code of the link") viewBox=format!("0 0 {side} {side}")><path d=path /></svg> },
        )
    };
    let note = move || {
        made.get().map_or(tr!("Making the link…").into(), |Made { contents, link, .. }| {
            format!("{contents} {}", sharing::length(link.map(|link| link.len())))
        })
    };
    view! {
        <div class="share" role="group" aria-label=tr!("Share")>
            <div>
                {move || link().map(|link| view! {
                    <div class="actions">
                        <input name="link" readonly aria-label=tr!("Link") value=link node_ref=field on:focus=move |_| select() />
                        <button on:click=copy>{move || if is_copied.get() { tr!("Copied") } else { tr!("Copy") }}</button>
                    </div>
                })}
                {has_own_files.then(|| view! { <label><input type="checkbox" name="include-data" bind:checked=with_data />{tr!(" Include my data")}</label> })}
                <p class="note" role="status">{note}</p>
                {browser::hosted_at().is_none().then(|| view! { <p class="note">{tr!("This copy runs from a file, so this is only the part after #. Paste it into “Open a link” in any copy of LossLab.")}</p> })}
            </div>
            {qr_code}
        </div>
    }
}

#[component]
pub fn OpenLink() -> impl IntoView {
    let (session, text, is_refused) = (session(), RwSignal::new(String::new()), RwSignal::new(false));
    let open = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        // Mail wraps a long link, and puts it in angle brackets.
        let link: String =
            text.get_untracked().chars().filter(|c| !c.is_whitespace() && !"<>".contains(*c)).collect();
        let fragment = link.rsplit('#').next().filter(|fragment| fragment.starts_with('/'));
        is_refused.set(fragment.is_none());
        if let Some(fragment) = fragment {
            browser::push_fragment(&format!("#{fragment}"));
            text.set(String::new());
            session.follow_address();
        }
    };
    view! {
        <form class="actions" on:submit=open>
            <input name="open-link" aria-label=tr!("Open a link") placeholder=tr!("Open a link") autocomplete="off" bind:value=text />
            <button>{tr!("Open")}</button>
            <Show when=move || is_refused.get()><p class="note warning" role="alert">{tr!("A LossLab link has “#/” in it.")}</p></Show>
        </form>
    }
}

/// A link's summary, in place of a report.
#[component]
pub fn SharedSummary() -> impl IntoView {
    let session = session();
    move || {
        let record = session.recorded.get().filter(|_| session.shows_summary.get())?;
        let figures = record
            .summary
            .figures
            .iter()
            .map(|(value, label)| KeyFigure::new(value.clone(), label, ""))
            .collect();
        let settings = record
            .address
            .split_once('?')
            .into_iter()
            .flat_map(|(_, query)| form_urlencoded::parse(query.as_bytes()))
            .map(|(key, value)| format!("{key} = {value}"));
        let settings = Some(settings.collect::<Vec<_>>().join(", "))
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| tr!("the recommended ones, with seed 1").into());
        let save = move |_| {
            session.download_from(
                "losslab-summary.json".into(),
                session.record(false).and_then(|record| Packed::new(&record)),
                WriteSummary,
            )
        };
        Some(view! {
            <section class="card">
                <p class="eyebrow">{tr!("A shared summary, read-only. Its maker’s page wrote it, and this one cannot check it without the data.")}</p>
                <h1>{record.summary.headline.clone()}</h1>
                <KeyFigures figures />
                <p class="prose">{tr!("Settings: ")}{settings}"."</p>
                <div class="actions">
                    <button data-action="download-json" on:click=save>{tr!("Summary (JSON)")}</button>
                    <ShareButtons />
                </div>
            </section>
            <div class="drop-zone">
                <label for=FILE_INPUT><strong>{tr!("Drop the same file to restore the whole study")}</strong><span>{tr!("Or ")}<u>{tr!("choose it")}</u>"."</span></label>
            </div>
        })
    }
}

/// Whether a study that was opened from a link or a file gives what that recorded.
#[component]
pub fn Reproduced() -> impl IntoView {
    let session = session();
    move || {
        let record = session
            .recorded
            .get()
            .filter(|_| *session.status.read() == Status::Done && !session.shows_summary.get())?;
        let comparison = session.comparison()?;
        if comparison == Comparison::Same {
            return Some(view! { <p class="note" role="status">{comparison.words()}</p> }.into_any());
        }
        let then = Some(&record.summary.headline)
            .filter(|headline| !headline.is_empty())
            .map(|headline| trf!(" Recorded: {headline}."));
        let results = record.results.is_some().then(|| {
            let save = move |_| record.results.iter().for_each(|bytes| drop(browser::download_bytes("losslab-recorded.json", bytes)));
            view! { <div class="actions"><button on:click=save>{tr!("Download the recorded results")}</button></div> }
        });
        Some(view! { <section class="card notice"><p role="status"><strong>{comparison.words()}</strong>{then}</p>{results}</section> }.into_any())
    }
}
