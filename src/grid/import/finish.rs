//! The last steps of an import, which are the same for every format.

use super::steps::StepKind;
use super::{Draft, Imported, Regulator};
use crate::grid::case::{BusKind, Generator};
use crate::grid::formats::Format;
use crate::grid::limits::{self, QLimits};
use crate::grid::network::Network;
use crate::grid::newton::Solver;
use crate::grid::topology::Supply;
use num_complex::Complex64;
use std::collections::{BTreeMap, BTreeSet};

/// In pu, for a branch with no impedance: too small to change a result, and large enough to solve.
const TIE_REACTANCE: f64 = 1e-6;

impl Draft {
    pub fn finish(mut self, format: Format) -> Imported {
        let case = &mut self.case;
        let pairs = case
            .branches
            .iter_mut()
            .map(|branch| ((branch.from.min(branch.to), branch.from.max(branch.to)), &mut branch.circuit));
        make_distinct(pairs);
        make_distinct(case.generators.iter_mut().map(|generator| (generator.bus, &mut generator.id)));
        for branch in &mut case.branches {
            if branch.resistance.abs() + branch.reactance.abs() < 1e-6 * TIE_REACTANCE {
                branch.reactance = TIE_REACTANCE;
                self.steps.note(StepKind::ZeroImpedance, None);
            }
        }
        self.find_slack();
        self.note_what_is_left_out();
        self.freeze_regulators();
        Imported { case: self.case, format, steps: self.steps }
    }

    /// Where no slack bus has a generator in service, the first generator bus stands in, as in MATPOWER.
    fn find_slack(&mut self) {
        let case = &mut self.case;
        let first = |kind| {
            case.running_generators()
                .map(|generator| generator.bus)
                .filter(|&bus| case.buses[bus].kind == kind)
                .min()
        };
        let is_meant = case.buses.iter().any(|bus| bus.kind == BusKind::Slack);
        if let (true, None, Some(bus)) = (is_meant, first(BusKind::Slack), first(BusKind::Generator)) {
            case.buses[bus].kind = BusKind::Slack;
            self.steps.note(StepKind::MovedSlack, None);
        }
    }

    fn note_what_is_left_out(&mut self) {
        let (case, steps) = (&self.case, &mut self.steps);
        let load = |bus: usize| Complex64::new(case.buses[bus].p_load, case.buses[bus].q_load);
        Supply::of(case).cut_off(case).for_each(|bus| steps.note_power(StepKind::Island, None, load(bus)));
        for bus in (0..case.buses.len()).filter(|&bus| case.buses[bus].kind == BusKind::Isolated) {
            steps.note_power(StepKind::IsolatedBus, None, load(bus));
        }
        for _ in case.branches.iter().filter(|branch| !branch.in_service) {
            steps.note(StepKind::BranchOutOfService, None);
        }
        for _ in case.generators.iter().filter(|generator| !generator.in_service) {
            steps.note(StepKind::GeneratorOutOfService, None);
        }
    }

    /// Solves the base case with each regulator as a generator, and keeps what its bus then puts out
    /// beyond the saved output of real generators. A case that does not solve is refused later.
    fn freeze_regulators(&mut self) {
        if self.regulators.is_empty() {
            return;
        }
        let (mut trial, mut standing_in) = (self.case.clone(), BTreeMap::new());
        for Regulator { bus, voltage, range: [q_min, q_max], step } in std::mem::take(&mut self.regulators) {
            let real = self.case.running_generators().filter(|generator| generator.bus == bus);
            let set_voltage = real.clone().last().map_or(voltage, |generator| generator.set_voltage);
            if trial.buses[bus].kind == BusKind::Load {
                trial.buses[bus].kind = BusKind::Generator;
            }
            trial.generators.push(Generator {
                bus,
                q_min,
                q_max,
                set_voltage,
                in_service: true,
                ..Generator::default()
            });
            let saved: f64 = real.map(|generator| generator.q).sum();
            let (range, ..) = standing_in.entry(bus).or_insert(([0.0; 2], saved, step));
            *range = [range[0] + q_min, range[1] + q_max];
        }
        let Ok(network) = Network::new(&trial) else { return };
        let mut solver = Solver::new(&network);
        let unlimited = limits::solve_unlimited(&mut solver, 1.0);
        if unlimited.and_then(|point| limits::enforce(QLimits::On, &mut solver, point)).is_some() {
            for (index, node) in network.nodes.iter().enumerate() {
                if let Some(&([least, most], saved, step)) = standing_in.get(&node.bus) {
                    let mvar = solver.generation(index, 1.0).im * network.base_mva - saved;
                    self.inject(node.bus, Complex64::new(0.0, mvar.max(least).min(most)), step);
                }
            }
        }
    }
}

/// Gives a name that is missing, or already taken in its place, the next free number there.
fn make_distinct<'a, Place: Ord + Copy>(named: impl Iterator<Item = (Place, &'a mut String)>) {
    let (mut taken, mut last_numbers) = (BTreeSet::new(), BTreeMap::new());
    for (place, name) in named {
        while name.is_empty() || !taken.insert((place, name.to_ascii_uppercase())) {
            let number: &mut u32 = last_numbers.entry(place).or_default();
            *number += 1;
            *name = number.to_string();
        }
    }
}
