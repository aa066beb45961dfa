//! The tables of the power flow's results.

use super::listing::{Cell, Column, Listing, Row};
use super::names::system_name;
use super::words::{credit, event_name};
use crate::grid::builtin::Builtin;
use crate::grid::continuation::Collapse;
use crate::report::format::{count, decimals_for, fixed};
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;
use crate::study::grid::curve::Event;
use crate::study::grid::result::{GridResult, StudiedSystem};
use crate::study::grid::trace::System;

/// A column for each system, so that a phone can show it.
fn by_system(
    caption: &str,
    result: &GridResult,
    labels: &[&str],
    values: impl Fn(&StudiedSystem) -> Vec<String>,
) -> TextTable {
    TextTable::of_columns(
        caption,
        tr!("System"),
        labels,
        result.systems.iter().map(|system| (system_name(&system.solved.name).into(), values(system))),
    )
}

fn power(value: f64) -> String {
    fixed(value, decimals_for(value, 3).clamp(2, 4))
}

pub(super) fn critical_points(result: &GridResult) -> Card {
    let labels = [
        "λ",
        tr!("Ends by"),
        tr!("Weakest bus"),
        tr!("Its voltage (pu)"),
        tr!("Real loss, solved (MW)"),
        tr!("Real loss, predicted (MW)"),
        tr!("Reactive loss, solved (Mvar)"),
        tr!("Reactive loss, predicted (Mvar)"),
    ];
    let table =
        by_system(tr!("Critical points"), result, &labels, |StudiedSystem { solved, predicted, .. }| {
            let (critical, predicted) = (solved.curve.critical_sample(), predicted[solved.curve.critical]);
            let ends_by = if solved.curve.collapse == Collapse::Nose { tr!("nose") } else { tr!("limit") };
            let place = [
                fixed(critical.lambda, 6),
                ends_by.into(),
                solved.curve.weakest_bus.to_string(),
                fixed(critical.voltage, 4),
            ];
            let losses = [
                critical.totals.p_loss_mw,
                predicted.p_loss_mw,
                critical.totals.q_loss_mvar,
                predicted.q_loss_mvar,
            ];
            place.into_iter().chain(losses.map(power)).collect()
        });
    Card::table(Stage::Trace, table).note(tr!(
        "Each critical point is kept out of training, so these predictions are for unseen samples."
    ))
}

pub(super) fn base_cases(result: &GridResult) -> Card {
    let labels = [
        tr!("Buses"),
        tr!("Load (MW)"),
        tr!("Real loss (MW)"),
        tr!("Reactive loss, net (Mvar)"),
        tr!("Reactive loss, I²X (Mvar)"),
        tr!("Slack P (MW)"),
        tr!("Slack Q (Mvar)"),
    ];
    let table = by_system(tr!("Base case"), result, &labels, |StudiedSystem { solved, .. }| {
        let base = solved.curve.base;
        let powers = [
            solved.load_mw(),
            base.p_loss_mw,
            base.q_loss_mvar,
            base.q_loss_series_mvar,
            base.slack_p_mw,
            base.slack_q_mvar,
        ];
        [count(solved.buses())].into_iter().chain(powers.map(power)).collect()
    });
    let credit = if result
        .systems
        .iter()
        .any(|system| system.solved.builtin.is_some_and(|case| case != Builtin::TwoBus))
    {
        credit()
    } else {
        ""
    };
    Card::table(Stage::Trace, table).note(trf!("At λ = 1, with no reactive limit enforced. {credit}"))
}

/// Table 2 of the network paper: λ, then Pa and Pr as solved, then as predicted. Only ever displayed.
fn published(case: Builtin) -> Option<[f64; 5]> {
    match case {
        Builtin::Ieee14 => Some([1.7680, 0.7855, 3.1321, 0.8008, 3.1245]),
        Builtin::Ieee30 => Some([1.5335, 0.8036, 2.9657, 0.8316, 3.0070]),
        Builtin::Ieee57 => Some([1.7252, 1.0600, 3.4851, 1.0540, 3.4492]),
        _ => None,
    }
}

pub(super) fn beside_the_paper(result: &GridResult) -> Option<Card> {
    let row = |name: String, [lambda, p, q, predicted_p, predicted_q]: [f64; 5]| -> Vec<String> {
        let values =
            [lambda, p, predicted_p, (predicted_p - p).abs(), q, predicted_q, (predicted_q - q).abs()];
        [name].into_iter().chain(values.map(|value| fixed(value, 4))).collect()
    };
    let rows = result.systems.iter().flat_map(|StudiedSystem { solved, predicted, .. }| {
        let (name, critical, predicted) =
            (system_name(&solved.name), solved.curve.critical_sample(), predicted[solved.curve.critical]);
        let [p, q, predicted_p, predicted_q] = [
            critical.totals.p_loss_mw,
            critical.totals.q_loss_mvar,
            predicted.p_loss_mw,
            predicted.q_loss_mvar,
        ]
        .map(|loss| loss / solved.case.base_mva);
        let ours = row(trf!("{name}, ours"), [critical.lambda, p, q, predicted_p, predicted_q]);
        [ours]
            .into_iter()
            .chain(solved.builtin.and_then(published).map(|values| row(trf!("{name}, published"), values)))
    });
    let header = [
        tr!("System"),
        "λ",
        tr!("Pa solved"),
        tr!("Pa predicted"),
        tr!("Difference"),
        tr!("Pr solved"),
        tr!("Pr predicted"),
        tr!("Difference"),
    ];
    let note = tr!(
        "Pa is the real loss and Pr the reactive one. The solved values differ from the published ones because the paper does not say how its \
         loads and generators grow, how it treats reactive limits or which edition of the data it uses. No combination that was tried gives its table. \
         Limits on, with generators growing with the load, comes closest, and agrees with MATPOWER. Nothing here is adjusted to meet a published number."
    );
    result.settings.details.then(|| {
        Card::table(Stage::Trace, TextTable::new(tr!("Losses at the critical point, in pu"), header, rows))
            .note(note)
            .in_paper(tr!("Table 2"))
            .wide()
    })
}

pub fn events(system: &System) -> Listing {
    let row = |event: &Event| {
        let branch = if event.past_critical { tr!("lower") } else { tr!("upper") };
        let cells =
            vec![event_name(event).into(), branch.into(), event.lambda.into(), Cell::from(event.voltage)];
        Row { cells, element: None }
    };
    let columns = [
        Column::text(tr!("Event")),
        Column::text(tr!("Branch")),
        Column::number("λ", 6),
        Column::number(tr!("Weakest voltage (pu)"), 4),
    ];
    Listing::new(tr!("Reactive limit events"), columns, system.curve.events.clone(), row)
}
