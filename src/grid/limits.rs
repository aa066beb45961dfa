//! Generators' reactive limits, as signed functions that are positive where a bus must switch.

use super::network::Control;
use super::newton::{Solver, Target};
use super::point::{Parameter, Point};
use serde::{Deserialize, Serialize};

/// How far past a limit or set point a bus may be, in pu, before it counts as past.
pub const EXCESS_TOLERANCE: f64 = 1e-8;
/// No solution is followed below this voltage, in pu. At a bus with no load, zero solves the equations.
pub const VOLTAGE_FLOOR: f64 = 0.02;
/// A solution with a voltage below this may be on a lower branch, so another start is tried too.
const DOUBTFUL_VOLTAGE: f64 = 0.75;
const BASE_ITERATIONS: usize = 30;
const BASE_SWITCHING_ROUNDS: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum QLimits {
    /// A generator at a limit returns to voltage control when it can.
    #[default]
    On,
    Off,
    /// A generator never leaves its limit, as in MATPOWER.
    OneWay,
}

impl QLimits {
    pub const ALL: [Self; 3] = [Self::On, Self::Off, Self::OneWay];

    /// Every switch that the present controls allow.
    pub fn possible_switches(self, solver: &Solver) -> Vec<Switch> {
        let mut switches = Vec::new();
        for (index, node) in solver.network.nodes.iter().enumerate() {
            let options: &[Control] = match (self, solver.controls[index]) {
                (Self::On | Self::OneWay, Control::Voltage) => &[Control::AtMax, Control::AtMin],
                // With no room between its limits, a generator cannot hold a voltage.
                (Self::On, Control::AtMax | Control::AtMin) if node.q_max > node.q_min => &[Control::Voltage],
                _ => &[],
            };
            switches.extend(options.iter().map(|&to| Switch {
                node: index,
                from: solver.controls[index],
                to,
            }));
        }
        switches
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    pub node: usize,
    pub from: Control,
    pub to: Control,
}

impl Switch {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// The limit that the bus reaches or leaves.
    pub fn limit(self) -> Control {
        if self.to == Control::Voltage { self.from } else { self.to }
    }

    fn sign(self) -> f64 {
        if self.limit() == Control::AtMax { 1.0 } else { -1.0 }
    }

    /// Positive where the switch is due. `point` is the one that `solver` last solved.
    pub fn excess(self, solver: &Solver, point: &Point) -> f64 {
        let node = &solver.network.nodes[self.node];
        self.sign()
            * match self.to {
                Control::AtMax => solver.generation(self.node, point.lambda).im - node.q_max,
                Control::AtMin => solver.generation(self.node, point.lambda).im - node.q_min,
                _ => point.voltage(self.node) - node.voltage,
            }
    }

    /// How fast the excess grows along `direction`.
    pub fn excess_slope(self, solver: &Solver, point: &Point, direction: &Point) -> f64 {
        self.sign()
            * match self.to {
                Control::Voltage => direction.voltage(self.node),
                _ => solver.generation_slope(self.node, point, direction).im,
            }
    }

    /// The point near `guess` at which the switch falls due. There the bus is at its limit and at
    /// its set voltage at once, so one solve with both held finds it exactly.
    pub fn locate(
        self,
        solver: &mut Solver,
        mut guess: Point,
        anchor: Parameter,
        factorisations: usize,
    ) -> Option<Point> {
        let node = &solver.network.nodes[self.node];
        guess.set(Parameter::Voltage(self.node), node.voltage);
        let target = match self.to {
            Control::AtMax => Target::Reactive { node: self.node, output: node.q_max },
            Control::AtMin => Target::Reactive { node: self.node, output: node.q_min },
            _ => Target::Held(Parameter::Voltage(self.node)),
        };
        solver.correct(guess, target, anchor, factorisations)
    }
}

/// With no reactive limits, from the saved voltages or else from a flat start.
pub fn solve_unlimited(solver: &mut Solver, lambda: f64) -> Option<Point> {
    let network = solver.network;
    let mut from = |start: Point| solver.solve(Point { lambda, ..start }, BASE_ITERATIONS);
    let (saved, flat) = (Point::saved(network), Point::flat(network));
    let first = match from(saved) {
        Some(point) if point.lowest_voltage() > DOUBTFUL_VOLTAGE => return Some(point),
        doubtful => doubtful,
    };
    let highest = [from(flat), first]
        .into_iter()
        .flatten()
        .max_by(|a, b| a.lowest_voltage().total_cmp(&b.lowest_voltage()));
    // Solved again, to leave `solver` there.
    from(highest.filter(|point| point.lowest_voltage() > VOLTAGE_FLOOR)?)
}

/// Brings a solved base case within `limits`. In each round every bus that is due switches at once.
pub fn enforce(limits: QLimits, solver: &mut Solver, mut point: Point) -> Option<Point> {
    for _ in 0..BASE_SWITCHING_ROUNDS {
        let mut due = limits.possible_switches(solver);
        due.retain(|switch| switch.excess(solver, &point) > EXCESS_TOLERANCE);
        if due.is_empty() {
            return Some(point);
        }
        for switch in due {
            solver.controls[switch.node] = switch.to;
            if switch.to == Control::Voltage {
                point.set(Parameter::Voltage(switch.node), solver.network.nodes[switch.node].voltage);
            }
        }
        point = solver.solve(point, BASE_ITERATIONS)?;
    }
    None
}
