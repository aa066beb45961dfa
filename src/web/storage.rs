//! Keeps the user's last files in the browser, so that a reload keeps the study. Its settings are
//! in the address. Where storage is full or forbidden nothing is kept, and nothing else changes.

use super::browser;
use crate::numeric::order::sorted_by;
use crate::study::address::Address;
use crate::study::input::StoredFile;
use idb::{Database, DatabaseEvent, Factory, ObjectStoreParams, TransactionMode};
use js_sys::Array;
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::Blob;

/// `docs/formats.md` gives the format. Any change to it needs a new version, and a migration.
const DATABASE: (&str, u32) = ("losslab", 1);
/// Both have the same keys. The first is quick to list.
const STORES: [&str; 2] = ["entries", "files"];
/// Each tab may have a study of its own.
const MOST_ENTRIES: usize = 5;
/// More would fill the disk, with five kept.
pub const MOST_BYTES: usize = 100_000_000;

/// Whatever the cause, the page does without.
struct Failure;

impl<Cause: std::fmt::Display> From<Cause> for Failure {
    fn from(_: Cause) -> Self {
        Self
    }
}

type Outcome<T> = Result<T, Failure>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    key: String,
    pub study: String,
    pub names: Vec<String>,
    pub bytes: usize,
    /// In milliseconds since 1970.
    kept_at: f64,
}

/// A [`StoredFile`] as the browser holds it. Its bytes are a blob or an array, or undefined.
#[derive(Serialize, Deserialize)]
struct KeptFile {
    name: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    bytes: JsValue,
}

/// Files that are ready to keep, and their size. Blobs are stored without a copy on the page's thread.
pub struct Prepared(Database, Vec<KeptFile>, usize);

/// `None` where there are none, or they are too large.
pub async fn prepare(files: &[StoredFile]) -> Option<Prepared> {
    let size = Some(files.iter().flat_map(|file| &file.bytes).map(|bytes| bytes.len()).sum())
        .filter(|&size| size <= MOST_BYTES && !files.is_empty())?;
    let mut kept = Vec::new();
    for StoredFile { name, bytes } in files {
        let bytes = match bytes {
            Some(bytes) => browser::blob_of(bytes).await.ok()?.into(),
            None => JsValue::UNDEFINED,
        };
        kept.push(KeptFile { name: name.clone(), bytes });
    }
    Some(Prepared(open().await.ok()?, kept, size))
}

fn study_of(address: &Address) -> &'static str {
    if matches!(address, Address::Grid { .. }) { "grid" } else { "areas" }
}

/// The name under which a tab notes which entry is its own.
fn tab_key(study: &str) -> String {
    format!("losslab {study}")
}

fn tab() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}

async fn open() -> Outcome<Database> {
    let mut request = Factory::new()?.open(DATABASE.0, Some(DATABASE.1))?;
    request.on_upgrade_needed(|event| {
        // A failure here shows when the store is used.
        event.database().into_iter().for_each(|database| {
            STORES
                .into_iter()
                .for_each(|name| drop(database.create_object_store(name, ObjectStoreParams::new())))
        });
    });
    Ok(request.await?)
}

async fn entries_of(database: &Database) -> Outcome<Vec<Entry>> {
    let values = database
        .transaction(&STORES, TransactionMode::ReadOnly)?
        .object_store(STORES[0])?
        .get_all(None, None)?
        .await?;
    let mut entries: Vec<Entry> =
        values.into_iter().map(serde_wasm_bindgen::from_value).collect::<Result<_, _>>()?;
    entries = sorted_by(entries, |a, b| b.kept_at.total_cmp(&a.kept_at));
    Ok(entries)
}

/// The latest first.
pub async fn entries() -> Vec<Entry> {
    async { entries_of(&open().await?).await }.await.unwrap_or_default()
}

/// This tab's own files for that study or, in a new tab, the latest.
pub async fn load(address: &Address) -> Vec<StoredFile> {
    let attempt = async || -> Outcome<Vec<StoredFile>> {
        let (database, study) = (open().await?, study_of(address));
        let latest = entries_of(&database)
            .await?
            .into_iter()
            .find(|entry| entry.study == study)
            .map(|entry| entry.key);
        let key = tab().and_then(|tab| tab.get_item(&tab_key(study)).ok()?).or(latest).ok_or("none")?;
        let files = database
            .transaction(&STORES, TransactionMode::ReadOnly)?
            .object_store(STORES[1])?
            .get(JsValue::from(key))?
            .await?;
        let mut loaded = Vec::new();
        for KeptFile { name, bytes } in serde_wasm_bindgen::from_value::<Vec<KeptFile>>(files.ok_or("none")?)?
        {
            let read = async || browser::bytes_of(&Blob::new_with_blob_sequence(&Array::of1(&bytes))?).await;
            let bytes = if bytes.is_truthy() { Some(read().await.map_err(|_| "unreadable")?) } else { None };
            loaded.push(StoredFile { name, bytes });
        }
        Ok(loaded)
    };
    attempt().await.unwrap_or_default()
}

pub async fn keep(address: &Address, files: Option<Prepared>, fingerprint: u32) {
    let study = study_of(address);
    // Until these are kept, a reload must not bring back older files.
    let note = |key: &str| tab().into_iter().for_each(|tab| drop(tab.set_item(&tab_key(study), key)));
    note("");
    let attempt = async || -> Outcome<()> {
        let (Prepared(database, files, bytes), key) =
            (files.ok_or("too large")?, format!("{study} {fingerprint:08x}"));
        let entry = Entry {
            key: key.clone(),
            study: study.into(),
            names: files.iter().map(|file| file.name.clone()).collect(),
            bytes,
            kept_at: js_sys::Date::now(),
        };
        let old: Vec<Entry> = entries_of(&database)
            .await?
            .into_iter()
            .filter(|other| other.key != key)
            .skip(MOST_ENTRIES - 1)
            .collect();
        let transaction = database.transaction(&STORES, TransactionMode::ReadWrite)?;
        for (name, value) in STORES
            .into_iter()
            .zip([serde_wasm_bindgen::to_value(&entry)?, serde_wasm_bindgen::to_value(&files)?])
        {
            let store = transaction.object_store(name)?;
            old.iter().try_for_each(|other| store.delete(JsValue::from(&other.key)).map(drop))?;
            store.put(&value, Some(&JsValue::from(&key)))?;
        }
        transaction.commit()?.await?;
        note(&key);
        Ok(())
    };
    drop(attempt().await);
}

pub async fn erase() {
    let attempt = async || -> Outcome<()> {
        let transaction = open().await?.transaction(&STORES, TransactionMode::ReadWrite)?;
        STORES.into_iter().try_for_each(|name| transaction.object_store(name)?.clear().map(drop))?;
        transaction.commit()?.await?;
        Ok(())
    };
    // The list is read again afterwards, so a failure shows there.
    drop(attempt().await);
}
