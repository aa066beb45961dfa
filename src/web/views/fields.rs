//! Every setting as a form field. A bad value is refused beside its field, and nothing runs.

use super::session;
use crate::report::controls;
use crate::study::error::StudyError;
use crate::study::fields::Allowed;
use leptos::ev;
use leptos::prelude::*;

#[component]
pub fn AllSettings() -> impl IntoView {
    let session = session();
    let keys: Vec<&str> = session.address.get_untracked().fields().iter().map(|field| field.key).collect();
    let groups = controls::groups().filter(|(_, fields)| keys.contains(&fields[0].0)).map(|(title, fields)| {
        view! { <fieldset><legend>{title}</legend>{fields.iter().map(|&(key, _)| view! { <SettingField key /> }).collect_view()}</fieldset> }
    });
    let reset = move |_| {
        let address = session.address.get_untracked();
        let method = address.method_and_seed().0;
        session.navigate(address.with_method(method));
    };
    view! {
        <section class="card" aria-label=tr!("All settings")>
            <div class="fieldsets">{groups.collect_view()}</div>
            <div class="actions"><button on:click=reset>{tr!("Reset to the method’s settings")}</button></div>
        </section>
    }
}

#[component]
pub fn SettingField(key: &'static str, #[prop(optional)] label: Option<&'static str>) -> impl IntoView {
    let session = session();
    let field = move || {
        session
            .address
            .get()
            .fields()
            .into_iter()
            .find(|field| field.key == key)
            .map(|field| (field.text, field.allowed))
    };
    let text = Memo::new(move |_| field().map(|field| field.0).unwrap_or_default());
    let refusal = RwSignal::new(None::<String>);
    Effect::watch(move || text.track(), move |(), _, _| refusal.set(None), false);
    let on_change = move |event: ev::Event| match session
        .address
        .get_untracked()
        .with(key, &event_target_value(&event))
    {
        Err(StudyError::BadSetting { allowed, .. }) => {
            refusal.set(Some(trf!("Use {}.", controls::allowed(&allowed))))
        }
        outcome => {
            refusal.set(None);
            outcome.into_iter().for_each(|address| session.navigate(address));
        }
    };
    let control = match untrack(field).map(|field| field.1) {
        Some(Allowed::Words(words)) => {
            let options = words
                .into_iter()
                .map(|word| view! { <option value=word.clone() selected=word == text.get_untracked()>{controls::word_name(&word).to_owned()}</option> });
            view! { <select name=key prop:value=text on:change=on_change>{options.collect_view()}</select> }
                .into_any()
        }
        _ => {
            let invalid = move || refusal.read().is_some().to_string();
            view! { <input name=key autocomplete="off" prop:value=text aria-invalid=invalid on:change=on_change /> }.into_any()
        }
    };
    let is_changed = move || session.address.read().changes().iter().any(|change| change.0 == key);
    view! {
        <div class="field" class:changed=is_changed>
            <label><span>{label.or(controls::label(key))}</span>{control}</label>
            {move || refusal.get().map(|refusal| view! { <p role="alert">{refusal}</p> })}
        </div>
    }
}
