//! Tells a network's file from any other, and reads it in its format.

use super::error::GridError;
use super::import::Imported;
use super::{cdf, matpower, raw};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Networks in binary or other forms, whose owners are better told so than that they are no table.
const OTHER_ENDINGS: [&str; 5] = ["mat", "sav", "rawx", "pwb", "epc"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Matpower,
    Cdf,
    Raw { revision: u32 },
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

type Reader = fn(&str) -> Result<Imported, GridError>;

/// The content decides, and the name only where the content is too damaged to.
fn reader(name: &str, text: &str) -> Option<Reader> {
    match ending(name).as_str() {
        _ if matpower::is_case(text) => Some(matpower::read),
        _ if cdf::is_case(text) => Some(cdf::read),
        _ if raw::is_case(text) => Some(raw::read),
        "m" => Some(matpower::read),
        "cdf" => Some(cdf::read),
        "raw" => Some(raw::read),
        _ => None,
    }
}

fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// `head` is the ASCII text that the file starts with.
pub fn is_network(name: &str, head: &str) -> bool {
    reader(name, &with_plain_line_ends(head)).is_some() || OTHER_ENDINGS.contains(&ending(name).as_str())
}

pub fn read(name: &str, text: &str) -> Result<Imported, GridError> {
    let text = with_plain_line_ends(text);
    let read = reader(name, &text).filter(|_| !text.trim().is_empty());
    read.ok_or(GridError::UnknownFormat)?(&text)
}
