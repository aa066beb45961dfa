//! An area's own page: its range, its history, the reasons for its expectation, its likes and what-ifs.

use super::figures::{quantity, verdict_tone};
use super::groups::period_axis;
use super::lists::{List, reason_name};
use super::words::{amount, row_name, verdict_name};
use crate::numeric::order::sorted_by;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Body, Datum, Figure, Key, Part, Series, Style};
use crate::report::format::{ABSENT, capitalised, counted, decimals_for, fixed, significant};
use crate::report::summary::{Answer, Card, Content, KeyFigure, TextTable};
use crate::run::Stage;
use crate::study::areas::inspect::{Inspection, Reasons};
use crate::study::areas::lists::Entry;
use crate::study::areas::model::BACKGROUND_ROWS;
use crate::study::areas::result::AreaResult;
use crate::study::areas::verdict::Verdict;
use crate::study::areas::what_if::Lever;
use crate::table::features::FeatureInfo;

const SIMILAR_AREAS: usize = 5;

fn number(result: &AreaResult, value: f64) -> String {
    fixed(value, decimals_for(result.accuracy.baseline_mse.sqrt(), 3).max(2))
}

fn feature_value(info: &FeatureInfo, value: f32) -> String {
    match &info.levels {
        _ if value.is_nan() => tr!("missing").into(),
        Some(levels) => levels.get(value as usize).into(),
        None if value.fract() == 0.0 => fixed(value.into(), 0),
        None => significant(value.into()),
    }
}

fn standing(result: &AreaResult, list: &str, entry: &Entry) -> String {
    let since = result
        .rows
        .period(entry.first)
        .filter(|_| result.period_count() > 1)
        .map(|period| trf!(", in {} from {period}", counted(entry.rows, tr!("period"))));
    let energy = entry
        .excess_energy()
        .filter(|&energy| energy > 0.0 && list == List::Visit.name())
        .map(|energy| trf!(", with {} unexplained", amount(result, energy)));
    trf!(
        "{list}: {}{}{}.",
        reason_name(entry.reason()).to_lowercase(),
        since.unwrap_or_default(),
        energy.unwrap_or_default()
    )
}

