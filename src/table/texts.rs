//! A column of strings in one buffer, which is quick to fill and to send between workers.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::HashMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    joined: String,
    ends: Vec<u32>,
}

impl Texts {
    pub fn push(&mut self, text: &str) {
        self.joined.push_str(text);
        self.ends.push(self.joined.len() as u32);
    }

    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start as usize..self.ends[index] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.ends.len()).map(|index| self.get(index))
    }

    /// Numbers the different texts from 0 as they first appear, ignoring letter case, and counts them.
    /// An empty text has no number.
    pub fn numbered(&self) -> (Vec<Option<u32>>, usize) {
        let mut numbers: HashMap<Cow<str>, u32> = HashMap::new();
        let numbered = self.iter().map(|text| {
            let key =
                if text.chars().any(char::is_lowercase) { text.to_uppercase().into() } else { text.into() };
            let next = numbers.len() as u32;
            (!text.is_empty()).then(|| *numbers.entry(key).or_insert(next))
        });
        (numbered.collect(), numbers.len())
    }
}

impl<T: AsRef<str>> FromIterator<T> for Texts {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut texts = Self::default();
        items.into_iter().for_each(|item| texts.push(item.as_ref()));
        texts
    }
}
