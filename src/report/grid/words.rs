//! The grid study's answer, in words.

pub use super::names::system_name;

use super::headroom::breach_name;
use super::{import, outages};
use crate::grid::continuation::{Collapse, CurveEnd};
use crate::grid::edits::Edit;
use crate::grid::headroom::usable;
use crate::grid::limits::QLimits;
use crate::report::format::{counted, fixed, list, scientific, significant};
use crate::report::summary::{Answer, KeyFigure};
use crate::study::grid::curve::{Curve, Event, EventKind};
use crate::study::grid::estimate::Familiarity;
use crate::study::grid::result::GridResult;
use crate::study::grid::trace::System;

pub fn credit() -> &'static str {
    tr!(
        "The IEEE systems come from the University of Washington’s Power Systems Test Case Archive, with the values that MATPOWER uses."
    )
}

/// A short name, and what it means.
pub fn limits_name(limits: QLimits) -> (&'static str, &'static str) {
    match limits {
        QLimits::On => {
            (tr!("On"), tr!("A generator at a reactive limit returns to voltage control when it can."))
        }
        QLimits::Off => (tr!("Off"), tr!("Generators have no reactive limits.")),
        QLimits::OneWay => {
            (tr!("One way"), tr!("A generator never leaves a reactive limit, as in MATPOWER."))
        }
    }
}

/// `trained` is absent while the rest of the study catches up with an edit.
pub fn answer(systems: &[System], limits: QLimits, trained: Option<&GridResult>) -> Answer {
    let mut key_figures: Vec<KeyFigure> = match systems {
        [only] => vec![
            margin(&only.curve, tr!("margin to collapse").into()),
            headroom(only),
            loss_at_collapse(&only.curve),
        ],
        _ => systems
            .iter()
            .map(|system| margin(&system.curve, trf!("margin of {}", system_name(&system.name))))
            .collect(),
    };
    let (value, detail) = trained.map(|result| result.network.validation).map_or(
        ("…".into(), tr!("training").into()),
        |score| {
            (
                format!("{}\u{a0}pu²", scientific(score.mse)),
                trf!("on {} that it never saw", counted(score.samples, tr!("sample"))),
            )
        },
    );
    key_figures.push(KeyFigure::new(value, tr!("neural network’s error (MSE)"), detail));
    let lambda = |index: &usize| systems[*index].curve.critical_sample().lambda;
    let index = (0..systems.len()).min_by(|a, b| lambda(a).total_cmp(&lambda(b))).unwrap_or(0);
    let (first, critical) = (&systems[index], systems[index].curve.critical_sample());
    let cause = match first.curve.collapse {
        Collapse::Nose => tr!("at the nose of its P-V curve"),
        Collapse::Limit => tr!("when a generator reaches its reactive limit"),
    };
    let growth = if grows_in_part(first) {
        tr!("the chosen loads grow")
    } else {
        tr!("all loads and generators grow together")
    };
    let course = trf!(
        "As {growth}, the voltage collapses {cause}. Bus\u{a0}{} is then the weakest, at {}\u{a0}pu. The real loss goes from {} to {}\u{a0}MW.",
        first.curve.weakest_bus,
        fixed(critical.voltage, 3),
        significant(first.curve.samples[0].totals.p_loss_mw),
        significant(critical.totals.p_loss_mw),
    );
    let worst =
        trained.and_then(|result| outages::worst(&first.case, result.systems[index].outages.as_ref()?));
    let limits = (limits != QLimits::On).then(|| limits_name(limits).1.into());
    let rest =
        [limits, effect_of_edits(&systems[0]), worst].into_iter().chain(systems.iter().map(import::cut_off));
    Answer {
        headline: trf!(
            "{}{} collapses{} at {} times its base load",
            system_name(&first.name),
            if first.edits.0.is_empty() { "" } else { tr!(", as edited,") },
            if systems.len() > 1 { tr!(" first,") } else { "" },
            fixed(critical.lambda, 3)
        ),
        sentences: [course].into_iter().chain(rest.flatten()).collect(),
        key_figures,
    }
}

fn grows_in_part(system: &System) -> bool {
    system.edits.0.iter().any(|edit| matches!(edit, Edit::Grow(_)))
}

/// In MW, since λ changes its meaning with the load.
pub fn effect_of_edits(system: &System) -> Option<String> {
    let added =
        |curve: &Curve| format!("{}\u{a0}MW", significant(curve.added_mw(curve.critical_sample().lambda)));
    let (edits, name) = (counted(system.edits.0.len(), tr!("edit")), system_name(&system.name));
    match &system.unedited {
        _ if system.edits.0.is_empty() => None,
        Some(before) => Some(trf!(
            "With {edits}, the margin of {name} goes from {} to {}.",
            added(before),
            added(&system.curve)
        )),
        None => Some(trf!("Without its {edits}, {name} has no P-V curve.")),
    }
}

