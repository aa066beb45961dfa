//! Traces one system's P-V curve, and samples it.

use super::settings::GridSettings;
use crate::grid::builtin::Builtin;
use crate::grid::continuation::{Collapse, Continuation, CurveEnd, Trace};
use crate::grid::error::GridError;
use crate::grid::layout::{OneLine, one_line};
use crate::grid::matpower;
use crate::grid::network::{Control, Network};
use crate::grid::sampling::{Sample, sample_evenly};
use crate::grid::totals::Totals;
use crate::run::Task;
use crate::study::error::StudyError;
use crate::study::fields::Choice;
use crate::study::input::{NetworkSources, Source};
use crate::table::text::to_text;
use serde::{Deserialize, Serialize};
use web_time::Instant;

#[derive(Debug, Serialize, Deserialize)]
pub struct System {
    pub name: String,
    pub builtin: Option<Builtin>,
    pub buses: usize,
    pub base_mva: f64,
    pub load_mw: f64,
    /// At λ = 1, with no reactive limit enforced.
    pub base: Totals,
    pub collapse: Collapse,
    pub weakest_bus: u32,
    /// In the order traced.
    pub samples: Vec<Sample>,
    /// The index of the sample that is the critical point.
    pub critical: usize,
    pub curve_end: CurveEnd,
    pub events: Vec<Event>,
    /// Where details were asked for, and the network is small enough.
    pub diagram: Option<OneLine>,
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

#[derive(Serialize, Deserialize)]
pub struct TraceSystem {
    pub index: usize,
    pub settings: GridSettings,
}

impl Task for TraceSystem {
    const NAME: &'static str = "trace";
    type Input = NetworkSources;
    type Output = Result<System, StudyError>;

    fn run(self, sources: &NetworkSources) -> Self::Output {
        let (name, builtin, text) = match &sources[self.index] {
            Source::Builtin(case) => (case.word(), Some(*case), case.matpower_text().into()),
            Source::File { name, bytes } => {
                (name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem), None, to_text(bytes))
            }
        };
        System::trace(name, builtin, &text, &self.settings)
            .map_err(|error| StudyError::Grid { system: name.into(), error })
    }
}

impl System {
    pub fn trace(
        name: &str,
        builtin: Option<Builtin>,
        matpower_text: &str,
        settings: &GridSettings,
    ) -> Result<Self, GridError> {
        let case = matpower::parse(matpower_text)?;
        let start = Instant::now();
        let network = Network::new(&case)?;
        let mut continuation = Continuation::to_critical_point(&network, settings.q_limits)?;
        let critical_ms = start.elapsed().as_secs_f64() * 1e3;
        let curve_end = continuation.down_lower_branch();
        let trace = continuation.trace;
        let critical = &trace.knots[trace.critical].point;
        let curve = sample_evenly(&network, &trace, settings.samples_for(builtin))
            .ok_or(GridError::NoCriticalPoint { lambda: critical.lambda })?;
        Ok(Self {
            name: name.into(),
            builtin,
            diagram: settings.details.then(|| one_line(&case)).flatten(),
            buses: case.buses.len(),
            base_mva: case.base_mva,
            load_mw: network.nodes.iter().map(|node| node.load.re).sum::<f64>() * case.base_mva,
            base: trace.base,
            collapse: trace.collapse,
            weakest_bus: network.nodes[critical.weakest(&network)].number,
            samples: curve.samples,
            critical: curve.critical,
            curve_end,
            events: events(&network, &trace),
            critical_ms,
        })
    }

    pub fn critical_sample(&self) -> &Sample {
        &self.samples[self.critical]
    }
}

/// Generators that are at a limit in the base case come first, at λ = 1.
fn events(network: &Network, trace: &Trace) -> Vec<Event> {
    let weakest = trace.knots[trace.critical].point.weakest(network);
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
    let limited = trace
        .first_controls
        .iter()
        .enumerate()
        .filter(|&(node, &control)| control != network.nodes[node].control);
    let mut events: Vec<Event> = limited.map(|(node, &control)| event(0, node, control)).collect();
    events.sort_by_key(|event| event.bus);
    let switches = trace.knots.iter().enumerate().filter_map(|(index, knot)| Some((index, knot.switch?)));
    events.extend(switches.map(|(knot, switch)| event(knot, switch.node, switch.to)));
    events
}
