//! The grid study in words and small tables.

use crate::grid::builtin::Builtin;
use crate::grid::continuation::{Collapse, CurveEnd};
use crate::grid::limits::QLimits;
use crate::report::format::{count, counted, decimals_for, fixed, scientific, significant};
use crate::report::summary::{Answer, KeyFigure, TextTable};
use crate::study::grid::result::{GridResult, StudiedSystem};
use crate::study::grid::trace::{Event, EventKind, System};
use crate::study::grid::train::{HIDDEN_UNITS, STARTS};

pub const CREDIT: &str = "The IEEE systems come from the University of Washington’s Power Systems Test Case Archive, with the values that MATPOWER uses.";

pub const NETWORK_LIMITS: &str = "Two of the network’s inputs are results of the power flow, and within one system the real loss follows from them \
     by the power balance. So it shows how well a small network interpolates these curves. It does not replace a power flow, \
     and says nothing of another network or another pattern of load.";

pub fn builtin_name(case: Builtin) -> &'static str {
    match case {
        Builtin::Ieee14 => "IEEE\u{a0}14",
        Builtin::Ieee30 => "IEEE\u{a0}30",
        Builtin::Ieee57 => "IEEE\u{a0}57",
    }
}

pub fn system_name(name: &str) -> &str {
    Builtin::ALL.into_iter().find(|case| case.key() == name).map_or(name, |case| builtin_name(case))
}

/// A short name, and what it means.
pub fn limits_name(limits: QLimits) -> (&'static str, &'static str) {
    match limits {
        QLimits::On => ("On", "A generator at a reactive limit returns to voltage control when it can."),
        QLimits::Off => ("Off", "Generators have no reactive limits."),
        QLimits::OneWay => ("One way", "A generator never leaves a reactive limit, as in MATPOWER."),
    }
}

pub fn answer(result: &GridResult) -> Answer {
    let mut systems: Vec<&System> = result.systems.iter().map(|system| &system.solved).collect();
    let mut key_figures: Vec<KeyFigure> = match systems[..] {
        [only] => vec![margin(only, "margin to collapse".into()), loss_at_collapse(only)],
        _ => systems
            .iter()
            .map(|system| margin(system, format!("margin of {}", system_name(&system.name))))
            .collect(),
    };
    key_figures.push(KeyFigure::new(
        format!("{}\u{a0}pu²", scientific(result.validation.mse)),
        "neural network’s error (MSE)",
        format!("on {} that it never saw", counted(result.validation.samples, "sample")),
    ));
    systems.sort_by(|a, b| a.critical_sample().lambda.total_cmp(&b.critical_sample().lambda));
    let (first, critical) = (systems[0], systems[0].critical_sample());
    let order = if systems.len() > 1 { " first," } else { "" };
    let cause = match first.collapse {
        Collapse::Nose => "at the nose of its P-V curve",
        Collapse::Limit => "when a generator reaches its reactive limit",
    };
    Answer {
        headline: format!(
            "{} collapses{order} at {} times its base load",
            system_name(&first.name),
            fixed(critical.lambda, 3)
        ),
        sentences: vec![format!(
            "As all loads and generators grow together, the voltage collapses {cause}. Bus\u{a0}{} is then the weakest, at {}\u{a0}pu, \
             and the real loss, {}\u{a0}MW at the base load, is {}\u{a0}MW. {}",
            first.weakest_bus,
            fixed(critical.voltage, 3),
            significant(first.samples[0].totals.p_loss_mw),
            significant(critical.totals.p_loss_mw),
            limits_name(result.q_limits).1,
        )],
        key_figures,
    }
}

fn margin(system: &System, label: String) -> KeyFigure {
    let lambda = system.critical_sample().lambda;
    let detail = format!(
        "{}\u{a0}MW more load, at λ\u{a0}=\u{a0}{}",
        significant((lambda - 1.0) * system.load_mw),
        fixed(lambda, 4)
    );
    KeyFigure::new(format!("+{}\u{a0}%", fixed(100.0 * (lambda - 1.0), 1)), label, detail)
}

fn loss_at_collapse(system: &System) -> KeyFigure {
    let totals = system.critical_sample().totals;
    let reactive = format!("and {}\u{a0}Mvar, net of line charging", significant(totals.q_loss_mvar));
    KeyFigure::new(
        format!("{}\u{a0}MW", significant(totals.p_loss_mw)),
        "lost at the critical point",
        reactive,
    )
}

