//! What a header means, and its unit. The words are in `assets/vocabulary.txt`.

use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Rate,
    /// A rate with a qualifier, such as last year's or a theoretical one.
    OtherRate,
    /// A rate or an energy: its unit decides.
    Loss,
    OtherLoss,
    Sold,
    OtherSold,
    Supplied,
    Generated,
    Period,
    Serial,
    Id,
    Total,
}

const MEANINGS: [(&str, Meaning); 12] = [
    ("rate", Meaning::Rate),
    ("other rate", Meaning::OtherRate),
    ("loss", Meaning::Loss),
    ("other loss", Meaning::OtherLoss),
    ("sold", Meaning::Sold),
    ("other sold", Meaning::OtherSold),
    ("supplied", Meaning::Supplied),
    ("generated", Meaning::Generated),
    ("period", Meaning::Period),
    ("serial", Meaning::Serial),
    ("id", Meaning::Id),
    ("total", Meaning::Total),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Percent,
    /// In kWh.
    Energy(f64),
}

/// As [`words`] spells them. A longer one comes before any that it contains.
const UNITS: [(&str, Unit); 12] = [
    (" % ", Unit::Percent),
    (" pct ", Unit::Percent),
    (" percent ", Unit::Percent),
    (" 万 kwh ", Unit::Energy(1e4)),
    (" 万 千 瓦 时 ", Unit::Energy(1e4)),
    (" 千 瓦 时 ", Unit::Energy(1.0)),
    (" kwh ", Unit::Energy(1.0)),
    (" kw h ", Unit::Energy(1.0)),
    (" mwh ", Unit::Energy(1e3)),
    (" mw h ", Unit::Energy(1e3)),
    (" gwh ", Unit::Energy(1e6)),
    (" mu ", Unit::Energy(1e6)),
];

struct Phrase {
    meaning: Meaning,
    words: String,
    open_start: bool,
    open_end: bool,
}

static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/vocabulary.txt").lines().filter_map(|line| {
        let (name, phrases) = line.split_once(':')?;
        Some((MEANINGS.iter().find(|entry| entry.0 == name)?.1, phrases))
    });
    let phrase = |meaning, text: &str| Phrase {
        meaning,
        words: words(text),
        open_start: text.starts_with('*'),
        open_end: text.ends_with('*'),
    };
    lines
        .flat_map(|(meaning, phrases)| phrases.split('|').map(move |text| phrase(meaning, text.trim())))
        .collect()
});

impl Phrase {
    fn matches(&self, name: &str) -> bool {
        match (self.open_start, self.open_end) {
            (false, false) => name == self.words,
            (false, true) => name.starts_with(&self.words),
            (true, false) => name.ends_with(&self.words),
            (true, true) => name.contains(&self.words),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Header {
    pub meaning: Option<Meaning>,
    pub unit: Option<Unit>,
}

impl Header {
    pub fn of(text: &str) -> Self {
        let all = words(text);
        let unit = UNITS.iter().find(|(spelling, _)| all.contains(spelling));
        let name = before_brackets(text);
        let name = unit.map_or_else(|| name.clone(), |(spelling, _)| name.replacen(spelling, " ", 1));
        let name =
            name.strip_suffix("in ").filter(|rest| rest.ends_with(' ') && !is_known(&name)).unwrap_or(&name);
        let meaning = PHRASES.iter().find(|phrase| phrase.matches(name)).map(|phrase| phrase.meaning);
        Self { meaning, unit: unit.map(|entry| entry.1) }
    }
}

/// Whether a header is a phrase as it stands, as "Energy in" is and "Loss in" is not.
fn is_known(name: &str) -> bool {
    PHRASES.iter().any(|phrase| phrase.words == name)
}

/// Whether a row's label marks it as a total.
pub fn is_total(label: &str) -> bool {
    static TOTALS: LazyLock<Vec<&Phrase>> =
        LazyLock::new(|| PHRASES.iter().filter(|phrase| phrase.meaning == Meaning::Total).collect());
    // Most labels are IDs that end in a digit, and this is asked of every row.
    if label.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let name = before_brackets(label);
    TOTALS.iter().any(|phrase| phrase.matches(&name))
}

fn before_brackets(text: &str) -> String {
    words(text.split(['(', '[', '（']).find(|part| !part.trim().is_empty()).unwrap_or_default())
}

/// Lower-case words, each between two spaces. A percent sign or a Chinese character is a word.
fn words(text: &str) -> String {
    let (mut words, mut previous) = (String::from(" "), ' ');
    let stands_alone = |c: char| c == '%' || ('\u{4e00}'..='\u{9fff}').contains(&c);
    for character in text.chars().map(|c| if c == '％' { '%' } else { c }).chain([' ']) {
        let kept = character.is_alphanumeric() || character == '%';
        // The k of kWh is not a word.
        let camel_case = previous.is_lowercase() && character.is_uppercase() && !words.ends_with(" k");
        if (!kept || camel_case || stands_alone(character) || stands_alone(previous)) && !words.ends_with(' ')
        {
            words.push(' ');
        }
        if kept {
            words.extend(character.to_lowercase());
        }
        previous = character;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::Meaning::*;
    use super::*;

    #[test]
    fn knows_headers_in_their_usual_spellings() {
        let cases = [
            ("LINE_LOSS_RATE", Some(Rate), None),
            ("LossRate", Some(Rate), None),
            ("Loss in %", Some(Loss), Some(Unit::Percent)),
            ("台区线损率（％）", Some(Rate), Some(Unit::Percent)),
            ("理论线损率", Some(OtherRate), None),
            ("energy_sold_kWh", Some(Sold), Some(Unit::Energy(1.0))),
            ("Energy in (MW·h)", Some(Supplied), Some(Unit::Energy(1e3))),
            ("台区供电量(万kWh)", Some(Supplied), Some(Unit::Energy(1e4))),
            ("DT Code", Some(Id), None),
            ("Transformer capacity (kVA)", None, None),
            ("Nº de medidores", None, None),
            ("Resale share (%)", None, Some(Unit::Percent)),
            ("Total line length (m)", None, None),
        ];
        for (text, meaning, unit) in cases {
            let header = Header::of(text);
            assert_eq!((header.meaning, header.unit), (meaning, unit), "{text}");
        }
    }

    #[test]
    fn every_line_of_the_vocabulary_has_a_meaning() {
        let lines = include_str!("../../assets/vocabulary.txt").lines();
        let phrases =
            lines.filter(|line| !line.is_empty() && !line.starts_with('#')).flat_map(|line| line.split('|'));
        assert_eq!(PHRASES.len(), phrases.count());
    }
}
