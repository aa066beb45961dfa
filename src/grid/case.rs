//! A network as its file describes it. Powers are in MW and Mvar, impedances and voltages in pu.

use serde::{Deserialize, Serialize};

/// The least and the greatest voltage of a bus whose file gives none.
pub const USUAL_BAND: [f64; 2] = [0.9, 1.1];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub base_mva: f64,
    pub buses: Vec<Bus>,
    pub generators: Vec<Generator>,
    pub branches: Vec<Branch>,
    /// The share of each generator's real power that grows with λ. It is 1 where every load grows.
    pub generation_growth: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BusKind {
    #[default]
    Load,
    Generator,
    Slack,
    Isolated,
}

impl BusKind {
    /// In the order of their codes, from 1, in MATPOWER and PSS/E.
    pub const ALL: [Self; 4] = [Self::Load, Self::Generator, Self::Slack, Self::Isolated];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bus {
    pub number: u32,
    pub name: String,
    pub kind: BusKind,
    /// The load that grows with λ.
    pub p_load: f64,
    pub q_load: f64,
    /// What is drawn whatever λ is, such as by a DC link.
    pub p_steady: f64,
    pub q_steady: f64,
    /// MW drawn at 1 pu.
    pub g_shunt: f64,
    /// Mvar injected at 1 pu.
    pub b_shunt: f64,
    pub voltage: f64,
    pub angle_degrees: f64,
    /// Zero where it is not known.
    pub base_kv: f64,
    pub band: [f64; 2],
    /// Whether this is the inner point of a three-winding transformer, and no real bus.
    pub is_star: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generator {
    /// An index into [`Case::buses`].
    pub bus: usize,
    /// Tells apart the generators of one bus.
    pub id: String,
    pub p: f64,
    /// Counts only on a load bus: elsewhere the power flow decides it.
    pub q: f64,
    pub p_max: Option<f64>,
    pub q_max: f64,
    pub q_min: f64,
    pub set_voltage: f64,
    pub in_service: bool,
}

/// A π line behind an ideal transformer at its `from` end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// An index into [`Case::buses`], as `to` is.
    pub from: usize,
    pub to: usize,
    /// Tells apart the branches between two buses.
    pub circuit: String,
    pub resistance: f64,
    pub reactance: f64,
    /// The whole line's charging susceptance.
    pub charging: f64,
    /// `None` for a line.
    pub tap: Option<f64>,
    pub shift_degrees: f64,
    /// In MVA.
    pub rating: Option<f64>,
    /// The conductance and susceptance of a bus shunt at each end that trips with the branch.
    pub end_shunts: [[f64; 2]; 2],
    pub in_service: bool,
}

impl Branch {
    pub fn ends(&self) -> [usize; 2] {
        [self.from, self.to]
    }
}

impl Case {
    pub fn bus_index(&self, number: u32) -> Option<usize> {
        self.buses.iter().position(|bus| bus.number == number)
    }

    /// In service, between two buses that are.
    pub fn conducts(&self, branch: &Branch) -> bool {
        branch.in_service && branch.ends().iter().all(|&bus| self.buses[bus].kind != BusKind::Isolated)
    }

    pub fn running_generators(&self) -> impl Iterator<Item = &Generator> + Clone {
        self.generators.iter().filter(|generator| generator.in_service)
    }

    /// The branches that trip with this one: itself, or all windings of its three-winding transformer.
    pub fn tripping_with(&self, branch: usize) -> Vec<usize> {
        match self.branches[branch].to {
            star if self.buses[star].is_star => {
                (0..self.branches.len()).filter(|&other| self.branches[other].to == star).collect()
            }
            _ => vec![branch],
        }
    }

    /// Each bus's shunt in MW and Mvar at 1 pu, with those at the ends of its branches.
    pub fn shunts(&self) -> Vec<[f64; 2]> {
        let mut shunts: Vec<_> = self.buses.iter().map(|bus| [bus.g_shunt, bus.b_shunt]).collect();
        for branch in self.branches.iter().filter(|branch| self.conducts(branch)) {
            for (bus, [g, b]) in branch.ends().into_iter().zip(branch.end_shunts) {
                shunts[bus] = [shunts[bus][0] + g * self.base_mva, shunts[bus][1] + b * self.base_mva];
            }
        }
        shunts
    }
}

/// Files write zero for a limit that they do not know.
pub fn positive(value: f64) -> Option<f64> {
    (value > 0.0 && value.is_finite()).then_some(value)
}

/// A file's voltage limits, where they make a band.
pub fn band_or_usual(least: f64, most: f64) -> [f64; 2] {
    if least >= 0.0 && least <= most && positive(most).is_some() { [least, most] } else { USUAL_BAND }
}
