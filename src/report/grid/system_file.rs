//! The parts of the results file that name a system's buses, branches and generators.

use super::import::format_name;
use super::outages::ends;
use crate::grid::case::Case;
use crate::grid::headroom::{Breach, Element, usable};
use crate::grid::outages::{Outage, Outcome};
use crate::grid::state::Flow;
use crate::study::grid::sweep::Ranking;
use crate::study::grid::trace::System;
use serde_json::{Value, json};

/// The keys of two objects together.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

fn element(case: &Case, element: Element) -> Value {
    let number = |bus: usize| case.buses[bus].number;
    match element {
        Element::Bus(bus) | Element::Slack(bus) => json!({ "bus": number(bus) }),
        Element::Generator(unit) => {
            json!({ "bus": number(case.generators[unit].bus), "id": case.generators[unit].id })
        }
        Element::Branch(branch) => {
            let branch = &case.branches[branch];
            json!({ "from": number(branch.from), "to": number(branch.to), "circuit": branch.circuit })
        }
    }
}

pub fn import(system: &System) -> Value {
    json!({ "format": format_name(system.format), "steps": system.import_steps, "from_saved_voltages": system.departure })
}

pub fn headroom(system: &System) -> Value {
    let curve = &system.curve;
    let breach = |breach: Breach| {
        joined(
            json!({ "lambda": breach.lambda, "bound": breach.bound }),
            element(&system.case, breach.element),
        )
    };
    let limits = curve.headroom.iter().map(|finding| {
        json!({
            "limit": finding.limit,
            "watched": finding.watched,
            "broken_at_base": finding.broken_at_base,
            "worst_at_base": finding.worst_at_base.map(breach),
            "next": finding.next.map(breach),
        })
    });
    let first = usable(&curve.headroom);
    let lambda = first.map_or(curve.critical_sample().lambda, |first| first.1.lambda);
    json!({
        "lambda": lambda,
        "margin_mw": curve.added_mw(lambda),
        "ends_by": first.map_or("collapse".into(), |first| json!(first.0)),
        "limits": limits.collect::<Value>(),
    })
}

/// Those of the branches, and those of the generators.
pub fn outages(case: &Case, ranking: Option<&Ranking>) -> [Value; 2] {
    let Some(ranking) = ranking else { return [Value::Null, Value::Null] };
    let mut lists = [Vec::new(), Vec::new()];
    for (outage, outcome) in ranking {
        let (word, weakest, islanded) = match outcome {
            Outcome::Margin { weakest_bus, .. } => ("margin", Some(weakest_bus), None),
            Outcome::Islanded { buses, .. } => ("islanded", None, Some(buses)),
            Outcome::NoSolution => ("no_solution", None, None),
            Outcome::Untraced { .. } => ("not_traced", None, None),
            Outcome::LastSlack => ("slack", None, None),
        };
        let found = json!({ "outcome": word, "lambda": outcome.lambda(), "weakest_bus": weakest, "islanded_buses": islanded });
        match *outage {
            Outage::Branch(branch) => {
                let (ends, circuit) = (ends(case, branch), &case.branches[branch].circuit);
                let named = json!({ "from": ends.first(), "to": ends.get(1), "third": ends.get(2), "circuit": circuit });
                lists[0].push(joined(named, found));
            }
            Outage::Generator(unit) => lists[1].push(joined(element(case, Element::Generator(unit)), found)),
        }
    }
    lists.map(Value::from)
}

pub fn buses(system: &System) -> Value {
    let [base, critical] = system.curve.base_and_critical();
    let buses = system.case.buses.iter().enumerate().map(|(index, bus)| {
        json!({
            "bus": bus.number,
            "name": Some(&bus.name).filter(|name| !name.is_empty()),
            "voltage_pu": base.voltage(index),
            "angle_degrees": base.angle_degrees(index),
            "critical_voltage_pu": critical.voltage(index),
        })
    });
    buses.collect()
}

pub fn branches(system: &System) -> Value {
    let [base, critical] = system.curve.base_and_critical().map(|state| state.flows(&system.case));
    let branches = base.into_iter().zip(critical).enumerate().map(|(index, (base, critical))| {
        let (sent, loss) = (base.map(|flow| flow.ends[0]), base.map(Flow::loss));
        let flows = json!({
            "p_mw": sent.map(|power| power.re),
            "q_mvar": sent.map(|power| power.im),
            "p_loss_mw": loss.map(|power| power.re),
            "q_loss_mvar": loss.map(|power| power.im),
            "critical_p_loss_mw": critical.map(|flow| flow.loss().re),
        });
        joined(element(&system.case, Element::Branch(index)), flows)
    });
    branches.collect()
}
