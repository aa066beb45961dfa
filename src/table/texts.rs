//! A column of strings in one buffer, which is quick to fill and to send between workers.

use crate::numeric::shared::Shared;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    joined: String,
    ends: Vec<u32>,
}

impl Texts {
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.joined.push_str(text);
        self.ends.push(self.joined.len() as u32);
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.joined[span(&self.ends, index)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.joined[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// Makes room for `factor` times as much in all. Doubling again and again would leave as much memory unused.
    pub fn expect_times(&mut self, factor: f64) {
        let more = |length: usize| (length as f64 * (factor - 1.0)) as usize;
        self.joined.reserve_exact(more(self.joined.len()));
        self.ends.reserve_exact(more(self.ends.len()));
    }

    pub fn any_has(&self, characters: &[char]) -> bool {
        characters.iter().any(|&character| self.joined.contains(character))
    }

    /// The texts at `rows`. [`NONE`] gives an empty one.
    pub fn gather(&self, rows: &[u32]) -> Self {
        rows.iter().map(|&row| if row == NONE { "" } else { self.get(row as usize) }).collect()
    }

    pub fn levels(&self) -> Levels {
        // Most exports are sorted by their IDs, and then a text is new if it differs from the last.
        let is_sorted = self.iter().filter(|text| !is_missing(text)).map(key).is_sorted();
        let (mut numbers, mut last) =
            (HashMap::<Cow<str>, u32, foldhash::fast::RandomState>::default(), None);
        let mut first_rows = Vec::new();
        let level = |(text, row): (_, u32)| {
            if is_missing(text) {
                return NONE;
            }
            let (key, next) = (key(text), first_rows.len() as u32);
            let level = match is_sorted {
                true => next - u32::from(last.replace(key.clone()) == Some(key)),
                false => *numbers.entry(key).or_insert(next),
            };
            first_rows.extend((level == next).then_some(row));
            level
        };
        Levels { of_row: self.iter().zip(0..).map(level).collect(), first_rows }
    }
}

/// [`Texts`] that are complete, and cross between the page and its workers as they are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SharedTexts {
    joined: Shared<u8>,
    ends: Shared<u32>,
}

impl SharedTexts {
    #[inline]
    pub fn get(&self, index: usize) -> &str {
        str::from_utf8(&self.joined[span(&self.ends, index)]).unwrap_or_default()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|index| self.get(index))
    }
}

impl From<&Texts> for SharedTexts {
    fn from(texts: &Texts) -> Self {
        Self { joined: texts.joined.as_bytes().into(), ends: texts.ends[..].into() }
    }
}

#[inline]
fn span(ends: &[u32], index: usize) -> std::ops::Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before]) as usize..ends[index] as usize
}

/// Stands for no row and no level.
pub const NONE: u32 = u32::MAX;

/// The different texts of a column, numbered from 0 as they first appear.
#[derive(Clone)]
pub struct Levels {
    pub of_row: Vec<u32>,
    pub first_rows: Vec<u32>,
}

impl Levels {
    pub fn count(&self) -> usize {
        self.first_rows.len()
    }
}

/// Equal for texts that differ only in letter case, width, how accents are stored or a final full stop.
#[inline(never)]
pub fn key(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase()) {
        return text.trim_end_matches('.').into();
    }
    let composed = if text.is_ascii() { text.into() } else { Cow::from(text.nfkc().collect::<String>()) };
    composed.trim_end_matches(['.', '。']).to_uppercase().into()
}

/// The same, without the leading zeros that a spreadsheet drops from a number.
pub fn loose_key(id: &str) -> Cow<'_, str> {
    if id.bytes().all(|byte| byte.is_ascii_digit()) { id.trim_start_matches('0').into() } else { key(id) }
}

/// "NA" and "None" may be the names of a region or a kind, so only marks count here.
fn is_missing(text: &str) -> bool {
    if text.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let is_name = text.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !text.eq_ignore_ascii_case("null");
    text.is_empty() || (!is_name && super::number::is_missing(text))
}

impl<T: AsRef<str>> FromIterator<T> for Texts {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut texts = Self::default();
        items.into_iter().for_each(|item| texts.push(item.as_ref()));
        texts
    }
}