/// How much more than the base load `lambda` is.
pub fn more_load(lambda: f64) -> String {
    format!("+{}\u{a0}%", fixed(100.0 * (lambda - 1.0), 1))
}

fn margin(curve: &Curve, label: String) -> KeyFigure {
    let lambda = curve.critical_sample().lambda;
    let detail = trf!(
        "{}\u{a0}MW more load, at λ\u{a0}=\u{a0}{}",
        significant(curve.added_mw(lambda)),
        fixed(lambda, 4)
    );
    KeyFigure::new(more_load(lambda), label, detail)
}

fn headroom(system: &System) -> KeyFigure {
    let (value, detail) = match usable(&system.curve.headroom) {
        None => (
            more_load(system.curve.critical_sample().lambda),
            tr!("no limit is broken before the collapse").into(),
        ),
        Some((limit, breach)) => {
            let broken = breach_name(&system.case, limit, &breach);
            match breach.lambda {
                ..=1.0 => (tr!("None").into(), trf!("at the base load, {broken}")),
                lambda => (
                    more_load(lambda),
                    trf!("{}\u{a0}MW more load, until {broken}", significant(system.curve.added_mw(lambda))),
                ),
            }
        }
    };
    KeyFigure::new(value, tr!("usable headroom"), detail)
}

fn loss_at_collapse(curve: &Curve) -> KeyFigure {
    let totals = curve.critical_sample().totals;
    let reactive = trf!("and {}\u{a0}Mvar, net of line charging", significant(totals.q_loss_mvar));
    KeyFigure::new(
        format!("{}\u{a0}MW", significant(totals.p_loss_mw)),
        tr!("lost at the critical point"),
        reactive,
    )
}

/// Says how the curve is made, and why a lower branch stops before λ = 1.
pub fn curve_method(systems: &[System]) -> String {
    let early_ends = systems.iter().filter_map(|system| {
        let why = match system.curve.end {
            CurveEnd::BaseLoad => return None,
            CurveEnd::TurnsBack => tr!("where it turns towards higher load again"),
            CurveEnd::VoltageFloor => tr!("where a voltage has fallen almost to zero"),
            CurveEnd::Stalled => tr!("past which the power flow finds no solution"),
        };
        let (name, lambda) = (system_name(&system.name), fixed(system.curve.samples.last()?.lambda, 3));
        Some(trf!(" The lower branch of {name} ends at λ\u{a0}=\u{a0}{lambda}, {why}."))
    });
    let growth = match systems.iter().any(grows_in_part) {
        true => tr!("the chosen loads, the generators share what is added"),
        false => tr!("every load and every generator’s real power"),
    };
    let method = trf!(
        "λ multiplies {growth}, and the slack bus takes the rest. \
         Past the critical point, the dashed lower branch solves the equations but is not a state to operate in."
    );
    early_ends.fold(method, |text, end| text + &end)
}

pub fn edit_name(edit: &Edit) -> String {
    let which =
        |noun: &str, id: &Option<String>| id.as_ref().map(|id| trf!(", {noun} {id}")).unwrap_or_default();
    match edit {
        Edit::TripBranch { ends: [from, to], circuit } => {
            trf!("Trip branch {from}–{to}{}", which(tr!("circuit"), circuit))
        }
        Edit::TripGenerator { bus, id } => {
            trf!("Trip the generator at bus {bus}{}", which(tr!("unit##of a plant"), id))
        }
        Edit::Capacitor { bus, mvar } => {
            trf!(
                "Add a {} of {}\u{a0}Mvar at bus {bus}",
                if *mvar < 0.0 { tr!("reactor") } else { tr!("capacitor") },
                mvar.abs()
            )
        }
        Edit::Load { bus, mw, mvar } => {
            trf!("Set the load of bus {bus} to {mw}\u{a0}MW and {mvar}\u{a0}Mvar")
        }
        Edit::Grow(ranges) => {
            let span = |&[first, last]: &[u32; 2]| {
                if first == last { first.to_string() } else { trf!("{first} to {last}") }
            };
            trf!("Let load grow only at bus {}", list(ranges.iter().map(span), tr!("and")))
        }
    }
}

pub fn event_name(event: &Event) -> String {
    let change = match event.kind {
        EventKind::QMax => tr!("reaches its upper limit"),
        EventKind::QMin => tr!("reaches its lower limit"),
        EventKind::Released => tr!("returns to voltage control"),
    };
    trf!("Bus {} {change}", event.bus)
}

pub fn familiarity(familiarity: Familiarity) -> &'static str {
    match familiarity {
        Familiarity::OnCurve => {
            tr!(
                "These inputs lie on a curve that the network was trained on, so its validation error applies."
            )
        }
        Familiarity::OffCurve => {
            tr!(
                "Outside the training data: no traced point has these three values together. The estimate may be far off."
            )
        }
        Familiarity::OutOfRange => {
            tr!("Outside the training data: a value is beyond its range. The estimate may be far off.")
        }
    }
}