/// Says how the curve is made, and why a lower branch stops before λ = 1.
pub fn curve_method(result: &GridResult) -> String {
    let early_ends = result.systems.iter().filter_map(|StudiedSystem { solved, .. }| {
        let why = match solved.curve_end {
            CurveEnd::BaseLoad => return None,
            CurveEnd::TurnsBack => "where it turns towards higher load again",
            CurveEnd::VoltageFloor => "where a voltage has fallen almost to zero",
            CurveEnd::Stalled => "past which the power flow finds no solution",
        };
        Some(format!(
            " The lower branch of {} ends at λ\u{a0}=\u{a0}{}, {why}.",
            system_name(&solved.name),
            fixed(solved.samples.last()?.lambda, 3)
        ))
    });
    let method = "λ multiplies every load and every generator’s real power, and the slack bus takes the rest. \
         Past the critical point, the lower branch solves the equations but is not a state to operate in.";
    early_ends.fold(method.into(), |text: String, end| text + &end)
}

pub fn training_method(result: &GridResult) -> String {
    format!(
        "A 3-{HIDDEN_UNITS}-2 tanh network maps λ and the slack bus’s P and Q to both losses. Levenberg-Marquardt trained it on {} \
         for {}, the best of {STARTS} starts by training error. The {} validation samples decided nothing; R² on them is {}.",
        counted(result.training.samples, "sample"),
        counted(result.epochs(), "epoch"),
        count(result.validation.samples),
        fixed((result.validation.r2 * 1e6).floor() / 1e6, 6),
    )
}

/// A column for each system, so that a phone can show it.
fn by_system(
    caption: &'static str,
    result: &GridResult,
    labels: &[&str],
    values: impl Fn(&StudiedSystem) -> Vec<String>,
) -> TextTable {
    let columns: Vec<Vec<String>> = result.systems.iter().map(values).collect();
    let names = result.systems.iter().map(|system| system_name(&system.solved.name).into());
    let row = |(index, &label): (usize, &&str)| {
        [label.into()].into_iter().chain(columns.iter().map(|column| column[index].clone())).collect()
    };
    TextTable {
        caption,
        header: ["System".into()].into_iter().chain(names).collect(),
        rows: labels.iter().enumerate().map(row).collect(),
    }
}

fn power(value: f64) -> String {
    fixed(value, decimals_for(value, 3).clamp(2, 5))
}

pub fn critical_table(result: &GridResult) -> TextTable {
    let labels = [
        "λ",
        "Ends by",
        "Weakest bus",
        "Its voltage (pu)",
        "Real loss, solved (MW)",
        "Real loss, predicted (MW)",
        "Reactive loss, solved (Mvar)",
        "Reactive loss, predicted (Mvar)",
    ];
    by_system("Critical points", result, &labels, |StudiedSystem { solved, predicted }| {
        let (critical, predicted) = (solved.critical_sample(), predicted[solved.critical]);
        let ends_by = if solved.collapse == Collapse::Nose { "nose" } else { "limit" };
        let place = [
            fixed(critical.lambda, 6),
            ends_by.into(),
            solved.weakest_bus.to_string(),
            fixed(critical.voltage, 4),
        ];
        let losses = [
            critical.totals.p_loss_mw,
            predicted.p_loss_mw,
            critical.totals.q_loss_mvar,
            predicted.q_loss_mvar,
        ];
        place.into_iter().chain(losses.map(power)).collect()
    })
}

pub fn base_table(result: &GridResult) -> TextTable {
    let labels = [
        "Buses",
        "Load (MW)",
        "Real loss (MW)",
        "Reactive loss, net (Mvar)",
        "Reactive loss, I²X (Mvar)",
        "Slack P (MW)",
        "Slack Q (Mvar)",
    ];
    by_system("Base case", result, &labels, |StudiedSystem { solved, .. }| {
        let base = solved.base;
        let powers = [
            solved.load_mw,
            base.p_loss_mw,
            base.q_loss_mvar,
            base.q_loss_series_mvar,
            base.slack_p_mw,
            base.slack_q_mvar,
        ];
        [count(solved.buses)].into_iter().chain(powers.map(power)).collect()
    })
}

pub fn event_name(event: &Event) -> String {
    let change = match event.kind {
        EventKind::QMax => "reaches its upper limit",
        EventKind::QMin => "reaches its lower limit",
        EventKind::Released => "returns to voltage control",
    };
    format!("Bus {} {change}", event.bus)
}

pub fn event_table(result: &GridResult) -> TextTable {
    let rows = result.systems.iter().flat_map(|StudiedSystem { solved, .. }| {
        solved.events.iter().map(|event| {
            let branch = if event.past_critical { "lower" } else { "upper" };
            vec![event_name(event), system_name(&solved.name).into(), fixed(event.lambda, 6), branch.into()]
        })
    });
    TextTable {
        caption: "Reactive limit events",
        header: ["Event", "System", "λ", "Branch"].map(Into::into).into(),
        rows: rows.collect(),
    }
}
