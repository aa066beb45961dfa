//! The grid study's answer, in words.

use crate::grid::builtin::Builtin;
use crate::grid::continuation::{Collapse, CurveEnd};
use crate::grid::limits::QLimits;
use crate::report::format::{counted, fixed, scientific, significant};
use crate::report::summary::{Answer, KeyFigure};
use crate::study::fields::Choice;
use crate::study::grid::estimate::Familiarity;
use crate::study::grid::result::{GridResult, StudiedSystem};
use crate::study::grid::trace::{Event, EventKind, System};

pub const CREDIT: &str = "The IEEE systems come from the University of Washington’s Power Systems Test Case Archive, with the values that MATPOWER uses.";

pub fn builtin_name(case: Builtin) -> &'static str {
    match case {
        Builtin::Ieee14 => "IEEE\u{a0}14",
        Builtin::Ieee30 => "IEEE\u{a0}30",
        Builtin::Ieee57 => "IEEE\u{a0}57",
    }
}

pub fn system_name(name: &str) -> &str {
    Builtin::from_word("case", name).map_or(name, |case| builtin_name(case))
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
        format!("{}\u{a0}pu²", scientific(result.network.validation.mse)),
        "neural network’s error (MSE)",
        format!("on {} that it never saw", counted(result.network.validation.samples, "sample")),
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
            "As all loads and generators grow together, the voltage collapses {cause}. Bus\u{a0}{} is then the weakest, at {}\u{a0}pu. \
             The real loss goes from {} to {}\u{a0}MW. {}",
            first.weakest_bus,
            fixed(critical.voltage, 3),
            significant(first.samples[0].totals.p_loss_mw),
            significant(critical.totals.p_loss_mw),
            limits_name(result.settings.q_limits).1,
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
         Past the critical point, the dashed lower branch solves the equations but is not a state to operate in.";
    early_ends.fold(method.into(), |text: String, end| text + &end)
}

pub fn event_name(event: &Event) -> String {
    let change = match event.kind {
        EventKind::QMax => "reaches its upper limit",
        EventKind::QMin => "reaches its lower limit",
        EventKind::Released => "returns to voltage control",
    };
    format!("Bus {} {change}", event.bus)
}

pub fn familiarity(familiarity: Familiarity) -> &'static str {
    match familiarity {
        Familiarity::OnCurve => {
            "These inputs lie on a curve that the network was trained on, so its validation error applies."
        }
        Familiarity::OffCurve => {
            "Outside the training data: no traced point has these three values together. The estimate may be far off."
        }
        Familiarity::OutOfRange => {
            "Outside the training data: a value is beyond its range. The estimate may be far off."
        }
    }
}
