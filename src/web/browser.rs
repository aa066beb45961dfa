//! Small services of the browser: files in and out, and the address.

use crate::numeric::shared::{Filling, Shared};
use crate::run::wire::PIECE_BYTES;
use crate::study::error::StudyError;
use crate::study::input::NamedBytes;
use crate::table::MAX_BYTES;
use js_sys::{Array, Promise, Uint8Array};
use leptos::prelude::{document, set_timeout, window};
use std::time::Duration;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlAnchorElement, MessageChannel, Url};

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

/// Lets the page paint and take input. A timer would be slowed down in a tab that is out of sight.
pub async fn pause() {
    let Ok(channel) = MessageChannel::new() else { return };
    let arrival = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        drop(JsFuture::from(arrival).await);
    }
    channel.port1().close();
}

/// At once, where the browser can. Its collector would let pieces pile up.
fn free(array: &Uint8Array) {
    drop(array.buffer().transfer_with_length(0));
}

pub fn take_bytes(array: Uint8Array) -> Vec<u8> {
    let bytes = array.to_vec();
    free(&array);
    bytes
}

/// A piece at a time, as all large copies are made here, so that the page never freezes.
pub async fn bytes_of(blob: &Blob) -> Result<Shared<u8>, JsValue> {
    let mut bytes = Filling::with_capacity(blob.size() as usize);
    for start in (0..blob.size() as i32).step_by(PIECE_BYTES) {
        let piece = blob.slice_with_i32_and_i32(start, start + PIECE_BYTES as i32)?;
        bytes.add(&take_bytes(Uint8Array::new(&JsFuture::from(piece.array_buffer()).await?)));
    }
    Ok(bytes.finish())
}

pub async fn blob_of(bytes: &[u8]) -> Result<Blob, JsValue> {
    let parts = Array::new();
    for piece in bytes.chunks(PIECE_BYTES) {
        if parts.length() > 0 {
            pause().await;
        }
        let piece = Uint8Array::from(piece);
        parts.push(&Blob::new_with_u8_array_sequence(&Array::of1(&piece))?.into());
        free(&piece);
    }
    Blob::new_with_blob_sequence(&parts)
}

/// Each file's name and bytes.
pub async fn read(files: Vec<File>) -> Result<Vec<NamedBytes>, StudyError> {
    let (mut contents, mut total) = (Vec::new(), 0.0);
    for file in files {
        total += file.size();
        if total > MAX_BYTES as f64 {
            return Err(StudyError::FileTooLarge { file: file.name() });
        }
        let bytes = bytes_of(&file).await.map_err(|_| StudyError::Unreadable { file: file.name() })?;
        contents.push((file.name(), bytes));
    }
    Ok(contents)
}

pub fn object_url(parts: &Array, media_type: &str) -> Result<String, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence_and_options(parts, &options)?)
}

/// Of a small file.
pub fn download_bytes(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    download_content(name, &Uint8Array::from(bytes))
}

/// `content` is a blob or an array of bytes.
pub fn download_content(name: &str, content: &JsValue) -> Result<(), JsValue> {
    let url = object_url(&Array::of1(content), "application/octet-stream")?;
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
