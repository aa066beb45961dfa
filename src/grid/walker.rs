//! Solves any place on a finished trace. A place is a knot's index plus the share of the way to the next.

use super::continuation::Trace;
use super::network::Network;
use super::newton::{Solver, Target};
use super::point::Point;
use super::step::CORRECTOR_ITERATIONS;
use std::collections::VecDeque;

/// How many earlier solutions between the same two knots shape a guess.
const MEMORY: usize = 4;
/// Nearer than this to a knot or to another solution, one says too little of the curve's shape.
const LEAST_GAP: f64 = 0.005;

pub struct Walker<'a> {
    pub solver: Solver<'a>,
    pub trace: &'a Trace,
    /// How many knots' switches the solver's controls hold.
    knots_passed: usize,
    /// The latest solutions since the last knot: each one's share, and how far it lay from the chord.
    bulges: VecDeque<(f64, Point)>,
}

impl<'a> Walker<'a> {
    pub fn new(network: &'a Network, trace: &'a Trace) -> Self {
        let mut solver = Solver::new(network);
        solver.controls.clone_from(&trace.first_controls);
        Self { solver, trace, knots_passed: 0, bulges: VecDeque::new() }
    }

    /// At a knot, the controls are those before its switch.
    pub fn solve(&mut self, place: f64) -> Option<Point> {
        let next = (place.ceil() as usize).max(1);
        self.pass_knots(next);
        let (from, to, share) =
            (&self.trace.knots[next - 1], &self.trace.knots[next], place - (next - 1) as f64);
        let on_chord = if share == 1.0 { to.point.clone() } else { from.point.towards(&to.point, share) };
        // The polynomial through both knots and those solutions, in Lagrange's form.
        let (mut guess, known) =
            (on_chord.clone(), self.bulges.iter().map(|bulge| bulge.0).chain([0.0, 1.0]));
        for (at, bulge) in &self.bulges {
            let others = known.clone().filter(|other| other != at);
            guess.advance(bulge, others.map(|other| (share - other) / (at - other)).product());
        }
        let point = self.solver.correct(guess, Target::Held(to.held), to.held, 2 * CORRECTOR_ITERATIONS)?;
        if known.into_iter().all(|other| (share - other).abs() > LEAST_GAP) {
            self.bulges.push_front((share, point.moved(&on_chord, -1.0)));
            self.bulges.truncate(MEMORY);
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
        if count != passed {
            self.bulges.clear();
        }
    }
}
