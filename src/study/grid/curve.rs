//! One network's P-V curve: traced, sampled, and watched for the limits that it breaks.

use crate::grid::case::Case;
use crate::grid::continuation::{Collapse, Continuation, CurveEnd, Trace};
use crate::grid::error::GridError;
use crate::grid::headroom::{Finding, Watch};
use crate::grid::limits::QLimits;
use crate::grid::network::{Control, Network};
use crate::grid::sampling::{Places, Sample, even_places};
use crate::grid::state::State;
use crate::grid::totals::Totals;
use crate::grid::walker::Walker;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use web_time::Instant;

/// How many buses' voltages are kept for the page, over all the states of a curve: 8 MB.
const KEPT_VOLTAGES: usize = 500_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curve {
    /// The load that grows, at λ = 1.
    pub load_mw: f64,
    /// At λ = 1, with no reactive limit enforced.
    pub base: Totals,
    pub collapse: Collapse,
    pub weakest_bus: u32,
    /// In the order traced.
    pub samples: Vec<Sample>,
    /// The index of the sample that is the critical point.
    pub critical: usize,
    pub end: CurveEnd,
    pub events: Vec<Event>,
    pub headroom: Vec<Finding>,
    /// In the order traced: at every sample and event, or on a large network at some of the samples.
    pub states: Vec<State>,
    pub critical_state: usize,
    /// From the parsed case to its critical point.
    pub critical_ms: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Event {
    pub lambda: f64,
    pub bus: u32,
    pub kind: EventKind,
    /// Of the weakest bus, in pu.
    pub voltage: f64,
    pub past_critical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    QMax,
    QMin,
    Released,
}

/// A place on the trace that is solved, and what for.
struct Stop {
    place: f64,
    is_sample: bool,
    keeps_state: bool,
}

impl Curve {
    /// `band` overrides each bus's own least and greatest voltage.
    pub fn trace(
        case: &Case,
        limits: QLimits,
        samples: usize,
        band: [Option<f64>; 2],
    ) -> Result<Self, GridError> {
        let start = Instant::now();
        let network = Network::new(case)?;
        let mut continuation = Continuation::to_critical_point(&network, limits)?;
        let critical_ms = start.elapsed().as_secs_f64() * 1e3;
        let end = continuation.down_lower_branch();
        let trace = continuation.trace;
        let critical = &trace.knots[trace.critical].point;
        let unsolved = || GridError::NoCriticalPoint { lambda: critical.lambda };
        let (mut walker, weakest) = (Walker::new(&network, &trace), critical.weakest(&network));
        let places = even_places(&mut walker, weakest, samples).ok_or_else(unsolved)?;

        let mut watches = Watch::all(case, &network, band);
        let (mut samples, mut states, mut kept_at) = (Vec::new(), Vec::new(), Vec::new());
        for Stop { place, is_sample, keeps_state } in stops(&trace, &places, case.buses.len()) {
            let point = walker.solve(place).ok_or_else(unsolved)?;
            if place <= trace.critical as f64 {
                watches.iter_mut().for_each(|watch| watch.observe(&walker.solver, &point, place));
            }
            if is_sample {
                let totals = Totals::of(&walker.solver, point.lambda);
                samples.push(Sample { lambda: point.lambda, voltage: point.voltage(weakest), totals });
            }
            if keeps_state && kept_at.last() != Some(&place) {
                states.push(State::of(&walker.solver, &point, case.buses.len()));
                kept_at.push(place);
            }
        }
        Ok(Self {
            load_mw: network.nodes.iter().map(|node| node.load.re).sum::<f64>() * case.base_mva,
            base: trace.base,
            collapse: trace.collapse,
            weakest_bus: network.nodes[weakest].number,
            samples,
            critical: places.critical,
            end,
            events: events(&network, &trace, weakest),
            headroom: watches.map(|watch| watch.finish(&mut walker)).into(),
            states,
            critical_state: kept_at.partition_point(|&place| place < trace.critical as f64),
            critical_ms,
        })
    }

    pub fn critical_sample(&self) -> &Sample {
        &self.samples[self.critical]
    }

    pub fn base_and_critical(&self) -> [&State; 2] {
        [&self.states[0], &self.states[self.critical_state]]
    }

    /// The indices of the states on one branch. Both have the critical point.
    pub fn branch(&self, is_lower: bool) -> RangeInclusive<usize> {
        if is_lower { self.critical_state..=self.states.len() - 1 } else { 0..=self.critical_state }
    }

    /// A bus's voltage at an event: exact where its state was kept, and else between the two nearest.
    pub fn voltage_at(&self, event: &Event, bus: usize) -> Option<f64> {
        let states = &self.states[self.branch(event.past_critical)];
        let reached = states.partition_point(|state| (state.lambda < event.lambda) != event.past_critical);
        let [before, after] =
            [reached.saturating_sub(1), reached.min(states.len() - 1)].map(|index| &states[index]);
        let span = after.lambda - before.lambda;
        let share = if span == 0.0 { 0.0 } else { (event.lambda - before.lambda) / span };
        Some(before.voltage(bus)? * (1.0 - share) + after.voltage(bus)? * share)
    }

    /// The load added between the base case and `lambda`.
    pub fn added_mw(&self, lambda: f64) -> f64 {
        (lambda - 1.0) * self.load_mw
    }
}

/// In ascending order.
fn stops(trace: &Trace, places: &Places, buses: usize) -> Vec<Stop> {
    let (count, room) = (places.all.len(), (KEPT_VOLTAGES / buses).max(1));
    let stride = count.div_ceil(room);
    let samples = places.all.iter().enumerate().map(|(index, &place)| {
        let keeps_state = index.abs_diff(places.critical) % stride == 0 || index == 0 || index == count - 1;
        Stop { place, is_sample: true, keeps_state }
    });
    let switches = (0..trace.knots.len()).filter(|&knot| trace.knots[knot].switch.is_some());
    let have_room = count + switches.clone().count() <= room;
    let switches = switches.filter(|_| have_room).map(|knot| Stop {
        place: knot as f64,
        is_sample: false,
        keeps_state: true,
    });
    let mut stops: Vec<Stop> = samples.chain(switches).collect();
    stops.sort_by(|a, b| a.place.total_cmp(&b.place));
    stops
}

/// Generators that are at a limit in the base case come first, at λ = 1.
fn events(network: &Network, trace: &Trace, weakest: usize) -> Vec<Event> {
    let event = |knot: usize, node: usize, control: Control| Event {
        lambda: trace.knots[knot].point.lambda,
        bus: network.nodes[node].number,
        kind: match control {
            Control::AtMax => EventKind::QMax,
            Control::AtMin => EventKind::QMin,
            _ => EventKind::Released,
        },
        voltage: trace.knots[knot].point.voltage(weakest),
        past_critical: knot > trace.critical,
    };
    let controls = trace.first_controls.iter().enumerate();
    let limited = controls.filter(|&(node, &control)| control != network.nodes[node].control);
    let mut events: Vec<Event> = limited.map(|(node, &control)| event(0, node, control)).collect();
    events.sort_by_key(|event| event.bus);
    let switches = trace.knots.iter().enumerate().filter_map(|(index, knot)| Some((index, knot.switch?)));
    events.extend(switches.map(|(knot, switch)| event(knot, switch.node, switch.to)));
    events
}
