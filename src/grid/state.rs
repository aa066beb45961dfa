//! A solved network at one loading, bus by bus in the case's order, and the flows that follow from it.

use super::case::Case;
use super::network::{Control, Line, phasor};
use super::newton::Solver;
use super::point::Point;
use crate::numeric::order::sorted_by_key;
use crate::numeric::shared::Shared;
use num_complex::Complex64;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub lambda: f64,
    /// Each bus's angle in radians and voltage in pu. One with no supply has zeros.
    buses: Shared<[f64; 2]>,
    /// The buses whose generators are at a reactive limit, in ascending order.
    at_limits: Vec<(usize, Control)>,
}

/// In MW and Mvar.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// What enters the branch at each end.
    pub ends: [Complex64; 2],
}

impl Flow {
    pub fn loss(self) -> Complex64 {
        self.ends[0] + self.ends[1]
    }

    /// At the end that carries more.
    pub fn mva(self) -> f64 {
        self.ends[0].norm_sqr().max(self.ends[1].norm_sqr()).sqrt()
    }
}

impl State {
    /// `solver` must hold the controls that apply at `point`.
    pub fn of(solver: &Solver, point: &Point, buses: usize) -> Self {
        let (mut voltages, mut at_limits) = (vec![[0.0; 2]; buses], Vec::new());
        for ((node, solved), &control) in solver.network.nodes.iter().zip(&point.buses).zip(&solver.controls)
        {
            voltages[node.bus] = solved.to_array();
            if matches!(control, Control::AtMax | Control::AtMin) {
                at_limits.push((node.bus, control));
            }
        }
        at_limits.sort_unstable_by_key(|limited| limited.0);
        Self { lambda: point.lambda, buses: voltages.into(), at_limits }
    }

    /// The voltages that the case's file holds, which need not be a solution.
    pub fn saved(case: &Case) -> Self {
        let buses = case.buses.iter().map(|bus| [bus.angle_degrees.to_radians(), bus.voltage]);
        Self { lambda: 1.0, buses: buses.collect(), at_limits: Vec::new() }
    }

    /// `None` for a bus with no supply.
    pub fn voltage(&self, bus: usize) -> Option<f64> {
        Some(self.buses[bus][1]).filter(|&voltage| voltage > 0.0)
    }

    pub fn angle_degrees(&self, bus: usize) -> Option<f64> {
        self.voltage(bus).map(|_| self.buses[bus][0].to_degrees())
    }

    pub fn limit(&self, bus: usize) -> Option<Control> {
        let found = self.at_limits.binary_search_by_key(&bus, |limited| limited.0);
        found.ok().map(|index| self.at_limits[index].1)
    }

    /// A bus's load in MW and Mvar.
    pub fn load(&self, case: &Case, bus: usize) -> Complex64 {
        let bus = &case.buses[bus];
        Complex64::new(bus.p_load, bus.q_load) * self.lambda + Complex64::new(bus.p_steady, bus.q_steady)
    }

    /// For each branch of the case. `None` for one that carries nothing.
    pub fn flows(&self, case: &Case) -> Vec<Option<Flow>> {
        let phasors: Vec<Complex64> =
            self.buses.iter().map(|&[angle, voltage]| phasor(voltage, angle)).collect();
        let flows = case.branches.iter().enumerate().map(|(index, branch)| {
            self.voltage(branch.from).filter(|_| case.conducts(branch))?;
            Some(Flow {
                ends: Line::new(index, branch, branch.ends())
                    .flows(&phasors)
                    .map(|power| power * case.base_mva),
            })
        });
        flows.collect()
    }

    /// What each bus's generators must put out to balance it, in MW and Mvar.
    pub fn generation(&self, case: &Case) -> Vec<Complex64> {
        let drawn = |(bus, [g, b]): (usize, [f64; 2])| {
            self.load(case, bus) + Complex64::new(g, -b) * self.buses[bus][1].powi(2)
        };
        let mut outputs: Vec<Complex64> = case.shunts().into_iter().enumerate().map(drawn).collect();
        for (branch, flow) in case.branches.iter().zip(self.flows(case)) {
            let ends = flow.into_iter().flat_map(|flow| branch.ends().into_iter().zip(flow.ends));
            ends.for_each(|(bus, power)| outputs[bus] += power);
        }
        outputs
    }

    /// The real buses with a supply, lowest voltage first.
    pub fn weakest_first(&self, case: &Case) -> Vec<usize> {
        let mut buses: Vec<usize> = (0..self.buses.len()).collect();
        buses.retain(|&bus| self.voltage(bus).is_some() && !case.buses[bus].is_star);
        // Rounded, so that an unloaded spur ties with its parent.
        buses =
            sorted_by_key(buses, |&bus| ((self.buses[bus][1] * 1e9).round() as u64, case.buses[bus].number));
        buses
    }

    /// Makes these the voltages that `case` starts from, where no generator sets them.
    pub fn save_in(&self, case: &mut Case) {
        for (bus, &[angle, voltage]) in case.buses.iter_mut().zip(&self.buses).filter(|pair| pair.1[1] > 0.0)
        {
            (bus.voltage, bus.angle_degrees) = (voltage, angle.to_degrees());
        }
    }
}

/// The largest differences between solved voltages and those that the file had saved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Departure {
    pub voltage_pu: f64,
    pub voltage_bus: u32,
    pub angle_degrees: f64,
    pub angle_bus: u32,
}

impl Departure {
    /// `None` where the file saved a flat start, and no solution.
    pub fn of(state: &State, case: &Case) -> Option<Self> {
        let buses = (0..case.buses.len()).filter(|&bus| !case.buses[bus].is_star);
        let first_angle = case.buses.first()?.angle_degrees;
        case.buses.iter().find(|bus| bus.angle_degrees != first_angle)?;
        let largest = |difference: &dyn Fn(usize) -> Option<f64>| {
            let differences =
                buses.clone().filter_map(|bus| Some((difference(bus)?.abs(), case.buses[bus].number)));
            differences.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let (voltage_pu, voltage_bus) = largest(&|bus| Some(state.voltage(bus)? - case.buses[bus].voltage))?;
        let (angle_degrees, angle_bus) = largest(&|bus| {
            Some(
                (state.angle_degrees(bus)? - case.buses[bus].angle_degrees + 180.0).rem_euclid(360.0) - 180.0,
            )
        })?;
        Some(Self { voltage_pu, voltage_bus, angle_degrees, angle_bus })
    }
}
