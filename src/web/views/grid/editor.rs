//! Edits to the network. The new curve is traced and drawn first, and the rest of the study follows.

use super::viewpoint::Viewpoint;
use crate::grid::case::Case;
use crate::grid::edits::Edits;
use crate::report::grid::edit_form::{Form, Kind};
use crate::report::grid::files::WriteCase;
use crate::report::grid::names::system_name;
use crate::report::grid::words::{edit_name, effect_of_edits};
use crate::report::problems::explain;
use crate::run::Packed;
use crate::study::address::Address;
use crate::study::grid::result::GridResult;
use crate::study::grid::trace::{Part, System, TracePart};
use crate::study::input::Source;
use crate::study::job::Job;
use crate::web::browser;
use crate::web::session::{Session, Status};
use crate::web::views::focus::focus;
use crate::web::views::session;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

/// A larger network takes long enough to need the study's progress bar and its Cancel.
const MOST_PREVIEWED_BUSES: usize = 1_500;

thread_local! {
    /// Whether the report is being drawn anew for an edit, which takes the keyboard's place away.
    static WAS_EDITING: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy)]
pub struct Editor {
    session: Session,
    result: StoredValue<Arc<GridResult>>,
    /// The first system with edits that `result` does not have yet.
    preview: RwSignal<Option<System>>,
    refusal: RwSignal<Option<String>>,
}

impl Editor {
    pub fn new(result: Arc<GridResult>) -> Self {
        let (session, preview) = (session(), RwSignal::new(None::<System>));
        // Such as after a Cancel and a return to the last result.
        Effect::new(move || {
            let asked = if let Address::Grid { settings, .. } = &*session.address.read() {
                Some(settings.edits.clone())
            } else {
                None
            };
            preview.maybe_update(|preview| {
                preview.take_if(|system| Some(&system.edits) != asked.as_ref()).is_some()
            });
        });
        Self { session, result: StoredValue::new(result), preview, refusal: RwSignal::new(None) }
    }

    pub fn result(self) -> Arc<GridResult> {
        self.result.get_value()
    }

    pub fn systems(self) -> Vec<System> {
        let result = self.result();
        let first = self.preview.get().unwrap_or_else(|| result.systems[0].solved.clone());
        [first].into_iter().chain(result.systems[1..].iter().map(|system| system.solved.clone())).collect()
    }

    pub fn has_preview(self) -> bool {
        self.preview.read().is_some()
    }

    /// Whether the curve on screen is already that of a study that has yet to end.
    pub fn is_ahead(self) -> bool {
        self.has_preview() && matches!(*self.session.status.read(), Status::Working | Status::Done)
    }

    /// Edits that fail are refused beside the form, and the last result stays.
    fn change(self, change: impl FnOnce(&mut Edits)) {
        let before = Arc::new(self.session.address.get_untracked());
        let Address::Grid { cases, mut settings } = Address::clone(&before) else { return };
        let is_current =
            move || !self.preview.is_disposed() && *self.session.address.read_untracked() == *before;
        let is_still_current = is_current.clone();
        change(&mut settings.edits);
        let (system, edits) = (self.result().systems[0].solved.clone(), settings.edits.clone());
        let task = TracePart::Curve { index: 0, settings: settings.clone() };
        let go = move || {
            if is_current() {
                WAS_EDITING.set(true);
                self.session.navigate(Address::Grid { cases, settings });
            }
        };
        let sources = match untrack(|| self.session.job()) {
            _ if system.buses() > MOST_PREVIEWED_BUSES => None,
            Some(Job::Networks(networks, _)) => Some(networks.content.clone()),
            _ => Packed::new(&system.builtin.into_iter().map(Source::Builtin).collect()).ok(),
        };
        let Some(sources) = sources else { return go() };
        spawn_local(async move {
            let traced = self.session.aside(&sources, task).await;
            if !is_still_current() {
                return;
            }
            match traced {
                Some(Ok(Part::Curve(traced))) => {
                    // After the next frame, whose drawing would otherwise share the cores with the study.
                    request_animation_frame(move || set_timeout(go, Duration::ZERO));
                    self.refusal.set(None);
                    self.preview.set(Some(system.with_edits(edits, *traced)));
                }
                Some(Err(error)) => {
                    let problem = explain(&error);
                    self.refusal.set(Some(format!("{} {}", problem.cause, problem.next_step)));
                }
                _ => {}
            }
        });
    }

