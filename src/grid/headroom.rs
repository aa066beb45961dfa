//! Where on the upper branch a voltage band, a branch's rating or a generator's maximum is first broken.

use super::case::{BusKind, Case};
use super::network::{Control, Network};
use super::newton::Solver;
use super::point::Point;
use super::walker::Walker;
use crate::numeric::root::false_position;
use serde::{Deserialize, Serialize};

/// In pu. A bus that is held exactly at the edge of its band is not outside it.
const ALLOWANCE: f64 = 1e-8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    LowVoltage,
    HighVoltage,
    Rating,
    Generation,
}

/// An index into the case's list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    Bus(usize),
    Branch(usize),
    Generator(usize),
    /// All generators of this bus together.
    Slack(usize),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Breach {
    pub lambda: f64,
    pub element: Element,
    /// The limit's value, in pu, MVA or MW.
    pub bound: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub limit: Limit,
    /// How many elements have such a limit.
    pub watched: usize,
    pub broken_at_base: usize,
    pub worst_at_base: Option<Breach>,
    /// The first of the others to break it before the collapse.
    pub next: Option<Breach>,
}

impl Finding {
    /// Where this limit ends the usable headroom. A voltage that is too high at the base load is
    /// a matter of set points, which more load does not worsen, so it does not count.
    pub fn binding(&self) -> Option<Breach> {
        self.worst_at_base.filter(|_| self.limit != Limit::HighVoltage).or(self.next)
    }
}

/// The limit that is broken first.
pub fn usable(findings: &[Finding]) -> Option<(Limit, Breach)> {
    let binding = findings.iter().filter_map(|finding| Some((finding.limit, finding.binding()?)));
    binding.min_by(|a, b| a.1.lambda.total_cmp(&b.1.lambda))
}

#[derive(Clone, Copy)]
enum Quantity {
    Voltage {
        node: usize,
    },
    Flow {
        line: usize,
    },
    /// In pu, at λ = 0 and for each unit of λ.
    Scheduled([f64; 2]),
    SlackOutput {
        node: usize,
    },
}

#[derive(Clone, Copy)]
struct Gauge {
    element: Element,
    quantity: Quantity,
    bound: f64,
}

impl Gauge {
    /// In pu, and positive where the limit is broken. `point` is the one that `solver` last solved.
    fn excess(&self, limit: Limit, solver: &Solver, point: &Point) -> f64 {
        let bound = self.bound / solver.network.base_mva;
        let excess = match self.quantity {
            Quantity::Voltage { node } if limit == Limit::LowVoltage => self.bound - point.voltage(node),
            Quantity::Voltage { node } => point.voltage(node) - self.bound,
            Quantity::Flow { line } => {
                let [from, to] = solver.network.lines[line].flows(solver.phasors());
                from.norm_sqr().max(to.norm_sqr()).sqrt() - bound
            }
            Quantity::Scheduled([steady, growth]) => steady + growth * point.lambda - bound,
            Quantity::SlackOutput { node } => solver.generation(node, point.lambda).re - bound,
        };
        excess - ALLOWANCE
    }
}

/// Watches one limit while the upper branch is walked in ascending order.
pub struct Watch {
    finding: Finding,
    gauges: Vec<Gauge>,
    /// The last place at which every gauge was within its limit.
    last_place: Option<f64>,
    /// The place after that, where `gauges` have been cut down to those past the limit.
    broken_by: Option<f64>,
}

