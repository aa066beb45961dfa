//! A case made ready to solve: live buses only, in per unit, numbered in the order of elimination.

use super::case::{Branch, BusKind, Case};
use super::error::GridError;
use crate::numeric::block_lu::Pattern;
use num_complex::Complex64;

pub const MAX_BUSES: usize = 30_000;

/// What a bus holds fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Angle and voltage.
    Slack,
    /// Real power and voltage.
    Voltage,
    /// Real and reactive power.
    Power,
    /// As `Power`, with the generators at their most reactive output.
    AtMax,
    AtMin,
}

pub struct Node {
    pub number: u32,
    /// With no generator at a limit.
    pub control: Control,
    /// The load at λ = 1.
    pub load: Complex64,
    /// Real power grows with λ; reactive power does not.
    pub generation: Complex64,
    pub q_max: f64,
    pub q_min: f64,
    /// The set point of a controlled bus, and the saved value elsewhere.
    pub voltage: f64,
    pub angle: f64,
    pub self_admittance: Complex64,
}

impl Node {
    /// What the injection gains for each unit of λ.
    #[inline]
    pub fn growth(&self) -> Complex64 {
        self.generation.re - self.load
    }

    #[inline]
    pub fn scheduled_injection(&self, control: Control, lambda: f64) -> Complex64 {
        let generated_q = match control {
            Control::AtMax => self.q_max,
            Control::AtMin => self.q_min,
            _ => self.generation.im,
        };
        self.growth() * lambda + Complex64::new(0.0, generated_q)
    }
}

/// An entry of the admittance matrix off its diagonal.
pub struct Coupling {
    pub admittance: Complex64,
    pub other: u32,
    /// Where its block of the Jacobian is stored.
    pub slot: u32,
}

pub struct Line {
    pub from: usize,
    pub to: usize,
    pub series_admittance: Complex64,
    pub half_charging: f64,
    /// Times the `from` bus's voltage, this gives the voltage behind the transformer.
    pub inverse_ratio: Complex64,
}

pub struct Network {
    pub base_mva: f64,
    pub nodes: Vec<Node>,
    pub lines: Vec<Line>,
    pub pattern: Pattern,
    couplings: Vec<Coupling>,
    coupling_starts: Vec<usize>,
}

impl Network {
    pub fn new(case: &Case) -> Result<Self, GridError> {
        if case.buses.len() > MAX_BUSES {
            return Err(GridError::TooManyBuses { buses: case.buses.len(), limit: MAX_BUSES });
        }
        let isolated = |bus: usize| case.buses[bus].kind == BusKind::Isolated;
        let mut branches: Vec<&Branch> = case.branches.iter().collect();
        branches.retain(|branch| branch.in_service && !isolated(branch.from) && !isolated(branch.to));
        let nodes = nodes_of(case);
        let live = energised(&nodes, &branches)?;
        let stranded = |bus: usize| nodes[bus].load != Complex64::ZERO || nodes[bus].generation.re != 0.0;
        if let Some(bus) = (0..nodes.len()).find(|&bus| !live[bus] && !isolated(bus) && stranded(bus)) {
            return Err(GridError::Island { bus: nodes[bus].number });
        }
        branches.retain(|branch| live[branch.from]);

        let edges: Vec<_> = branches.iter().map(|branch| (branch.from, branch.to)).collect();
        let live_buses: Vec<usize> = (0..nodes.len()).filter(|&bus| live[bus]).collect();
        let compact = |bus: usize| live_buses.partition_point(|&other| other < bus);
        let edges: Vec<_> = edges.into_iter().map(|(from, to)| (compact(from), compact(to))).collect();
        let (pattern, position) =
            Pattern::analyse(live_buses.len(), &edges).map_err(|_| GridError::TooDense)?;

        let live_nodes = nodes.into_iter().zip(live).filter_map(|(node, live)| live.then_some(node));
        let mut placed: Vec<(usize, Node)> = position.iter().copied().zip(live_nodes).collect();
        placed.sort_unstable_by_key(|(place, _)| *place);
        let mut network = Self {
            base_mva: case.base_mva,
            nodes: placed.into_iter().map(|(_, node)| node).collect(),
            lines: Vec::new(),
            pattern,
            couplings: Vec::new(),
            coupling_starts: Vec::new(),
        };
        for (branch, (from, to)) in branches.into_iter().zip(edges) {
            network.add_line(branch, position[from], position[to])?;
        }
        network.build_admittances();
        Ok(network)
    }

