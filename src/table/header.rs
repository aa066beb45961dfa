//! What a column's name says: its meaning and its unit.

use super::unit::Unit;
use super::vocabulary::{self, PHRASES};
use super::words::words;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Rate,
    /// A rate or an energy: its unit decides.
    Loss,
    Lost,
    Sold,
    Supplied,
    Generated,
    Unmetered,
    /// Something else that is worked out from the loss.
    Outcome,
    Finding,
    /// The last period that a crew's finding covers.
    Through,
    Period,
    Year,
    Serial,
    Unit,
    Name,
    Id,
    /// Names something, which may or may not be the area.
    Label,
    Asset(Quantity),
}

/// What a feature measures, where physics says how the loss depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quantity {
    Length,
    Radius,
    Section,
    Load,
    PowerFactor,
    Capacity,
    Meters,
    Supply,
}

const MEANINGS: [(&str, Meaning); 24] = [
    ("rate", Meaning::Rate),
    ("loss", Meaning::Loss),
    ("lost", Meaning::Lost),
    ("sold", Meaning::Sold),
    ("supplied", Meaning::Supplied),
    ("generated", Meaning::Generated),
    ("unmetered", Meaning::Unmetered),
    ("outcome", Meaning::Outcome),
    ("finding", Meaning::Finding),
    ("through", Meaning::Through),
    ("period", Meaning::Period),
    ("year", Meaning::Year),
    ("serial", Meaning::Serial),
    ("unit", Meaning::Unit),
    ("name", Meaning::Name),
    ("id", Meaning::Id),
    ("label", Meaning::Label),
    ("length", Meaning::Asset(Quantity::Length)),
    ("radius", Meaning::Asset(Quantity::Radius)),
    ("section", Meaning::Asset(Quantity::Section)),
    ("load", Meaning::Asset(Quantity::Load)),
    ("power factor", Meaning::Asset(Quantity::PowerFactor)),
    ("capacity", Meaning::Asset(Quantity::Capacity)),
    ("meters", Meaning::Asset(Quantity::Meters)),
];

#[derive(Clone, Debug)]
pub struct Header {
    pub meaning: Option<Meaning>,
    /// Whether the name is one of the meaning's phrases, and nothing more.
    pub exact: bool,
    /// Whether it says that this is a target, a theoretical value, last year's or the like.
    pub qualified: bool,
    pub unit: Option<Unit>,
    /// Equal for names that differ only in spelling or in their unit.
    pub key: String,
}

impl Header {
    pub fn of(name: &str) -> Self {
        let parts = name.split(['(', ')', '[', ']', '（', '）', '【', '】']);
        let outside = words(&parts.clone().step_by(2).collect::<Vec<_>>().join(" "));
        let (units, remarks): (Vec<_>, Vec<_>) =
            parts.skip(1).step_by(2).map(words).partition(|part| Unit::named(part).is_some());
        let beside = Unit::within(&outside);
        let in_remark = || {
            remarks
                .iter()
                .filter_map(|part| Some(Unit::within(part)?.0))
                .find(|unit| unit.is_energy() || *unit == Unit::PERCENT)
        };
        let unit = units
            .first()
            .and_then(|part| Unit::named(part))
            .or(beside.map(|found| found.0))
            .or_else(in_remark);
        let bare = beside.map_or_else(|| outside.clone(), |(_, spelling)| outside.replacen(spelling, " ", 1));
        // "Energy in" is a name as it stands, and "Loss in" is not.
        let shortened =
            ["in ", "em "].iter().find_map(|end| bare.strip_suffix(end).filter(|rest| rest.ends_with(' ')));
        let found = [Some(&bare[..]), shortened]
            .into_iter()
            .flatten()
            .filter_map(meaning_of)
            .min_by_key(|found| !found.1);
        Self {
            meaning: found.map(|found| found.0),
            exact: found.is_some_and(|found| found.1),
            qualified: found.is_none_or(|found| found.0 != Meaning::Through)
                && vocabulary::is("qualifier", &words(name)),
            unit,
            key: bare + &remarks.concat(),
        }
    }
}

fn meaning_of(words: &str) -> Option<(Meaning, bool)> {
    let matching = PHRASES.iter().filter(|phrase| phrase.matches(words));
    let meanings = matching.filter_map(|phrase| {
        Some((MEANINGS.iter().find(|entry| entry.0 == phrase.kind)?.1, phrase.is_exact()))
    });
    meanings.min_by_key(|found| !found.1)
}

#[cfg(test)]
mod tests {
    use super::Meaning::{Asset, Id, Loss, Lost, Outcome, Rate, Sold, Supplied};
    use super::*;

    #[test]
    fn knows_headers_in_their_usual_spellings() {
        let cases = [
            ("LINE_LOSS_RATE", Some(Rate), ""),
            ("LossRate", Some(Rate), ""),
            ("Loss in %", Some(Loss), "%"),
            ("T&D loss (%, 2025)", Some(Loss), "%"),
            ("台区线损率（％）", Some(Rate), "%"),
            ("损耗电量", Some(Lost), ""),
            ("energy_sold_kWh", Some(Sold), "kWh"),
            ("Energy in (MW·h)", Some(Supplied), "MWh"),
            ("Input Energy (in MU)", Some(Supplied), "GWh"),
            ("Units billed", Some(Sold), ""),
            ("台区供电量(万kWh)", Some(Supplied), "万kWh"),
            ("Billing efficiency %", Some(Outcome), "%"),
            ("DT Code", Some(Id), ""),
            ("kVA", Some(Asset(Quantity::Capacity)), ""),
            ("Supply radius km", Some(Asset(Quantity::Radius)), "km"),
            ("线路长度", Some(Asset(Quantity::Length)), ""),
            ("SECAO DO CONDUTOR (MM2)", Some(Asset(Quantity::Section)), "mm²"),
            ("Number of meters", Some(Asset(Quantity::Meters)), ""),
            ("Resale share (%)", None, "%"),
        ];
        for (name, meaning, unit) in cases {
            let header = Header::of(name);
            assert_eq!(
                (header.meaning, header.unit.map_or("", |unit| unit.symbol), header.qualified),
                (meaning, unit, false),
                "{name}"
            );
        }
    }

    #[test]
    fn a_qualifier_counts_in_brackets_too() {
        for name in ["Loss rate (target)", "线损率(理论)", "Last year's loss %", "Perdas técnicas (%)"]
        {
            assert!(Header::of(name).qualified, "{name}");
        }
    }
}
