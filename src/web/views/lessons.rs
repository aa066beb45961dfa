//! A lesson, above the study that it drives: predict, change, see.

use super::session;
use crate::report::lessons::{Exercise, Lesson, Revealed};
use crate::study::address::{Address, LESSON_KEY};
use crate::study::job::StudyResult;
use crate::web::session::Status;
use leptos::prelude::*;

fn link(lesson: Lesson, seed: u32) -> String {
    format!("{}&{LESSON_KEY}={}", lesson.exercise(seed).addresses[0], lesson.names().0)
}

#[component]
pub fn LessonsCard() -> impl IntoView {
    let seed = RwSignal::new("1".to_owned());
    let entry = move |lesson: Lesson| view! { <a class="button" href=move || link(lesson, seed.read().trim().parse().unwrap_or(1))>{lesson.names().1}</a> };
    view! {
        <section class="card offer">
            <h2>{tr!("Lessons")}</h2>
            <p>{tr!("Predict, change one thing, and see. Each student’s number gives other figures, and the same number always gives the same.")}</p>
            <div class="field student"><label><span>{tr!("Student number")}</span><input type="number" min="0" max=u32::MAX bind:value=seed /></label></div>
            <div class="actions">{Lesson::ALL.map(entry)}</div>
        </section>
    }
}

#[component]
pub fn OpenLesson() -> impl IntoView {
    let session = session();
    let open = Memo::new(move |_| Some((session.lesson.get()?, session.address.read().method_and_seed().1)));
    move || open.get().map(|(lesson, seed)| view! { <Steps lesson seed /> })
}

#[component]
fn Steps(lesson: Lesson, seed: u32) -> impl IntoView {
    let (session, Exercise { setting, question, options, change, addresses, moral }) =
        (session(), lesson.exercise(seed));
    let (addresses, guess) =
        (StoredValue::new(addresses.map(|text| Address::parse(&text).ok())), RwSignal::new(None::<usize>));
    let results = RwSignal::new([None::<StudyResult>, None]);
    Effect::new(move || {
        let outcome = session.outcome.get().filter(|_| *session.status.read() == Status::Done);
        let side = outcome.as_ref().and_then(|outcome| {
            addresses.read_value().iter().position(|address| *address == Some(outcome.job.address()))
        });
        side.into_iter().for_each(|side| {
            results.update(|results| results[side] = outcome.clone().map(|outcome| outcome.result))
        });
    });
    let run = move |side: usize| {
        addresses
            .try_get_value()
            .and_then(|mut both| both[side].take())
            .into_iter()
            .for_each(|address| session.navigate(address))
    };
    // A hand-typed lesson address, or a new seed, has not run the study that the lesson starts from.
    if addresses.read_value()[0] != Some(session.address.get_untracked()) {
        request_animation_frame(move || run(0));
    }
    let revealed = Memo::new(move |_| -> Option<Revealed> {
        let [before, after] = results.get();
        lesson.reveal(&before?, &after?).filter(|_| guess.read().is_some())
    });
    let option = move |index: usize| {
        view! {
            <button aria-pressed=move || (guess.get() == Some(index)).to_string() disabled=move || revealed.read().is_some() on:click=move |_| guess.set(Some(index))>{options[index]}</button>
        }
    };
    let next = Lesson::ALL.into_iter().skip_while(|&other| other != lesson).nth(1);
    let seen = move || {
        let (right, numbers) = revealed.get()?;
        let verdict =
            if guess.get() == Some(right) { tr!("As you predicted") } else { tr!("Not as you predicted") };
        Some(view! {
            <li>
                <p role="status"><strong>{trf!("{verdict}: {}. ", options[right].to_lowercase())}</strong>{numbers}" "{moral}</p>
                <div class="actions">
                    <button on:click=move |_| run(0)>{tr!("Show before")}</button>
                    <button on:click=move |_| run(1)>{tr!("Show after")}</button>
                    {next.map(|next| view! { <a class="button primary" href=link(next, seed)>{tr!("Next lesson")}</a> })}
                </div>
            </li>
        })
    };
    view! {
        <section class="card notice lesson" aria-label=tr!("Lesson")>
            <div class="card-head"><h2>{tr!("Lesson: ")}{lesson.names().1}</h2><button on:click=move |_| session.end_lesson()>{tr!("End the lesson")}</button></div>
            <p class="prose">{setting}</p>
            <ol>
                <li><strong>{tr!("Predict. ")}</strong>{question}<div class="actions">{[0, 1, 2].map(option)}</div></li>
                <li>
                    <strong>{tr!("Change. ")}</strong>
                    <button class="primary" disabled=move || guess.read().is_none() || results.read()[0].is_none() || revealed.read().is_some() on:click=move |_| run(1)>{change}</button>
                </li>
                {seen}
            </ol>
        </section>
    }
}