    #[inline]
    pub fn couplings(&self, node: usize) -> &[Coupling] {
        &self.couplings[self.coupling_starts[node]..self.coupling_starts[node + 1]]
    }

    fn add_line(&mut self, branch: &Branch, from: usize, to: usize) -> Result<(), GridError> {
        let series_admittance = Complex64::new(branch.resistance, branch.reactance).inv();
        if !series_admittance.is_finite() {
            return Err(GridError::ZeroImpedance {
                from: self.nodes[from].number,
                to: self.nodes[to].number,
            });
        }
        let inverse_ratio = Complex64::from_polar(1.0 / branch.tap, -branch.shift_degrees.to_radians());
        self.lines.push(Line {
            from,
            to,
            series_admittance,
            half_charging: branch.charging / 2.0,
            inverse_ratio,
        });
        Ok(())
    }

    fn build_admittances(&mut self) {
        let mut entries = Vec::with_capacity(2 * self.lines.len());
        for line in &self.lines {
            let own = line.series_admittance + Complex64::new(0.0, line.half_charging);
            self.nodes[line.from].self_admittance += own * line.inverse_ratio.norm_sqr();
            self.nodes[line.to].self_admittance += own;
            entries.push((line.from, line.to, -line.series_admittance * line.inverse_ratio.conj()));
            entries.push((line.to, line.from, -line.series_admittance * line.inverse_ratio));
        }
        entries.sort_by_key(|&(row, column, _)| (row, column));
        self.coupling_starts = vec![0; self.nodes.len() + 1];
        for parallel in entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (row, column, _) = parallel[0];
            let admittance = parallel.iter().map(|entry| entry.2).sum();
            if row == column {
                self.nodes[row].self_admittance += admittance;
            } else {
                let slot = self.pattern.slot(row, column) as u32;
                self.couplings.push(Coupling { admittance, other: column as u32, slot });
                self.coupling_starts[row + 1] += 1;
            }
        }
        for node in 0..self.nodes.len() {
            self.coupling_starts[node + 1] += self.coupling_starts[node];
        }
    }
}

/// A node for each bus, in the case's order, with its generators merged into it.
fn nodes_of(case: &Case) -> Vec<Node> {
    let per_unit = |p: f64, q: f64| Complex64::new(p, q) / case.base_mva;
    let mut nodes: Vec<Node> = (case.buses.iter())
        .map(|bus| Node {
            number: bus.number,
            control: Control::Power,
            load: per_unit(bus.p_load, bus.q_load),
            generation: Complex64::ZERO,
            q_max: 0.0,
            q_min: 0.0,
            voltage: if bus.voltage > 0.0 { bus.voltage } else { 1.0 },
            angle: bus.angle_degrees.to_radians(),
            self_admittance: per_unit(bus.g_shunt, bus.b_shunt),
        })
        .collect();
    for generator in case.generators.iter().filter(|generator| generator.in_service) {
        let node = &mut nodes[generator.bus];
        node.generation += per_unit(generator.p, generator.q);
        node.q_max += generator.q_max / case.base_mva;
        node.q_min += generator.q_min / case.base_mva;
        node.control = match case.buses[generator.bus].kind {
            BusKind::Slack => Control::Slack,
            BusKind::Generator => Control::Voltage,
            BusKind::Load | BusKind::Isolated => continue,
        };
        node.voltage = generator.set_voltage;
    }
    nodes
}

/// Which buses have a path to a slack bus.
fn energised(nodes: &[Node], branches: &[&Branch]) -> Result<Vec<bool>, GridError> {
    let mut neighbours = vec![Vec::new(); nodes.len()];
    for branch in branches {
        neighbours[branch.from].push(branch.to);
        neighbours[branch.to].push(branch.from);
    }
    let mut pending: Vec<usize> =
        (0..nodes.len()).filter(|&bus| nodes[bus].control == Control::Slack).collect();
    if pending.is_empty() {
        return Err(GridError::NoSlack);
    }
    let mut live = vec![false; nodes.len()];
    while let Some(bus) = pending.pop() {
        if !std::mem::replace(&mut live[bus], true) {
            pending.extend(&neighbours[bus]);
        }
    }
    Ok(live)
}
