//! The buses and the branches at one loading.

use super::listing::{Column, Listing, Row};
use super::names::{branch_name, bus_name};
use crate::grid::headroom::Element;
use crate::grid::state::{Flow, State};
use crate::numeric::order::sorted_by;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Body, Figure, Part};
use crate::report::format::{decimals_for, fixed, percent, significant};
use crate::study::grid::trace::System;

const BARS: usize = 8;

/// Ranked by their voltage at the collapse.
pub fn buses(system: &System, state: &State) -> Listing {
    let (case, critical) = (system.case.clone(), system.curve.states[system.curve.critical_state].clone());
    let (weakest_first, state) = (critical.weakest_first(&case), state.clone());
    let row = move |&bus: &usize| Row {
        cells: vec![
            bus_name(&case, bus).into(),
            state.voltage(bus).into(),
            state.angle_degrees(bus).into(),
            critical.voltage(bus).into(),
        ],
        element: Some(Element::Bus(bus)),
    };
    let columns = [
        Column::text(tr!("Bus")),
        Column::number(tr!("Voltage (pu)"), 4),
        Column::number(tr!("Angle (°)"), 2),
        Column::number(tr!("At collapse (pu)"), 4),
    ];
    Listing::new(tr!("Weakest buses"), columns, weakest_first, row)
}

/// The branches that carry power, the greatest real loss first.
pub fn by_loss(system: &System, state: &State) -> Vec<(usize, Flow)> {
    let flows = state.flows(&system.case).into_iter().enumerate();
    let flows = flows.filter_map(|(branch, flow)| Some((branch, flow?))).collect();
    sorted_by(flows, |a: &(usize, Flow), b| b.1.loss().re.total_cmp(&a.1.loss().re))
}

pub fn branches(system: &System, by_loss: &[(usize, Flow)]) -> Listing {
    let case = system.case.clone();
    let row = move |&(branch, flow): &(usize, Flow)| Row {
        cells: vec![
            branch_name(&case, branch).into(),
            flow.ends[0].re.into(),
            case.branches[branch].rating.map(|rating| 100.0 * flow.mva() / rating).into(),
            flow.loss().re.into(),
            flow.loss().im.into(),
        ],
        element: Some(Element::Branch(branch)),
    };
    // A feeder loses kilowatts.
    let decimals = decimals_for(system.curve.base.p_loss_mw.max(1e-3), 4).clamp(2, 6);
    let columns = [
        Column::text(tr!("Branch")),
        Column::number(tr!("Flow (MW)"), decimals - 1),
        Column::number(tr!("Of rating (%)"), 0),
        Column::number(tr!("Loss (MW)"), decimals),
        Column::number(tr!("Loss (Mvar)"), decimals),
    ];
    Listing::new(tr!("Losses by branch"), columns, by_loss.to_vec(), row)
}

/// `None` for a network with no resistance.
pub fn largest_losses(system: &System, by_loss: &[(usize, Flow)], lambda: f64) -> Option<Figure> {
    let total: f64 = by_loss.iter().map(|(_, flow)| flow.loss().re).sum();
    let parts = by_loss.iter().take(BARS).map(|&(branch, flow)| Part {
        label: trf!("Branch {}", branch_name(&system.case, branch)),
        value: flow.loss().re,
        tone: Tone::Blue,
        detail: format!("{}\u{a0}MW, {}", significant(flow.loss().re), percent(flow.loss().re / total)),
    });
    (system.curve.critical_sample().totals.p_loss_mw > 0.0).then_some(())?;
    Some(Figure {
        title: trf!("Where the losses are, at λ\u{a0}=\u{a0}{}", fixed(lambda, 3)),
        legend: Vec::new(),
        body: Body::bars(parts.collect(), tr!("Real loss (MW)")),
    })
}