    fn export(self, system: System) {
        spawn_local(async move {
            let (task, Ok(case)) = (WriteCase::of(&system), Packed::<Case>::new(&system.case)) else {
                return;
            };
            let name = format!("{}.m", task.function);
            if let Some(text) = self.session.aside(&case, task).await {
                _ = browser::download_bytes(&name, text.as_bytes());
            }
        });
    }
}

#[component]
pub fn EditCard(editor: Editor, viewpoint: Viewpoint) -> impl IntoView {
    let body = move || match viewpoint.index.get() {
        0 => view! { <EditForm editor viewpoint /><EditList editor /> }.into_any(),
        _ => {
            let first = editor.result().systems[0].solved.name.clone();
            let text = trf!(
                "Of pooled systems, only the first, {}, can be edited. Study this one alone to edit it.",
                system_name(&first)
            );
            view! { <p class="prose">{text}</p> }.into_any()
        }
    };
    let has_edits = move || viewpoint.index.get() == 0 && !viewpoint.system().edits.0.is_empty();
    view! {
        <section class="card editor">
            <h2>{tr!("What if?")}</h2>
            {body}
            <div class="actions">
                <button disabled=move || !has_edits() on:click=move |_| editor.change(|edits| drop(edits.0.pop()))>{tr!("Undo")}</button>
                <button disabled=move || !has_edits() on:click=move |_| editor.change(|edits| edits.0.clear())>{tr!("Undo all")}</button>
                <button data-action="download-case" on:click=move |_| editor.export(viewpoint.system())>{tr!("Download the case (MATPOWER)")}</button>
            </div>
        </section>
    }
}

#[component]
fn EditForm(editor: Editor, viewpoint: Viewpoint) -> impl IntoView {
    let sight = viewpoint.sight;
    let kind = Memo::new(move |_| sight.read().form.kind);
    let choose = move |event: ev::Event| {
        let (name, case) = (event_target_value(&event), viewpoint.system().case);
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name).unwrap_or(Kind::Capacitor);
        editor.refusal.set(None);
        sight.update(|sight| sight.form = Form::at_bus(kind, &case, sight.centre));
    };
    let field = move |(index, &label): (usize, &&'static str)| {
        let store = move |event| sight.update(|sight| sight.form.texts[index] = event_target_value(&event));
        view! { <label><span>{label}</span><input autocomplete="off" prop:value=move || sight.read().form.texts[index].clone() on:input=store /></label> }
    };
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        match sight.with_untracked(|sight| sight.form.edit()) {
            Some(edit) => editor.change(|edits| edits.0.push(edit)),
            None => editor.refusal.set(Some(
                tr!("Give buses by their numbers, and powers as plain numbers such as 1250.5.").into(),
            )),
        }
    };
    let apply = NodeRef::<html::Button>::new();
    if WAS_EDITING.take() {
        request_animation_frame(move || {
            apply.try_get_untracked().flatten().iter().for_each(|button| focus(button))
        });
    }
    view! {
        <form class="edit" on:submit=submit>
            <label class="kind">
                <span>{tr!("Edit")}</span>
                <select name="edit" prop:value=move || kind.get().name() on:change=choose>
                    {Kind::ALL.map(|option| view! { <option selected=option == kind.get_untracked()>{option.name()}</option> })}
                </select>
            </label>
            {move || kind.get().labels().iter().enumerate().map(field).collect_view()}
            <button class="primary" node_ref=apply>{tr!("Apply")}</button>
        </form>
        {move || editor.refusal.get().map(|refusal| view! { <p class="note warning" role="alert">{refusal}</p> })}
    }
}

#[component]
fn EditList(editor: Editor) -> impl IntoView {
    move || {
        let system = editor.systems().swap_remove(0);
        let entry = |(index, edit)| {
            let (name, remove) = (edit_name(edit), move |_| {
                editor.change(|edits| drop(edits.0.drain(index..edits.0.len().min(index + 1))))
            });
            view! { <li><span>{name.clone()}</span><button class="quiet" aria-label=trf!("Remove: {name}") on:click=remove>{tr!("Remove")}</button></li> }
        };
        let hint = tr!(
            "Click a bus or a branch, in the diagram or in a table, to fill the form in. Edits go into the address, and the old curve stays in grey."
        );
        view! {
            <ol class="edits">{system.edits.0.iter().enumerate().map(entry).collect_view()}</ol>
            <p class="prose" role="status">{effect_of_edits(&system).unwrap_or(hint.into())}</p>
        }
    }
}
