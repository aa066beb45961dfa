//! The choice between English and Chinese.

use crate::report::language::{is_chinese, set_chinese};
use leptos::prelude::*;

const STORED_AS: &str = "losslab-language";
const CHINESE_TAG: &str = "zh-Hans";

/// Notifies the views that must be built again, since their words are not reactive.
#[derive(Clone, Copy)]
pub struct Language(pub Trigger);

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn speak(chinese: bool) -> &'static str {
    set_chinese(chinese);
    let tag = if chinese { CHINESE_TAG } else { "en" };
    document().document_element().iter().for_each(|root| drop(root.set_attribute("lang", tag)));
    tag
}

impl Language {
    /// The user's last choice, or else the browser's language.
    pub fn start() -> Self {
        let chosen = storage().and_then(|storage| storage.get_item(STORED_AS).ok()?);
        speak(chosen.or_else(|| window().navigator().language()).is_some_and(|tag| tag.starts_with("zh")));
        Self(Trigger::new())
    }
}

#[component]
pub fn LanguageSwitch() -> impl IntoView {
    let Language(changed) = expect_context();
    let switch = move |_| {
        let tag = speak(!is_chinese());
        storage().iter().for_each(|storage| drop(storage.set_item(STORED_AS, tag)));
        changed.notify();
    };
    let (tag, label) = if is_chinese() { ("en", "English") } else { (CHINESE_TAG, "中文") };
    let note = is_chinese().then(|| view! { <p>"中文由模型翻译，未经人工校对。导出的数据文件为英文。"</p> });
    view! { <button data-action="language" lang=tag on:click=switch>{label}</button>{note} }
}
