//! The words of `assets/vocabulary.txt`, ready to match. Text is given as [`words`] spells it.

use super::words::words;
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub struct Phrase {
    pub kind: &'static str,
    /// The number after the kind: a month's, or a unit's size.
    pub number: f64,
    /// The first phrase of its line, as it is written.
    pub shown: &'static str,
    pub words: String,
    open_start: bool,
    open_end: bool,
}

impl Phrase {
    pub fn is_exact(&self) -> bool {
        !self.open_start && !self.open_end
    }

    pub fn matches(&self, words: &str) -> bool {
        match (self.open_start, self.open_end) {
            (false, false) => words == self.words,
            (false, true) => words.starts_with(&self.words),
            (true, false) => words.ends_with(&self.words),
            (true, true) => words.contains(&self.words),
        }
    }
}

pub static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/vocabulary.txt").lines().filter(|line| !line.starts_with('#'));
    let of_line = |(label, phrases): (&'static str, &'static str)| {
        let numbered = label.rsplit_once(' ').and_then(|(kind, number)| Some((kind, number.parse().ok()?)));
        let ((kind, number), phrases) = (numbered.unwrap_or((label, 0.0)), phrases.split('|').map(str::trim));
        let shown = phrases.clone().next().unwrap_or_default();
        phrases.map(move |text| Phrase {
            kind,
            number,
            shown,
            words: words(text),
            open_start: text.starts_with('*'),
            open_end: text.ends_with('*'),
        })
    };
    lines.filter_map(|line| line.split_once(':')).flat_map(of_line).collect()
});

/// The first phrase of that kind that matches.
pub fn find(kind: &str, words: &str) -> Option<&'static Phrase> {
    static BY_KIND: LazyLock<BTreeMap<&str, Vec<&Phrase>>> = LazyLock::new(|| {
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        PHRASES.iter().for_each(|phrase| by_kind.entry(phrase.kind).or_default().push(phrase));
        by_kind
    });
    BY_KIND[kind].iter().copied().find(|phrase| phrase.matches(words))
}

pub fn is(kind: &str, words: &str) -> bool {
    find(kind, words).is_some()
}
