//! Small services of the browser: files in and out, and the address.

use crate::study::error::StudyError;
use crate::table::MAX_BYTES;
use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, set_timeout, window};
use std::time::Duration;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, Url};

/// Long enough for a download to have started.
const DOWNLOAD_LIFETIME: Duration = Duration::from_secs(60);

pub fn describe(error: &JsValue) -> String {
    error
        .dyn_ref::<js_sys::Error>()
        .map(|error| error.message().into())
        .or_else(|| error.as_string())
        .unwrap_or_default()
}

pub fn files_in(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect()
}

/// Each file's name and bytes.
pub async fn read(files: Vec<File>) -> Result<Vec<(String, Vec<u8>)>, StudyError> {
    let (mut contents, mut bytes) = (Vec::new(), 0.0);
    for file in files {
        bytes += file.size();
        if bytes > MAX_BYTES as f64 {
            return Err(StudyError::FileTooLarge { file: file.name() });
        }
        let buffer = JsFuture::from(file.array_buffer())
            .await
            .map_err(|_| StudyError::Unreadable { file: file.name() })?;
        contents.push((file.name(), Uint8Array::new(&buffer).to_vec()));
    }
    Ok(contents)
}

pub fn object_url(parts: &Array, media_type: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(parts, &options)?)
}

pub fn download_bytes(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let url = object_url(&Array::of1(&Uint8Array::from(bytes)), "application/octet-stream")?;
    download(name, &url)?;
    set_timeout(move || drop(Url::revoke_object_url(&url)), DOWNLOAD_LIFETIME);
    Ok(())
}

pub fn download(name: &str, url: &str) -> Result<(), JsValue> {
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(url);
    link.set_download(name);
    link.click();
    Ok(())
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Adds a step to the history, and fires no `hashchange`.
pub fn push_fragment(new: &str) {
    if new != fragment() {
        // Browsers refuse this only when it is called very often, and the study runs all the same.
        drop(
            window().history().and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(new))),
        );
    }
}

/// The same, in place of the current step.
pub fn replace_fragment(new: &str) {
    drop(
        window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(new))),
    );
}

/// What precedes the `#` in a link to this page. A path on disk is nobody else's business, and of no use to them.
pub fn hosted_at() -> Option<String> {
    let location = window().location();
    location.protocol().ok().filter(|protocol| protocol.starts_with("http"))?;
    Some(location.origin().ok()? + &location.pathname().ok()?)
}
