//! A study as a link or a saved file holds it. `docs/formats.md` gives both formats.

use super::address::Address;
use super::areas::result::AreaResult;
use super::envelope::{Envelope, Unopened};
use super::error::StudyError;
use super::input::StoredFile;
use super::job::{Job, StudyResult};
use crate::numeric::shared::Shared;
use crate::run::host::Handler;
use crate::run::wire::PIECE_BYTES;
use crate::run::{RunError, Task, decode, encode};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::inflate::TINFLStatus;
use serde::{Deserialize, Serialize};

pub const HANDLERS: &[Handler] = &[Handler::of::<MakeLink>(), Handler::of::<Unseal>()];

/// Any change to [`Record`] needs a new version of both, and a migration.
const LINK: Envelope = Envelope { signature: b"", version: 1 };
const SAVED: Envelope = Envelope { signature: b"LossLab study\0", version: 1 };
/// The most that each may unpack to, in bytes.
const LINK_BYTES: usize = 50_000_000;
const SAVED_BYTES: usize = 1_000_000_000;

pub const LINK_KEY: &str = "share";
/// In characters. Every mail and chat program keeps a link up to the first, and every current browser takes the second.
pub const SHORT_LINK: usize = 2_000;
pub const LONGEST_LINK: usize = 1_000_000;
/// Left for what precedes the `#`.
const HOST_ROOM: usize = 300;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub address: String,
    /// Empty for built-in data, and in a summary.
    pub files: Vec<StoredFile>,
    /// Of the user's files, whether they are here or not.
    pub fingerprint: Option<u32>,
    /// Of the result. `None` where the address leaves out edits that it depends on.
    pub digest: Option<u32>,
    pub summary: Summary,
    /// The results file. Only a saved study has it.
    pub results: Option<Shared<u8>>,
}

/// The answer, with nothing in it about a single area or bus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub headline: String,
    /// Each a value and its label.
    pub figures: Vec<(String, String)>,
}

impl Record {
    /// Without `with_data`, it holds no row, ID or edit of the user's.
    pub fn new(
        job: &Job,
        fingerprint: Option<u32>,
        result: &StudyResult,
        summary: Summary,
        with_data: bool,
    ) -> Result<Self, RunError> {
        let (files, whole) = (job.stored_files()?, job.address());
        let address = if with_data || files.is_empty() {
            whole.clone()
        } else {
            whole.clone().with("edits", "").unwrap_or_else(|_| whole.clone().without_changes())
        };
        Ok(Self {
            digest: (address == whole).then(|| digest(result)),
            address: address.to_string(),
            // Built-in data is quick to run again, and a short link makes a smaller QR code.
            summary: if files.is_empty() && !with_data { Summary::default() } else { summary },
            files: if with_data { files } else { Vec::new() },
            fingerprint,
            results: None,
        })
    }

    /// `None` for a summary.
    pub fn job(&self) -> Result<Option<Job>, StudyError> {
        Job::of_stored(&Address::parse(&self.address)?, self.files.clone())
    }

    fn seal(&self, envelope: Envelope, level: u8) -> Result<Vec<u8>, RunError> {
        Ok(envelope.seal(&miniz_oxide::deflate::compress_to_vec(&encode(self)?, level)))
    }

    fn open(envelope: Envelope, bytes: &[u8], limit: usize) -> Result<Self, Unopened> {
        let unpacked = miniz_oxide::inflate::decompress_to_vec_with_limit(envelope.open(bytes)?, limit);
        decode(&unpacked.map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { Unopened::TooLarge } else { Unopened::Damaged }
        })?)
        .map_err(|_| Unopened::Damaged)
    }

    /// Quick: the files of a large study would take many seconds at a higher level.
    pub fn to_file(&self) -> Result<Vec<u8>, RunError> {
        self.seal(SAVED, 1)
    }
}

/// The same for the same files in any order, under any names. `None` where there are none.
/// It awaits `pause` between pieces.
pub async fn fingerprint(files: &[StoredFile], pause: impl AsyncFn()) -> Option<u32> {
    let mut sum = 0u32;
    for bytes in files.iter().flat_map(|file| &file.bytes) {
        let mut hasher = crc32fast::Hasher::new();
        for piece in bytes.chunks(PIECE_BYTES) {
            hasher.update(piece);
            pause().await;
        }
        sum = sum.wrapping_add(hasher.finalize());
    }
    (!files.is_empty()).then_some(sum)
}