pub fn answer(result: &AreaResult, row: usize) -> Answer {
    let (range, rows, unit) =
        (result.prediction(row), &result.rows, if result.assessment.is_some() { "\u{a0}%" } else { "" });
    let mut sentences = Vec::new();
    if let Some(lists) = result.assessment.as_ref().map(|assessment| &assessment.lists) {
        let all = List::of(lists)
            .into_iter()
            .map(|list| (list.name(), list.entries(lists)))
            .chain([(tr!("Past its unit’s limit on visits"), &lists.deferred[..])]);
        let own = all.filter_map(|(name, entries)| {
            Some(standing(
                result,
                name,
                entries.iter().find(|entry| rows.areas[entry.last] == rows.areas[row])?,
            ))
        });
        sentences.extend(own);
        sentences.extend(sentences.is_empty().then(|| tr!("It is on no list.").into()));
    }
    let name = rows.names.as_ref().map(|names| names.get(row)).filter(|name| !name.is_empty());
    let measured = if result.measured[row].is_nan() {
        ABSENT.into()
    } else {
        number(result, result.measured[row]) + unit
    };
    Answer {
        headline: [Some(&row_name(result, row)[..]), name, rows.unit(row)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · "),
        sentences,
        key_figures: vec![
            KeyFigure::new(
                measured,
                rows.period(row).map_or(tr!("measured").into(), |period| trf!("measured in {period}")),
                result.verdict(row).map_or("", verdict_name),
            ),
            KeyFigure::new(
                number(result, range.expected) + unit,
                tr!("expected"),
                trf!("from {} to {}{unit}", number(result, range.low), number(result, range.high)),
            ),
        ],
    }
}

/// `None` for an area with one row.
pub fn history(result: &AreaResult, row: usize) -> Option<Card> {
    let periods = result.rows.periods.as_ref()?;
    let rows: Vec<usize> =
        result.rows.history_of(row).into_iter().filter(|&row| periods.get(row).is_some()).collect();
    let series = |label: &str, tone, style, value: &dyn Fn(usize) -> f64| {
        let datum = |&row: &usize| Datum {
            x: f64::from(periods.of_row[row]) + 1.0,
            y: value(row),
            name: periods.get(row).map(Into::into),
            row: Some(row),
        };
        Series {
            key: Key::new(label, tone, style),
            points: rows.iter().map(datum).filter(|datum| !datum.y.is_nan()).collect(),
        }
    };
    let mut all = vec![
        series(tr!("Top of the range"), Tone::Grey, Style::Dashed, &|row| result.prediction(row).high),
        series(tr!("Foot of the range"), Tone::Grey, Style::Dashed, &|row| result.prediction(row).low),
        series(tr!("Expected"), Tone::Grey, Style::Line, &|row| result.forecasts[row].expected),
        series(tr!("Measured"), Tone::Ink, Style::Line, &|row| result.measured[row]),
    ];
    all.extend(Verdict::ALL.map(|verdict| {
        series(verdict_name(verdict), verdict_tone(verdict), Style::Square, &|row| {
            if result.verdict(row) == Some(verdict) { result.measured[row] } else { f64::NAN }
        })
    }));
    let figure =
        Figure::plot(tr!("History"), period_axis(result), Axis::linear(capitalised(quantity(result))), all);
    (rows.len() > 1)
        .then(|| Card::figure(Stage::Aside, figure).note(tr!("A click on a period explains that one.")))
}

pub fn reasons(result: &AreaResult, inspection: &Inspection) -> Card {
    let Some(Reasons { base, effects }) = &inspection.reasons else {
        return Card::new(Stage::Aside, Content::Text(tr!("Why this is expected"), vec![tr!("Exact trees, and a model for each class, are too large to keep. The recommended method gives reasons and what-ifs.").into()]));
    };
    let mut parts: Vec<Part> = effects
        .iter()
        .map(|&(place, value)| Part {
            label: place.map_or(tr!("All other features").into(), |place| {
                format!(
                    "{}: {}",
                    inspection.features[place].0.name,
                    feature_value(&inspection.features[place].0, inspection.features[place].1)
                )
            }),
            value,
            tone: if value > 0.0 { Tone::Vermilion } else { Tone::Blue },
            detail: format!("{}{}", if value > 0.0 { "+" } else { "" }, number(result, value)),
        })
        .collect();
    parts = sorted_by(parts, |a, b| b.value.abs().total_cmp(&a.value.abs()));
    let most = parts[0].value.abs().max(0.25).log2().ceil().exp2();
    let axis = if result.assessment.is_some() {
        tr!("Size of the effect (points)")
    } else {
        tr!("Size of the effect")
    };
    let figure = Figure {
        title: tr!("Why this is expected").into(),
        legend: vec![
            Key::new(tr!("Raises it"), Tone::Vermilion, Style::Square),
            Key::new(tr!("Lowers it"), Tone::Blue, Style::Square),
        ],
        body: Body::Bars { parts, axis: axis.into(), most },
    };
    let total = base + effects.iter().map(|effect| effect.1).sum::<f64>();
    let note = trf!(
        "Exact SHAP values. From {}, the mean of {BACKGROUND_ROWS} typical training rows, they add up to {}.",
        number(result, *base),
        number(result, total)
    );
    Card::figure(Stage::Aside, figure).note(note)
}

/// Rows of the most alike areas that are as expected and on no list to visit or watch.
pub fn similar_rows(result: &AreaResult, inspection: &Inspection) -> Vec<usize> {
    let suspect = result
        .assessment
        .iter()
        .flat_map(|found| found.lists.flagged().chain(&found.lists.watch).chain(&found.lists.visited));
    let mut is_passed = vec![false; result.area_count];
    suspect.for_each(|entry| is_passed[result.rows.areas[entry.last] as usize] = true);
    let is_healthy = |&row: &usize| {
        matches!(result.verdict(row), None | Some(Verdict::Qualified | Verdict::HeavyLoss))
            && !std::mem::replace(&mut is_passed[result.rows.areas[row] as usize], true)
    };
    inspection.nearest.iter().map(|&row| row as usize).filter(is_healthy).take(SIMILAR_AREAS).collect()
}

pub fn similar_label(result: &AreaResult, row: usize) -> String {
    format!(
        "{}{}",
        number(result, result.measured[row]),
        if result.assessment.is_some() { "\u{a0}%" } else { "" }
    )
}

pub fn what_if(result: &AreaResult, row: usize, Lever { info, now, steps }: &Lever) -> Card {
    let (expected, supplied) = (result.forecasts[row].expected, result.supplied_at(row));
    let rows = steps.iter().map(|step| {
        let saved = (expected - step.expected).max(0.0);
        let saving = supplied.map_or_else(
            || trf!("{} points", fixed(saved, 2)),
            |supplied| amount(result, saved / 100.0 * supplied),
        );
        vec![
            feature_value(info, step.value)
                + if step.leaves_the_data { tr!(" (outside the data)") } else { "" },
            fixed(step.expected, 2),
            saving,
        ]
    });
    let first = vec![trf!("{}, as now", feature_value(info, *now)), fixed(expected, 2), ABSENT.into()];
    let period = result.rows.period(row).filter(|_| supplied.is_some());
    let saved = period.map_or(tr!("Saved").into(), |period| trf!("Saved in {period}"));
    let table = TextTable::new(
        trf!("What if: {}", info.name),
        [&info.name[..], tr!("Expected (%)"), &saved],
        [first].into_iter().chain(rows),
    );
    let leaves = steps.iter().any(|step| step.leaves_the_data);
    Card::table(Stage::Aside, table).note(if leaves {
        tr!("Outside the data, no area in the table is like the changed one, so the figure is a guess.")
    } else {
        ""
    })
}
