//! Units of measure, in a header or beside a number.

use super::vocabulary::{PHRASES, Phrase};
use std::sync::LazyLock;

const KINDS: [&str; 8] = ["percent", "energy", "distance", "surface", "rating", "power", "voltage", "count"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    kind: &'static str,
    /// In the first unit of its kind, such as kWh.
    pub size: f64,
    pub symbol: &'static str,
}

/// Every spelling, the longest first.
static SPELLINGS: LazyLock<Vec<&Phrase>> = LazyLock::new(|| {
    let mut spellings: Vec<_> = PHRASES.iter().filter(|phrase| KINDS.contains(&phrase.kind)).collect();
    spellings.sort_by_key(|phrase| std::cmp::Reverse(phrase.words.len()));
    spellings
});

impl Unit {
    pub const PERCENT: Self = Self { kind: "percent", size: 1.0, symbol: "%" };

    fn of(phrase: &Phrase) -> Self {
        Self { kind: phrase.kind, size: phrase.number, symbol: phrase.shown }
    }

    /// Where `words` are a unit and nothing else.
    pub fn named(words: &str) -> Option<Self> {
        let words = [" in", " em"]
            .iter()
            .find_map(|start| words.strip_prefix(start).filter(|rest| rest.starts_with(' ')))
            .unwrap_or(words);
        SPELLINGS.iter().find(|phrase| phrase.words == words).map(|phrase| Self::of(phrase))
    }

    /// A unit among other words, with its spelling. Those that are also ordinary words do not count.
    pub fn within(words: &str) -> Option<(Self, &'static str)> {
        let found = SPELLINGS.iter().find(|phrase| {
            let is_symbol =
                phrase.words.contains(['w', '%', '瓦']) || phrase.words == super::words::words(phrase.shown);
            let unit = Self::of(phrase);
            let anywhere = unit.is_energy() || unit.factor_to(Self::PERCENT).is_some();
            (is_symbol || unit == Self::PERCENT)
                && if anywhere {
                    words.contains(&phrase.words)
                } else {
                    words.ends_with(&phrase.words) && words != phrase.words
                }
        });
        found.map(|phrase| (Self::of(phrase), phrase.words.as_str()))
    }

    pub fn is_energy(self) -> bool {
        self.kind == "energy"
    }

    /// Of apparent energy, which is more than the real energy by an unknown factor.
    pub fn is_apparent(self) -> bool {
        self.symbol.ends_with("VAh")
    }

    /// What to multiply by to get `other`, if both measure the same.
    pub fn factor_to(self, other: Self) -> Option<f64> {
        (self.kind == other.kind).then(|| self.size / other.size)
    }
}
