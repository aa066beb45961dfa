//! A case made ready to solve: live buses only, in per unit, numbered in the order of elimination.

use super::case::{Branch, BusKind, Case};
use super::error::GridError;
use super::topology::Supply;
use crate::numeric::block_lu::Pattern;
use num_complex::Complex64;
use serde::{Deserialize, Serialize};
use wide::f64x2;

/// What a bus holds fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// An index into [`Case::buses`].
    pub bus: usize,
    pub number: u32,
    pub is_star: bool,
    /// With no generator at a limit.
    pub control: Control,
    /// The load that grows, at λ = 1.
    pub load: Complex64,
    pub steady_load: Complex64,
    /// The generators' real power that grows, at λ = 1.
    pub growing_generation: f64,
    pub steady_generation: Complex64,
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
        self.growing_generation - self.load
    }

    #[inline]
    pub fn scheduled_injection(&self, control: Control, lambda: f64) -> Complex64 {
        let generated_q = match control {
            Control::AtMax => self.q_max,
            Control::AtMin => self.q_min,
            _ => self.steady_generation.im,
        };
        self.growth() * lambda + Complex64::new(self.steady_generation.re, generated_q) - self.steady_load
    }
}

/// An entry of the admittance matrix off its diagonal.
pub struct Coupling {
    /// G + jB as (G, G) and (−B, B), so that a product with it takes two SIMD multiplications.
    pub admittance: [f64x2; 2],
    pub other: u32,
    /// Where its block of the Jacobian is stored.
    pub slot: u32,
}

pub struct Line {
    /// An index into [`Case::branches`].
    pub branch: usize,
    pub from: usize,
    pub to: usize,
    pub series_admittance: Complex64,
    pub half_charging: f64,
    /// Times the `from` bus's voltage, this gives the voltage behind the transformer.
    pub inverse_ratio: Complex64,
}

impl Line {
    /// `from` and `to` say where its ends are among the phasors that it will be given.
    pub fn new(index: usize, branch: &Branch, [from, to]: [usize; 2]) -> Self {
        let ratio = branch.tap.unwrap_or(1.0);
        Self {
            branch: index,
            from,
            to,
            series_admittance: Complex64::new(branch.resistance, branch.reactance).inv(),
            half_charging: branch.charging / 2.0,
            inverse_ratio: phasor(1.0 / ratio, -branch.shift_degrees.to_radians()),
        }
    }

    /// The power that enters at each end.
    #[inline]
    pub fn flows(&self, phasors: &[Complex64]) -> [Complex64; 2] {
        let (from, to) = (phasors[self.from] * self.inverse_ratio, phasors[self.to]);
        let (series, charging) =
            (self.series_admittance * (from - to), Complex64::new(0.0, self.half_charging));
        [from * (charging * from + series).conj(), to * (charging * to - series).conj()]
    }
}

pub fn phasor(size: f64, angle: f64) -> Complex64 {
    let (sin, cos) = libm::sincos(angle);
    Complex64::new(size * cos, size * sin)
}

pub struct Network {
    pub base_mva: f64,
    pub nodes: Vec<Node>,
    pub lines: Vec<Line>,
    pub pattern: Pattern,
    /// The Jacobian's slots that no coupling sets.
    pub fill_in: Vec<u32>,
    couplings: Vec<Coupling>,
    coupling_starts: Vec<usize>,
}

impl Network {
    /// Buses with no path to a slack bus are left out.
    pub fn new(case: &Case) -> Result<Self, GridError> {
        let live = Supply::of(case).checked(case)?.live;
        let mut nodes = nodes_of(case);
        nodes.retain(|node| live[node.bus]);
        let mut place = vec![0; case.buses.len()];
        nodes.iter().enumerate().for_each(|(index, node)| place[node.bus] = index);
        let branches =
            case.branches.iter().enumerate().filter(|(_, branch)| case.conducts(branch) && live[branch.from]);
        let edges: Vec<_> =
            branches.clone().map(|(_, branch)| (place[branch.from], place[branch.to])).collect();
        let (pattern, position) = Pattern::analyse(nodes.len(), &edges).map_err(|_| GridError::TooDense)?;
        nodes.iter().zip(position).for_each(|(node, position)| place[node.bus] = position);
        nodes.sort_by_cached_key(|node| place[node.bus]);

        let lines: Vec<Line> = branches
            .map(|(index, branch)| Line::new(index, branch, branch.ends().map(|bus| place[bus])))
            .collect();
        if let Some(line) = lines.iter().find(|line| !line.series_admittance.is_finite()) {
            return Err(GridError::ZeroImpedance {
                from: nodes[line.from].number,
                to: nodes[line.to].number,
            });
        }
        let (fill_in, couplings, coupling_starts) = Default::default();
        let mut network =
            Self { base_mva: case.base_mva, nodes, lines, pattern, fill_in, couplings, coupling_starts };
        network.build_admittances();
        network.fill_in = network.pattern.fill_in(network.couplings.iter().map(|coupling| coupling.slot));
        Ok(network)
    }

    #[inline]
    pub fn couplings(&self, node: usize) -> &[Coupling] {
        &self.couplings[self.coupling_starts[node]..self.coupling_starts[node + 1]]
    }

    /// Each node with its couplings, and the slot of its own block of the Jacobian.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = (&Node, &[Coupling], usize)> {
        let couplings = self.coupling_starts.windows(2).map(|bounds| &self.couplings[bounds[0]..bounds[1]]);
        self.nodes
            .iter()
            .zip(couplings)
            .zip(self.pattern.diagonals())
            .map(|((node, couplings), slot)| (node, couplings, slot))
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
            let admittance: Complex64 = parallel.iter().map(|entry| entry.2).sum();
            if row == column {
                self.nodes[row].self_admittance += admittance;
            } else {
                let slot = self.pattern.slot(row, column) as u32;
                let admittance =
                    [f64x2::splat(admittance.re), f64x2::from_array([-admittance.im, admittance.im])];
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
    let mut nodes: Vec<Node> = (case.buses.iter().zip(case.shunts()).enumerate())
        .map(|(index, (bus, [g_shunt, b_shunt]))| Node {
            bus: index,
            number: bus.number,
            is_star: bus.is_star,
            control: Control::Power,
            load: per_unit(bus.p_load, bus.q_load),
            steady_load: per_unit(bus.p_steady, bus.q_steady),
            growing_generation: 0.0,
            steady_generation: Complex64::ZERO,
            q_max: 0.0,
            q_min: 0.0,
            voltage: if bus.voltage > 0.0 { bus.voltage } else { 1.0 },
            angle: bus.angle_degrees.to_radians(),
            self_admittance: per_unit(g_shunt, b_shunt),
        })
        .collect();
    for generator in case.running_generators() {
        let node = &mut nodes[generator.bus];
        node.growing_generation += generator.p * case.generation_growth / case.base_mva;
        node.steady_generation += per_unit(generator.p * (1.0 - case.generation_growth), generator.q);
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
