//! Solves any place on a finished trace. A place is a knot's index plus the share of the way to the next.

use super::continuation::Trace;
use super::network::Network;
use super::newton::{Solver, Target};
use super::point::Point;
use super::step::CORRECTOR_ITERATIONS;

/// Nearer than this to a knot, a solution says too little of the curve's shape.
const EDGE: f64 = 0.01;

pub struct Walker<'a> {
    pub solver: Solver<'a>,
    pub trace: &'a Trace,
    /// How many knots' switches the solver's controls hold.
    knots_passed: usize,
    /// How far the curve lay from the chord to the next knot, as a multiple of share × (1 − share).
    bulge: Option<Point>,
}

impl<'a> Walker<'a> {
    pub fn new(network: &'a Network, trace: &'a Trace) -> Self {
        let mut solver = Solver::new(network);
        solver.controls.clone_from(&trace.first_controls);
        Self { solver, trace, knots_passed: 0, bulge: None }
    }

    /// At a knot, the controls are those before its switch.
    pub fn solve(&mut self, place: f64) -> Option<Point> {
        let next = (place.ceil() as usize).max(1);
        self.pass_knots(next);
        let (from, to, share) =
            (&self.trace.knots[next - 1], &self.trace.knots[next], place - (next - 1) as f64);
        let on_chord = if share == 1.0 { to.point.clone() } else { from.point.towards(&to.point, share) };
        let arch = share * (1.0 - share);
        let guess = self.bulge.as_ref().map_or_else(|| on_chord.clone(), |bulge| on_chord.moved(bulge, arch));
        let point = self.solver.correct(guess, Target::Held(to.held), to.held, 2 * CORRECTOR_ITERATIONS)?;
        if arch > EDGE {
            self.bulge.insert(point.moved(&on_chord, -1.0)).scale(1.0 / arch);
        }
        Some(point)
    }

    fn pass_knots(&mut self, count: usize) {
        let (knots, passed) = (&self.trace.knots, std::mem::replace(&mut self.knots_passed, count));
        for switch in knots[passed.min(count)..count].iter().filter_map(|knot| knot.switch) {
            self.solver.controls[switch.node] = switch.to;
        }
        for switch in knots[count..passed.max(count)].iter().rev().filter_map(|knot| knot.switch) {
            self.solver.controls[switch.node] = switch.from;
        }
        self.bulge.take_if(|_| count != passed);
    }
}