/// Of the numbers that a user would act on. They are rounded, so that a last digit is no difference.
pub fn digest(result: &StudyResult) -> u32 {
    match result {
        StudyResult::Areas(result) => result.digest,
        StudyResult::Grid(result) => checksum(result.samples().flat_map(|(_, sample, predicted)| {
            [
                sample.lambda,
                sample.totals.p_loss_mw,
                sample.totals.q_loss_mvar,
                predicted.p_loss_mw,
                predicted.q_loss_mvar,
            ]
        })),
    }
}

/// A worker computes it, since a large table's would hold the page up.
pub(super) fn digest_of_areas(result: &AreaResult) -> u32 {
    let rows = result.measured.iter().enumerate().flat_map(|(row, &measured)| {
        let (range, verdict) = (result.prediction(row), result.verdict(row));
        [
            measured,
            range.expected,
            range.low,
            range.high,
            verdict.map_or(-1.0, |verdict| f64::from(verdict as u8)),
        ]
    });
    checksum(
        rows.chain(
            result.assessment.iter().flat_map(|found| &found.lists.visit).map(|entry| entry.first as f64),
        ),
    )
}

fn checksum(numbers: impl Iterator<Item = f64>) -> u32 {
    // The hasher is quick only on many bytes at a time.
    const BATCH_BYTES: usize = 1 << 12;
    let (mut hasher, mut batch) = (crc32fast::Hasher::new(), Vec::new());
    numbers.for_each(|number| {
        batch.extend(((number * 1e4).round() as i64).to_le_bytes());
        if batch.len() == BATCH_BYTES {
            hasher.update(&batch);
            batch.clear();
        }
    });
    hasher.update(&batch);
    hasher.finalize()
}

pub fn is_saved_study(bytes: &[u8]) -> bool {
    bytes.starts_with(SAVED.signature)
}

/// A fragment's path, its token, and its other keys and values.
fn split(fragment: &str) -> (&str, Option<String>, Vec<(String, String)>) {
    let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
    let (mut tokens, others): (Vec<_>, Vec<_>) =
        form_urlencoded::parse(query.as_bytes()).into_owned().partition(|(key, _)| key == LINK_KEY);
    (path, tokens.pop().map(|pair| pair.1), others)
}

pub fn is_link(fragment: &str) -> bool {
    split(fragment).1.is_some()
}

/// Gives the part of a link from its `#` on, or `None` where that is too long for a browser.
#[derive(Serialize, Deserialize)]
pub struct MakeLink;

impl Task for MakeLink {
    const NAME: &'static str = "make link";
    type Input = Record;
    type Output = Result<Option<String>, RunError>;

    fn run(self, record: &Record) -> Self::Output {
        if record.files.iter().flat_map(|file| &file.bytes).map(|bytes| bytes.len()).sum::<usize>()
            > LINK_BYTES / 2
        {
            return Ok(None);
        }
        let (path, settings) = record.address.split_once('?').unwrap_or((&record.address, ""));
        let link = format!("{path}?{LINK_KEY}={}", BASE64_URL_SAFE_NO_PAD.encode(record.seal(LINK, 7)?));
        // The settings follow the token for people to read, so that a cut link never looks whole.
        let shows_settings = !settings.is_empty() && link.len() + settings.len() + HOST_ROOM < SHORT_LINK;
        Ok(Some(if shows_settings { format!("{link}&{settings}") } else { link })
            .filter(|link| link.len() + HOST_ROOM <= LONGEST_LINK))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Sealed {
    /// The part of a link from its `#` on.
    Link(String),
    File(Shared<u8>),
}

#[derive(Serialize, Deserialize)]
pub struct Unseal;

impl Task for Unseal {
    const NAME: &'static str = "unseal";
    type Input = Sealed;
    type Output = Result<Record, StudyError>;

    fn run(self, sealed: &Sealed) -> Self::Output {
        match sealed {
            Sealed::File(bytes) => Record::open(SAVED, bytes, SAVED_BYTES).map_err(StudyError::SavedStudy),
            Sealed::Link(fragment) => {
                let (path, token, shown) = split(fragment);
                let bytes = BASE64_URL_SAFE_NO_PAD
                    .decode(token.unwrap_or_default())
                    .map_err(|_| StudyError::Link(Unopened::Damaged))?;
                let record = Record::open(LINK, &bytes, LINK_BYTES).map_err(StudyError::Link)?;
                let (own_path, _, settings) = split(&record.address);
                if path == own_path && (shown.is_empty() || shown == settings) {
                    Ok(record)
                } else {
                    Err(StudyError::Link(Unopened::Damaged))
                }
            }
        }
    }
}
