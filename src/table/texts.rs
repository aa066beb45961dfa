//! A column of strings in one buffer, which is quick to fill and to send between workers.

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
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start as usize..self.ends[index] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.joined[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    pub fn any_has(&self, characters: [char; 2]) -> bool {
        characters.into_iter().any(|character| self.joined.contains(character))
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
