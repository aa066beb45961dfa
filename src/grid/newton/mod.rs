//! Newton's method for the power flow, with any one coordinate held.
//!
//! The Jacobian is singular at the nose. There an angle or voltage is held and λ is free: the held
//! coordinate gets an identity row too, which makes the matrix J' regular again, and the equation
//! that it displaced gives dλ. With mismatch F and load growth g:
//!
//! ```text
//! J' u = F        J' w = g        dx = u + w dλ        row·dx = F(held) + g(held) dλ
//! ```

mod chord;
mod equations;

pub use chord::Target;

use super::network::{Control, Network, Node};
use super::point::{Parameter, Point};
use crate::numeric::block::Block;
use num_complex::Complex64;
use wide::f64x2;

/// The largest mismatch of a solution, in pu.
const TOLERANCE: f64 = 1e-10;
/// Beside a very low impedance, rounding alone leaves a mismatch of this much of S(i,i).
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// From a mismatch of this many pu, Newton's method does not come back.
const HOPELESS: f64 = 1e9;

pub struct Solver<'a> {
    pub network: &'a Network,
    pub controls: Vec<Control>,
    /// How many Jacobians were factorised: the measure of work in tests.
    pub factorisations: usize,
    phasors: Vec<Complex64>,
    injections: Vec<Complex64>,
    jacobian: Vec<Block>,
    /// F, and after a solve dx.
    change: Vec<f64x2>,
    /// g, and after a solve w.
    sensitivity: Vec<f64x2>,
    /// Set while `jacobian` and `sensitivity` are as [`Self::tangent`] left them.
    factors: Option<Factors>,
}

struct Factors {
    controls: Vec<Control>,
    anchor: Parameter,
    tangent: Point,
}

impl<'a> Solver<'a> {
    pub fn new(network: &'a Network) -> Self {
        let size = network.nodes.len();
        Self {
            network,
            controls: network.nodes.iter().map(|node| node.control).collect(),
            factorisations: 0,
            phasors: vec![Complex64::ZERO; size],
            injections: vec![Complex64::ZERO; size],
            jacobian: vec![Block::default(); network.pattern.slots()],
            change: vec![f64x2::ZERO; size],
            sensitivity: vec![f64x2::ZERO; size],
            factors: None,
        }
    }

    /// The solution near `point` at its own loading, if Newton's method reaches one.
    pub fn solve(&mut self, mut point: Point, max_iterations: usize) -> Option<Point> {
        let mut mismatch = f64::INFINITY;
        for iteration in 0..=max_iterations {
            // One step from so small a mismatch nearly always ends it, and no Jacobian is needed then.
            let has_ended = mismatch < TOLERANCE.sqrt()
                && self.evaluate::<false>(&point, Parameter::Loading) <= TOLERANCE;
            if !has_ended {
                mismatch = self.evaluate::<true>(&point, Parameter::Loading);
            }
            if has_ended || mismatch <= TOLERANCE {
                return (point.lowest_voltage() > 0.0).then_some(point);
            }
            if mismatch > HOPELESS || iteration == max_iterations {
                break;
            }
            self.network.pattern.factorise(&mut self.jacobian, &mut self.change);
            self.factorisations += 1;
            for (bus, change) in point.buses.iter_mut().zip(&self.change) {
                *bus += unscaled(*change, *bus);
            }
        }
        None
    }

    /// The direction of the solution curve at `point`, in which `held` grows by 1.
    pub fn tangent(&mut self, point: &Point, held: Parameter) -> Option<Point> {
        self.evaluate::<true>(point, held);
        for (index, node) in self.network.nodes.iter().enumerate() {
            self.sensitivity[index] = pair(node.growth()) * self.equations(index);
        }
        if let Some((node, row)) = held_row(held) {
            replace_lane(&mut self.sensitivity[node], row, 0.0);
        }
        self.network.pattern.factorise(&mut self.jacobian, &mut self.sensitivity);
        self.factorisations += 1;
        self.change.fill(f64x2::ZERO);
        let lambda = match held {
            Parameter::Loading => {
                self.change.copy_from_slice(&self.sensitivity);
                1.0
            }
            Parameter::Angle(_) => self.substitute(held, 1.0),
            Parameter::Voltage(node) => self.substitute(held, 1.0 / point.voltage(node)),
        };
        let tangent = self.change_at(point, lambda);
        let is_finite = lambda.is_finite() && tangent.buses.iter().all(|bus| bus.is_finite().all());
        self.factors = is_finite.then(|| Factors {
            controls: self.controls.clone(),
            anchor: held,
            tangent: tangent.clone(),
        });
        is_finite.then_some(tangent)
    }

    /// The sign of the Jacobian's determinant times that of dλ along `direction`, at the point last
    /// differentiated. Both change at a nose, so it stays the same along one smooth curve.
    pub fn orientation(&self, direction: &Point) -> Option<f64> {
        let anchor = self.factors.as_ref()?.anchor;
        let border = held_row(anchor).map_or(1.0, |(node, row)| -self.loading_effect(node, row));
        Some(
            self.network.pattern.determinant_sign(&self.jacobian) * (border * direction.get(anchor)).signum(),
        )
    }

    /// Complex voltages at the point last solved or differentiated.
    pub fn phasors(&self) -> &[Complex64] {
        &self.phasors
    }

    /// What a node's generators put out at that point.
    pub fn generation(&self, node: usize, lambda: f64) -> Complex64 {
        let Node { load, steady_load, .. } = self.network.nodes[node];
        self.injections[node] + load * lambda + steady_load
    }

