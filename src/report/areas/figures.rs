//! The two figures of the answer: the verdicts, and measured against expected.

use super::words::{row_name, row_noun, verdict_name};
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Body, Datum, Figure, Key, Part, Series, Style};
use crate::report::format::{count, counted, percent, plural};
use crate::study::areas::result::{AreaResult, Assessment};
use crate::study::areas::verdict::Verdict;

pub fn verdict_tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::AboveExpected => Tone::Vermilion,
        Verdict::HeavyLoss => Tone::Amber,
        Verdict::BelowExpected => Tone::Purple,
        Verdict::Abnormal => Tone::Grey,
        Verdict::Qualified => Tone::Blue,
    }
}

pub fn verdicts(result: &AreaResult, assessment: &Assessment) -> Figure {
    let rows = result.measured.len();
    let parts = Verdict::ALL.map(|verdict| {
        let found = assessment.count(verdict);
        let detail = trf!("{}, {}", counted(found, row_noun(result)), percent(found as f64 / rows as f64));
        Part { label: verdict_name(verdict).into(), value: found as f64, tone: verdict_tone(verdict), detail }
    });
    Figure {
        title: tr!("Verdicts").into(),
        legend: parts
            .iter()
            .map(|part| Key::new(trf!("{}: {}", part.label, part.detail), part.tone, Style::Dot))
            .collect(),
        body: Body::Pie { parts: parts.into(), centre: [count(rows), plural(row_noun(result))] },
    }
}

pub fn measured_against_expected(result: &AreaResult) -> Figure {
    let rows: Vec<usize> = result.plotted_rows.iter().map(|&row| row as usize).collect();
    let datum = |&row: &usize| Datum {
        x: result.forecasts[row].expected,
        y: result.measured[row],
        name: Some(row_name(result, row)),
        row: Some(row),
    };
    let of_verdict = |verdict: Option<Verdict>| Series {
        key: Key::new(
            verdict.map_or(tr!("Rows"), verdict_name),
            verdict.map_or(Tone::Blue, verdict_tone),
            Style::Dot,
        ),
        points: rows.iter().filter(|&&row| result.verdict(row) == verdict).map(datum).collect(),
    };
    let mut series: Vec<Series> =
        Verdict::ALL.into_iter().rev().map(Some).chain([None]).map(of_verdict).collect();
    series.push(Series::diagonal(
        tr!("Measured equals expected"),
        rows.iter().map(|&row| result.forecasts[row].expected),
    ));
    let thinned = if rows.len() < result.accuracy.rows {
        trf!(", {} random rows", count(rows.len()))
    } else {
        String::new()
    };
    let [x, y] =
        [tr!("Expected"), tr!("Measured")].map(|side| Axis::linear(format!("{side} {}", quantity(result))));
    Figure::plot(trf!("Measured against expected{thinned}"), x, y, series)
}

pub fn quantity(result: &AreaResult) -> &str {
    if result.assessment.is_some() { tr!("loss rate (%)") } else { &result.target_name }
}
