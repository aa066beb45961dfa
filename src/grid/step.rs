//! One step along the solution curve: predict along the tangent, correct with the fastest-changing
//! coordinate held, and cut the step short at the first thing that happens on it.

use super::limits::{EXCESS_TOLERANCE, Switch};
use super::newton::Solver;
use super::point::{Parameter, Point};
use crate::numeric::root::false_position;

pub const CORRECTOR_ITERATIONS: usize = 8;
/// A correction above this share of the step may have jumped to another branch.
const MAX_BEND: f64 = 0.3;
/// dλ per unit of the held coordinate that counts as zero. The error in λ is about its square.
const TURN_TOLERANCE: f64 = 1e-8;
/// How far outside the step, in the held coordinate, rounding may put a located point.
const BRACKET_SLACK: f64 = 1e-6;
/// An excess or a slope within this of zero is zero.
const ON_THRESHOLD: f64 = 1e-10;

/// Where a step starts.
pub struct Origin<'a> {
    pub point: &'a Point,
    /// Points the way of travel. Its largest coordinate has size 1.
    pub direction: &'a Point,
    /// Each possible switch, with its excess at `point`.
    pub watched: &'a [(Switch, f64)],
    pub rising: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    /// The step ran its whole length.
    Plain,
    Switch(Switch),
    /// λ is at a maximum or a minimum.
    Turn,
    BaseLoad,
}

pub struct Step {
    pub end: Point,
    /// The tangent at `end`, pointing onwards, before any switch there.
    pub direction: Point,
    pub held: Parameter,
    pub landing: Landing,
    /// The size of the correction over that of the step.
    pub bend: f64,
}

impl Origin<'_> {
    /// A step of no length, where a switch is on its threshold and about to cross it. Identical
    /// generators reach their limits together. `solver` must be at the origin.
    pub fn switch_in_place(&self, solver: &Solver) -> Option<Step> {
        let &(switch, _) = self.watched.iter().find(|(switch, excess)| {
            *excess > -ON_THRESHOLD && switch.excess_slope(solver, self.point, self.direction) > ON_THRESHOLD
        })?;
        let (end, direction) = (self.point.clone(), self.direction.clone());
        Some(Step { end, direction, held: Parameter::Loading, landing: Landing::Switch(switch), bend: 0.0 })
    }

    /// `None` where a shorter step is needed. Otherwise `solver` is left at the step's end.
    pub fn step(&self, solver: &mut Solver, length: f64) -> Option<Step> {
        let held = self.direction.largest(self.point.lambda).0;
        let predicted = self.point.moved(self.direction, length);
        let mut end = solver.solve(predicted.clone(), held, CORRECTOR_ITERATIONS)?;
        let bend = end.moved(&predicted, -1.0).largest(self.point.lambda).1 / length;
        if bend > MAX_BEND {
            return None;
        }
        let mut landing = Landing::Plain;
        // Switches are ordered by a linear estimate, so an earlier one may show once the step is cut.
        let mut cuts = 0..self.watched.len();
        while let Some((switch, share)) = self.first_due(solver, &end) {
            cuts.next()?;
            // On its threshold at the start, yet not due there: it left and came back within the step.
            if share == 0.0 {
                return None;
            }
            let located = switch.locate(solver, self.point.towards(&end, share), CORRECTOR_ITERATIONS)?;
            (end, landing) = (self.within(located, &end, held)?, Landing::Switch(switch));
        }
        let mut direction = self.onward_tangent(solver, &end, held)?;
        if (direction.lambda > 0.0) != self.rising {
            (end, direction) = self.locate_turn(solver, &end, direction.lambda, held)?;
            landing = Landing::Turn;
        }
        if !self.rising && end.lambda < 1.0 {
            let share = (self.point.lambda - 1.0) / (self.point.lambda - end.lambda);
            let guess = Point { lambda: 1.0, ..self.point.towards(&end, share) };
            let located = solver.solve(guess, Parameter::Loading, CORRECTOR_ITERATIONS)?;
            (end, landing) = (self.within(located, &end, held)?, Landing::BaseLoad);
        }
        Some(Step { end, direction, held, landing, bend })
    }

    /// Of the switches that are due at `end`, the one that fell due first, and about where.
    fn first_due(&self, solver: &Solver, end: &Point) -> Option<(Switch, f64)> {
        let due = self.watched.iter().filter_map(|&(switch, before)| {
            let (before, after) =
                (if before > -ON_THRESHOLD { 0.0 } else { before }, switch.excess(solver, end));
            (after > EXCESS_TOLERANCE).then(|| (switch, before / (before - after)))
        });
        due.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Keeps a located point only if it lies on this step.
    fn within(&self, located: Point, end: &Point, held: Parameter) -> Option<Point> {
        let (start, stop, value) = (self.point.get(held), end.get(held), located.get(held));
        let between = (start.min(stop) - BRACKET_SLACK..=start.max(stop) + BRACKET_SLACK).contains(&value);
        let distance = |point: &Point| point.moved(self.point, -1.0).largest(self.point.lambda).1;
        (between && distance(&located) <= 1.5 * distance(end) + BRACKET_SLACK).then_some(located)
    }

    fn onward_tangent(&self, solver: &mut Solver, point: &Point, held: Parameter) -> Option<Point> {
        let mut tangent = solver.tangent(point, held)?;
        tangent.scale(self.direction.get(held).signum());
        Some(tangent)
    }

    /// The point where dλ is zero, and the tangent there.
    fn locate_turn(
        &self,
        solver: &mut Solver,
        end: &Point,
        end_slope: f64,
        held: Parameter,
    ) -> Option<(Point, Point)> {
        let start_slope = self.direction.lambda / self.direction.get(held).abs();
        // A step that starts on a turn would find that one again.
        if !self.rising && start_slope.abs() <= TURN_TOLERANCE {
            return None;
        }
        let (mut nearest, mut nearest_share) = (end.clone(), 1.0);
        let chord = end.moved(self.point, -1.0);
        false_position((0.0, start_slope), (1.0, end_slope), TURN_TOLERANCE, |share| {
            let point =
                solver.solve(nearest.moved(&chord, share - nearest_share), held, CORRECTOR_ITERATIONS)?;
            let tangent = self.onward_tangent(solver, &point, held)?;
            (nearest, nearest_share) = (point.clone(), share);
            Some((tangent.lambda, (point, tangent)))
        })
    }
}