    /// How fast that output changes along `direction`.
    pub fn generation_slope(&self, node: usize, point: &Point, direction: &Point) -> Complex64 {
        let scaled = |other: usize| direction.buses[other] / f64x2::from_array([1.0, point.voltage(other)]);
        let [p, q] = self.injection_change(node, scaled).to_array();
        Complex64::new(p, q) + self.network.nodes[node].load * direction.lambda
    }

    /// Turns F into dx and returns dλ, for a given change in a held angle or voltage.
    fn substitute(&mut self, held: Parameter, held_change: f64) -> f64 {
        let displaced = held_row(held)
            .map(|(node, row)| (node, row, replace_lane(&mut self.change[node], row, held_change)));
        self.network.pattern.solve(&self.jacobian, &mut self.change);
        let Some((node, row, mismatch)) = displaced else { return 0.0 };
        let effect = self.injection_change(node, |other| self.change[other]).to_array()[row];
        let lambda_change = (mismatch - effect) / self.loading_effect(node, row);
        for (change, &sensitivity) in self.change.iter_mut().zip(&self.sensitivity) {
            *change += sensitivity * lambda_change;
        }
        lambda_change
    }

    /// row·w − g(held): how λ moves the equation that a held coordinate displaced.
    fn loading_effect(&self, node: usize, row: usize) -> f64 {
        let change = self.injection_change(node, |other| self.sensitivity[other]);
        (change - pair(self.network.nodes[node].growth())).to_array()[row]
    }

    /// dx and `lambda`, as a direction from `point`.
    fn change_at(&self, point: &Point, lambda: f64) -> Point {
        Point {
            lambda,
            buses: self.change.iter().zip(&point.buses).map(|(&dx, &bus)| unscaled(dx, bus)).collect(),
        }
    }
}

/// The node and the row of its block that a held coordinate takes over.
fn held_row(held: Parameter) -> Option<(usize, usize)> {
    match held {
        Parameter::Loading => None,
        Parameter::Angle(node) => Some((node, 0)),
        Parameter::Voltage(node) => Some((node, 1)),
    }
}

#[inline]
fn pair(power: Complex64) -> f64x2 {
    f64x2::from_array([power.re, power.im])
}

/// (dθ, dV/V) as (dθ, dV).
#[inline]
fn unscaled(change: f64x2, bus: f64x2) -> f64x2 {
    change * f64x2::from_array([1.0, bus.to_array()[1]])
}

fn replace_lane(pair: &mut f64x2, lane: usize, value: f64) -> f64 {
    let mut lanes = pair.to_array();
    let old = std::mem::replace(&mut lanes[lane], value);
    *pair = lanes.into();
    old
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::builtin::Builtin;
    use crate::grid::formats;

    fn ieee14_with_a_phase_shifter() -> Network {
        let mut case = formats::read("", Builtin::Ieee14.matpower_text()).unwrap().case;
        case.branches[7].shift_degrees = 4.0;
        Network::new(&case).unwrap()
    }

    #[test]
    fn the_jacobian_matches_finite_differences() {
        const STEP: f64 = 1e-6;
        let network = ieee14_with_a_phase_shifter();
        let (point, mut solver) = (Point::saved(&network), Solver::new(&network));
        solver.controls.fill(Control::Power);
        solver.evaluate::<true>(&point, Parameter::Loading);
        let jacobian = solver.jacobian.clone();
        for (column, unit) in
            (0..14).flat_map(|node| [[1.0, 0.0], [0.0, 1.0]].map(|unit| (node, f64x2::from_array(unit))))
        {
            let [ahead, behind] = [STEP, -STEP].map(|step| {
                let mut nudged = point.clone();
                nudged.buses[column] += unscaled(unit * step, point.buses[column]);
                solver.evaluate::<true>(&nudged, Parameter::Loading);
                solver.injections.clone()
            });
            let neighbours = network.couplings(column).iter().map(|coupling| coupling.other as usize);
            for row in neighbours.chain([column]) {
                let numeric = pair((ahead[row] - behind[row]) / (2.0 * STEP));
                let error = jacobian[network.pattern.slot(row, column)] * unit - numeric;
                assert!(error.abs().reduce_add() < 1e-7, "block {row}, {column}");
            }
        }
    }

    #[test]
    fn every_held_coordinate_gives_the_tangent_of_finite_differences() {
        let network = ieee14_with_a_phase_shifter();
        let mut solver = Solver::new(&network);
        let [behind, point, ahead] = [1.4999, 1.5, 1.5001]
            .map(|lambda| solver.solve(Point { lambda, ..Point::flat(&network) }, 8).unwrap());
        let (chord, weakest) = (ahead.moved(&behind, -1.0), point.weakest(&network));
        let load = (0..14).find(|&node| network.nodes[node].number == 14).unwrap();
        for held in [Parameter::Loading, Parameter::Angle(weakest), Parameter::Voltage(load)] {
            let tangent = solver.tangent(&point, held).unwrap();
            let error = tangent.moved(&chord, -1.0 / chord.get(held)).largest(1.0).1;
            assert!(error < 1e-5, "{held:?}: {error}");
            assert_eq!(solver.orientation(&chord), Some(1.0), "{held:?}");
        }
    }

    #[test]
    fn a_flat_start_converges_in_four_iterations() {
        let network = ieee14_with_a_phase_shifter();
        let mut solver = Solver::new(&network);
        assert!(solver.solve(Point::flat(&network), 4).is_some());
        assert!(solver.solve(Point::flat(&network), 2).is_none());
    }
}