impl Watch {
    /// `band` overrides each bus's own least and greatest voltage.
    pub fn all(case: &Case, network: &Network, band: [Option<f64>; 2]) -> [Self; 4] {
        let voltages = |side: usize| {
            let buses = network.nodes.iter().enumerate().filter(|(_, node)| !node.is_star);
            let gauges = buses.map(|(index, node)| Gauge {
                element: Element::Bus(node.bus),
                quantity: Quantity::Voltage { node: index },
                bound: band[side].unwrap_or(case.buses[node.bus].band[side]),
            });
            gauges.collect()
        };
        let ratings = network.lines.iter().enumerate().filter_map(|(index, line)| {
            let (element, bound) = (Element::Branch(line.branch), case.branches[line.branch].rating?);
            Some(Gauge { element, quantity: Quantity::Flow { line: index }, bound })
        });
        [
            (Limit::LowVoltage, voltages(0)),
            (Limit::HighVoltage, voltages(1)),
            (Limit::Rating, ratings.collect()),
            (Limit::Generation, generation_gauges(case, network)),
        ]
        .map(|(limit, gauges)| Self {
            finding: Finding {
                limit,
                watched: gauges.len(),
                broken_at_base: 0,
                worst_at_base: None,
                next: None,
            },
            gauges,
            last_place: None,
            broken_by: None,
        })
    }

    /// `point` is the solution at `place`, and the one that `solver` last solved.
    pub fn observe(&mut self, solver: &Solver, point: &Point, place: f64) {
        let limit = self.finding.limit;
        let is_broken = |gauge: &Gauge| gauge.excess(limit, solver, point) > 0.0;
        if self.last_place.is_none() {
            let worst = self.worst(solver, point).filter(|worst| worst.0 > 0.0);
            self.gauges.retain(|gauge| !is_broken(gauge));
            self.finding.worst_at_base = worst.map(|worst| worst.1);
            self.finding.broken_at_base = self.finding.watched - self.gauges.len();
        } else if self.broken_by.is_none() && self.gauges.iter().any(is_broken) {
            self.gauges.retain(is_broken);
            self.broken_by = Some(place);
        }
        if self.broken_by.is_none() {
            self.last_place = Some(place);
        }
    }

    /// Locates the breach between the two places that it was seen to lie between.
    pub fn finish(self, walker: &mut Walker) -> Finding {
        let mut at = |place: f64| walker.solve(place).and_then(|point| self.worst(&walker.solver, &point));
        let next = self.last_place.zip(self.broken_by).and_then(|(within, past)| {
            let (before, after) = (at(within)?, at(past)?);
            false_position((within, before.0), (past, after.0), ALLOWANCE / 2.0, at).or(Some(after.1))
        });
        Finding { next, ..self.finding }
    }

    fn worst(&self, solver: &Solver, point: &Point) -> Option<(f64, Breach)> {
        let readings =
            self.gauges.iter().map(|gauge| (gauge.excess(self.finding.limit, solver, point), gauge));
        let (excess, &Gauge { element, bound, .. }) = readings.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((excess, Breach { lambda: point.lambda, element, bound }))
    }
}

fn generation_gauges(case: &Case, network: &Network) -> Vec<Gauge> {
    let mut is_live = vec![false; case.buses.len()];
    network.nodes.iter().for_each(|node| is_live[node.bus] = true);
    let scheduled = case.generators.iter().enumerate().filter_map(|(index, unit)| {
        let runs = unit.in_service && is_live[unit.bus] && case.buses[unit.bus].kind != BusKind::Slack;
        let shares = [1.0 - case.generation_growth, case.generation_growth];
        let quantity = Quantity::Scheduled(shares.map(|share| share * unit.p / case.base_mva));
        Some(Gauge { element: Element::Generator(index), quantity, bound: unit.p_max.filter(|_| runs)? })
    });
    let slacks = network.nodes.iter().enumerate().filter(|(_, node)| node.control == Control::Slack);
    let slacks = slacks.filter_map(|(index, node)| {
        let units = case.running_generators().filter(|unit| unit.bus == node.bus);
        let bound = units.map(|unit| unit.p_max).sum::<Option<f64>>()?;
        Some(Gauge {
            element: Element::Slack(node.bus),
            quantity: Quantity::SlackOutput { node: index },
            bound,
        })
    });
    scheduled.chain(slacks).collect()
}
