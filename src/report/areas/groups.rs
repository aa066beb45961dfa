//! The trend over the periods, and the league table of units.

use super::lists::Value;
use super::words::energy_unit;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Datum, Figure, Key, Series, Style};
use crate::report::format::counted;
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;
use crate::study::areas::groups::{Groups, Total, UnitTotal};
use crate::study::areas::result::AreaResult;

/// The workbook has them all.
const SHOWN_UNITS: usize = 25;
fn weighting_note() -> &'static str {
    tr!(
        "A rate is all the lost energy over all the supplied energy, without rows whose rate is beyond ±100\u{a0}%."
    )
}

pub fn cards(result: &AreaResult) -> Vec<Card> {
    let Some(groups) = result.assessment.as_ref().map(|assessment| &assessment.groups) else {
        return Vec::new();
    };
    let mut cards = Vec::new();
    if groups.by_period.len() > 1 && result.supplied.is_some() {
        cards.push(Card::figure(Stage::Judge, trend(result, groups)).note(weighting_note()).wide());
    }
    if !groups.units.is_empty() {
        let (header, rows) = league(result, groups);
        let rows = rows.iter().take(SHOWN_UNITS).map(|row| row.iter().map(Value::display).collect());
        let mut note = match result.supplied {
            Some(_) => trf!("The unit that loses most beyond the expected comes first. {}", weighting_note()),
            None => tr!("By the share of areas flagged. A unit’s rate needs the energy supplied, which this table lacks.").into(),
        };
        if groups.units.len() > SHOWN_UNITS {
            note += &trf!(" The workbook has all {}.", counted(groups.units.len(), tr!("unit")));
        }
        cards.push(
            Card::table(Stage::Judge, TextTable::new(tr!("League table of units"), header, rows))
                .note(note)
                .wide(),
        );
    }
    cards
}

/// Its header and its rows.
pub fn league(result: &AreaResult, groups: &Groups) -> (Vec<String>, Vec<Vec<Value>>) {
    let (unit, width) = (energy_unit(result), if result.supplied.is_some() { 8 } else { 3 });
    let header = [tr!("Unit"), tr!("Areas"), tr!("Flagged"), tr!("Loss rate (%)"), tr!("Expected (%)")]
        .map(String::from)
        .into_iter()
        .chain([tr!("Supplied"), tr!("Lost"), tr!("Flagged excess")].map(|name| format!("{name} ({unit})")));
    let row = |UnitTotal { name, areas, flagged, excess_energy, total, .. }: &UnitTotal| {
        let numbers = [
            (*areas as f64, 0),
            (*flagged as f64, 0),
            (total.rate(), 2),
            (total.expected_rate(), 2),
            (total.supplied, 0),
            (total.lost, 0),
            (*excess_energy, 0),
        ];
        [Value::Text(name.clone())]
            .into_iter()
            .chain(numbers.map(|(number, decimals)| Value::Number(number, decimals)))
            .take(width)
            .collect()
    };
    (header.take(width).collect(), groups.units.iter().map(row).collect())
}

pub fn period_axis(result: &AreaResult) -> Axis {
    let labels = result.rows.periods.iter().flat_map(|periods| periods.labels.iter());
    Axis::named(tr!("Period"), labels.map(Into::into).collect())
}

fn trend(result: &AreaResult, groups: &Groups) -> Figure {
    let line = |label: &str, tone, style, totals: &[Total], rate: fn(Total) -> f64| {
        let labels = result.rows.periods.iter().flat_map(|periods| periods.labels.iter());
        let points = totals.iter().zip(labels).zip(1..).map(|((&total, label), number)| Datum {
            name: Some(label.into()),
            ..Datum::at(f64::from(number), rate(total))
        });
        Series { key: Key::new(label, tone, style), points: points.collect() }
    };
    let named = groups.units.iter().filter(|unit| !unit.name.is_empty()).enumerate();
    let mut series: Vec<Series> = named
        .map(|(index, unit)| {
            line(
                &unit.name,
                Tone::nth(index),
                if index < Tone::HUES { Style::Line } else { Style::Dashed },
                &unit.trend,
                Total::rate,
            )
        })
        .collect();
    series.push(line(tr!("All areas"), Tone::Ink, Style::Line, &groups.by_period, Total::rate));
    series.push(line(
        tr!("All areas, expected"),
        Tone::Ink,
        Style::Dashed,
        &groups.by_period,
        Total::expected_rate,
    ));
    Figure::plot(tr!("Loss rate over time"), period_axis(result), Axis::linear(tr!("Loss rate (%)")), series)
}
