//! The margin that is left when one branch or one generator is lost.

use super::case::{BusKind, Case};
use super::continuation::Continuation;
use super::error::GridError;
use super::limits::QLimits;
use super::network::Network;
use super::topology::Supply;
use serde::{Deserialize, Serialize};

/// An index into the case's list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outage {
    /// The first winding stands for a whole three-winding transformer.
    Branch(usize),
    Generator(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Margin {
        lambda: f64,
        weakest_bus: u32,
    },
    /// These buses, by number, lose their supply.
    Islanded {
        buses: Vec<u32>,
        load_mw: f64,
    },
    /// Not even at the base load.
    NoSolution,
    /// The base load solves, but the trace stopped at this λ, short of a critical point.
    Untraced {
        lambda: f64,
    },
    /// The slack bus's last generator: no bus would be left to take the balance.
    LastSlack,
}

impl Outage {
    /// Every element that carries power, in the case's order.
    pub fn all(case: &Case) -> Vec<Self> {
        let live = Supply::of(case).live;
        let mut stars_seen = vec![false; case.buses.len()];
        let branches = case.branches.iter().enumerate().filter(|(_, branch)| {
            let is_live = case.conducts(branch) && live[branch.from];
            is_live && !(case.buses[branch.to].is_star && std::mem::replace(&mut stars_seen[branch.to], true))
        });
        let generators =
            case.generators.iter().enumerate().filter(|(_, unit)| unit.in_service && live[unit.bus]);
        branches
            .map(|(index, _)| Self::Branch(index))
            .chain(generators.map(|(index, _)| Self::Generator(index)))
            .collect()
    }

    /// The slack bus makes up a lost generator's power.
    pub fn study(self, intact: &Case, limits: QLimits) -> Outcome {
        let mut case = intact.clone();
        match self {
            Self::Branch(index) => {
                intact
                    .tripping_with(index)
                    .into_iter()
                    .for_each(|index| case.branches[index].in_service = false);
            }
            Self::Generator(index) => {
                case.generators[index].in_service = false;
                let bus = case.generators[index].bus;
                if case.buses[bus].kind == BusKind::Slack
                    && case.running_generators().all(|unit| unit.bus != bus)
                {
                    return Outcome::LastSlack;
                }
            }
        }
        let was_live = Supply::of(intact).live;
        let lost: Vec<_> = Supply::of(&case)
            .cut_off(&case)
            .filter(|&bus| was_live[bus])
            .map(|bus| &intact.buses[bus])
            .collect();
        if !lost.is_empty() {
            let mut buses: Vec<u32> = lost.iter().map(|bus| bus.number).collect();
            buses.sort_unstable();
            return Outcome::Islanded {
                buses,
                load_mw: lost.iter().map(|bus| bus.p_load + bus.p_steady).sum(),
            };
        }
        match margin(&case, limits) {
            Ok(outcome) => outcome,
            Err(GridError::NoCriticalPoint { lambda }) if lambda > 1.0 => Outcome::Untraced { lambda },
            Err(_) => Outcome::NoSolution,
        }
    }
}

fn margin(case: &Case, limits: QLimits) -> Result<Outcome, GridError> {
    let network = Network::new(case)?;
    let trace = Continuation::to_critical_point(&network, limits)?.trace;
    let critical = &trace.knots[trace.critical].point;
    Ok(Outcome::Margin {
        lambda: critical.lambda,
        weakest_bus: network.nodes[critical.weakest(&network)].number,
    })
}

impl Outcome {
    pub fn lambda(&self) -> Option<f64> {
        if let Self::Margin { lambda, .. } = self { Some(*lambda) } else { None }
    }

    /// Sorts the gravest first: no solution, then the margins from the least, then the rest.
    pub fn gravity(&self) -> (u8, f64) {
        match *self {
            Self::NoSolution => (0, 0.0),
            Self::Margin { lambda, .. } | Self::Untraced { lambda } => (1, lambda),
            Self::Islanded { load_mw, .. } => (2, -load_mw),
            Self::LastSlack => (3, 0.0),
        }
    }
}
