//! What every screen has: the header, the file input, the drop target and `<main data-state>`.

use super::areas::{AreaReport, OpenList};
use super::flow::FlowChart;
use super::focus::keep_focus;
use super::footer::Footer;
use super::grid::GridReport;
use super::language::Language;
use super::lessons::OpenLesson;
use super::settings::Settings;
use super::share::{Reproduced, SharedSummary};
use super::status::{Notice, ProgressBar, state_name};
use super::welcome::Welcome;
use super::{listen, session};
use crate::report::language::is_chinese;
use crate::study::job::StudyResult;
use crate::web::browser::files_in;
use crate::web::session::{Session, Status};
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// Labels elsewhere on the page open this input.
pub const FILE_INPUT: &str = "file-input";

/// A context: whether the page is shown on a projector.
#[derive(Clone, Copy)]
pub struct Presenting(pub RwSignal<bool>);

pub fn open_file_dialog() {
    document()
        .get_element_by_id(FILE_INPUT)
        .into_iter()
        .for_each(|input| input.unchecked_into::<HtmlElement>().click());
}

/// Gives the page an attribute for the style sheets, while `is_on`.
fn mark_page(attribute: &'static str, is_on: Signal<bool>) {
    Effect::new(move || {
        let is_on = is_on.get();
        document()
            .document_element()
            .iter()
            .for_each(|root| drop(root.toggle_attribute_with_force(attribute, is_on)));
    });
}

#[component]
pub fn App() -> impl IntoView {
    let session = Session::start();
    provide_context(session);
    let language = Language::start();
    provide_context(language);
    let is_presenting = RwSignal::new(false);
    provide_context(Presenting(is_presenting));
    mark_page("data-presenting", is_presenting.into());
    provide_context(OpenList::default());
    listen(ev::hashchange, move |_| session.follow_address());
    let status = Memo::new(move |_| session.status.get());
    keep_focus(status);
    mark_page("data-dark", leptos_use::use_preferred_dark());
    let page = Memo::new(move |_| std::mem::discriminant(&session.address.get()));
    let has_report = Memo::new(move |_| {
        let own = session
            .outcome
            .with(|outcome| outcome.as_ref().map(|outcome| std::mem::discriminant(&outcome.job.address())));
        own == Some(page.get()) && status.get() != Status::Idle && !session.shows_summary.get()
    });
    Effect::new(move || {
        page.track();
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let screen = move || {
        view! {
            <Header is_presenting />
            <main data-state=move || state_name(&status.read())>
                <OpenLesson />
                <Settings />
                <FlowChart />
                <ProgressBar />
                <Notice />
                <SharedSummary />
                <Reproduced />
                <Show when=move || has_report.get()>
                    <div class="report" tabindex="-1" class:stale=move || status.get() != Status::Done inert=move || status.get() != Status::Done>
                        {move || session.outcome.get().map(|outcome| match outcome.result {
                            StudyResult::Areas(result) => view! { <AreaReport result job=outcome.job /> }.into_any(),
                            StudyResult::Grid(result) => view! { <GridReport result /> }.into_any(),
                        })}
                    </div>
                </Show>
                <Show when=move || !has_report.get() && status.get() != Status::Working && !session.shows_summary.get()>
                    <Welcome />
                </Show>
            </main>
            <Footer />
            <DropTarget />
        }
    };
    // Keyed, so that every view is built anew in the other language.
    view! { <For each=move || { language.0.track(); [is_chinese()] } key=|is_chinese| *is_chinese children=move |_| screen() /> }
}

#[component]
fn Header(is_presenting: RwSignal<bool>) -> impl IntoView {
    let session = session();
    // A tab leads back to its study as it was left.
    let tab = move |label: &'static str, start: &'static str| {
        let is_open = move || session.address.read().to_string().starts_with(start);
        let href = Memo::new(move |last: Option<&String>| match is_open() {
            true => session.address.read().to_string(),
            false => last.cloned().unwrap_or_else(|| start.into()),
        });
        view! { <a href=href aria-current=move || is_open().then_some("page")>{label}</a> }
    };
    let on_change = move |event: ev::Event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        session.open_files(files_in(input.files()));
        // So that choosing the same file again, after editing it, is a change too.
        input.set_value("");
    };
    view! {
        <header>
            <a class="brand" href="#/"><span class="logo"></span>"LossLab"</a>
            <nav aria-label=tr!("Studies")>{tab(tr!("Area study"), "#/areas")}{tab(tr!("Grid study"), "#/grid")}</nav>
            <Presentation is_on=is_presenting />
            <label class="button">
                {tr!("Open a file")}
                <input id=FILE_INPUT class="hidden" type="file" multiple on:change=on_change on:cancel=move |_: ev::Event| session.add_next_files(false) />
            </label>
        </header>
    }
}

/// Large type and strong contrast, for a projector.
#[component]
fn Presentation(is_on: RwSignal<bool>) -> impl IntoView {
    view! { <button class="present" aria-pressed=move || is_on.get().to_string() on:click=move |_| is_on.update(|on| *on = !*on)>{tr!("Present")}</button> }
}

/// The whole window takes drops, and cells that are pasted.
#[component]
fn DropTarget() -> impl IntoView {
    let (session, hovering) = (session(), RwSignal::new(false));
    let carries_files = |event: &ev::DragEvent| {
        event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    listen(ev::dragover, move |event| {
        if carries_files(&event) {
            event.prevent_default();
            hovering.set(true);
        }
    });
    listen(ev::drop, move |event| {
        hovering.set(false);
        if carries_files(&event) {
            event.prevent_default();
            session.open_files(files_in(event.data_transfer().and_then(|data| data.files())));
        }
    });
    listen(ev::paste, move |event| {
        let Some(data) =
            event.clipboard_data().filter(|_| event_target::<HtmlElement>(&event).tag_name() != "INPUT")
        else {
            return;
        };
        // A spreadsheet also puts a picture of the cells on the clipboard.
        match data.get_data("text/plain") {
            Ok(text) if text.trim().contains('\n') => {
                session.open(async move { Ok(vec![(tr!("pasted cells").into(), text.as_bytes().into())]) })
            }
            _ => session.open_files(files_in(data.files())),
        }
    });
    view! {
        <div class="drop-overlay" hidden=move || !hovering.get() on:dragleave=move |_| hovering.set(false)>
            {tr!("Drop a table or a network")}
        </div>
    }
}
