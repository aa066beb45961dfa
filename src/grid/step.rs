//! One step along the solution curve: predict along the tangent, correct with the fastest-changing
//! coordinate held, and cut the step short at the first thing that happens on it.

use super::limits::{EXCESS_TOLERANCE, Switch};
use super::newton::{Solver, Target};
use super::point::{Parameter, Point};
use crate::numeric::root::false_position;

/// How often one correction may factorise.
pub const CORRECTOR_ITERATIONS: usize = 7;
/// A correction above this share of the step may have jumped to another branch.
const MAX_BEND: f64 = 0.3;
/// Where the orientation changes, a step has leapt to another curve that comes close. Only one as short
/// as this is taken for a true crossing, which symmetry makes.
const CROSSING_STEP: f64 = 1e-4;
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
    pub watched: &'a [Watched],
    pub rising: bool,
    /// See [`Solver::orientation`].
    pub orientation: Option<f64>,
}

/// A possible switch, as it stands at the origin.
pub struct Watched {
    pub switch: Switch,
    pub excess: f64,
    /// Of the excess, along the origin's direction.
    pub slope: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    /// The step ran its whole length.
    Plain,
    Switch(Switch),
    /// λ is at a maximum or a minimum.
    Turn,
    /// λ is 1, coming from either side.
    BaseLoad,
}

pub struct Step {
    pub end: Point,
    /// The tangent at `end`, pointing onwards. At a switch it is only an estimate, of that before it.
    pub direction: Point,
    pub held: Parameter,
    pub landing: Landing,
    /// The size of the correction over that of the step, where a whole step was tried.
    pub bend: Option<f64>,
}

impl Origin<'_> {
    /// A step of no length, where a switch is on its threshold and about to cross it. Identical
    /// generators reach their limits together.
    pub fn switch_in_place(&self) -> Option<Step> {
        let is_due = |watched: &&Watched| watched.excess > -ON_THRESHOLD && watched.slope > ON_THRESHOLD;
        let switch = self.watched.iter().find(is_due)?.switch;
        let (end, direction) = (self.point.clone(), self.direction.clone());
        Some(Step { end, direction, held: Parameter::Loading, landing: Landing::Switch(switch), bend: None })
    }

    /// Straight to the switch that the tangent reaches first, if that is within `length`. On a large
    /// network most steps end so, and this spares them the full step.
    pub fn step_to_next_switch(&self, solver: &mut Solver, length: f64) -> Option<Step> {
        let ahead = self.watched.iter().filter(|watched| watched.excess < -ON_THRESHOLD);
        let ahead = ahead.map(|watched| (watched.switch, -watched.excess / watched.slope));
        let (switch, distance) = ahead
            .filter(|(_, distance)| (0.0..length).contains(distance))
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (held, predicted) = (self.held(), self.point.moved(self.direction, distance));
        let end = switch.locate(solver, predicted.clone(), held, 2)?;
        let is_near = end.moved(&predicted, -1.0).largest(self.point.lambda).1 <= MAX_BEND * distance;
        is_near.then(|| self.cut_short(solver, end, Landing::Switch(switch), None))?
    }

    /// `None` where a shorter step is needed. Otherwise `solver` is left at the step's end.
    pub fn step(&self, solver: &mut Solver, length: f64) -> Option<Step> {
        let (held, predicted) = (self.held(), self.point.moved(self.direction, length));
        let end = solver.correct(predicted.clone(), Target::Held(held), held, CORRECTOR_ITERATIONS)?;
        let bend = end.moved(&predicted, -1.0).largest(self.point.lambda).1 / length;
        (bend <= MAX_BEND).then(|| self.cut_short(solver, end, Landing::Plain, Some(bend)))?
    }

    fn held(&self) -> Parameter {
        self.direction.largest(self.point.lambda).0
    }

    /// The step towards `end`, as far as the first thing that happens on it.
    fn cut_short(
        &self,
        solver: &mut Solver,
        mut end: Point,
        mut landing: Landing,
        bend: Option<f64>,
    ) -> Option<Step> {
        let held = self.held();
        // Switches are ordered by a linear estimate, so an earlier one may show once the step is cut.
        let mut cuts = 0..self.watched.len();
        while let Some((switch, share)) = self.first_due(solver, &end) {
            cuts.next()?;
            // On its threshold at the start, yet not due there: it left and came back within the step.
            if share == 0.0 {
                return None;
            }
            let located =
                switch.locate(solver, self.point.towards(&end, share), held, CORRECTOR_ITERATIONS)?;
            (end, landing) = (self.within(located, &end, held)?, Landing::Switch(switch));
        }
        let mut direction = match landing {
            Landing::Switch(_) if self.is_far_from_turning(&end, held) => self.direction.clone(),
            _ => self.onward_tangent(solver, &end, held).filter(|tangent| {
                self.distance(&end, held) <= CROSSING_STEP || solver.orientation(tangent) == self.orientation
            })?,
        };
        if (direction.lambda > 0.0) != self.rising {
            (end, direction) = self.locate_turn(solver, &end, direction.lambda, held)?;
            landing = Landing::Turn;
        }
        let starts_below = self.point.lambda < 1.0;
        if starts_below == self.rising && starts_below != (end.lambda < 1.0) {
            let share = (self.point.lambda - 1.0) / (self.point.lambda - end.lambda);
            let guess = Point { lambda: 1.0, ..self.point.towards(&end, share) };
            let located =
                solver.correct(guess, Target::Held(Parameter::Loading), held, CORRECTOR_ITERATIONS)?;
            (end, landing) = (self.within(located, &end, held)?, Landing::BaseLoad);
        }
        (!self.steps_over_a_switch(solver, &end, held)).then_some(Step {
            end,
            direction,
            held,
            landing,
            bend,
        })
    }

    /// How far along the origin's direction `end` is.
    fn distance(&self, end: &Point, held: Parameter) -> f64 {
        (end.get(held) - self.point.get(held)) / self.direction.get(held)
    }

    /// Whether a switch fell due on the way to `end`, by the parabola through its excess at both ends
    /// and its first slope. Near the nose, a generator's output can pass its limit and come back.
    fn steps_over_a_switch(&self, solver: &Solver, end: &Point, held: Parameter) -> bool {
        let distance = self.distance(end, held);
        self.watched.iter().any(|&Watched { switch, excess, slope }| {
            let (after, rise) = (switch.excess(solver, end), slope * distance);
            let shortfall = excess + rise - after;
            let peaks_inside = rise > 0.0 && rise < 2.0 * shortfall;
            after > EXCESS_TOLERANCE
                || (peaks_inside && excess + rise * rise / (4.0 * shortfall) > EXCESS_TOLERANCE)
        })
    }

    /// Whether λ changed on the way to `end` nearly as the tangent promised. Half as much would be a turn.
    fn is_far_from_turning(&self, end: &Point, held: Parameter) -> bool {
        ((end.lambda - self.point.lambda) / (self.distance(end, held) * self.direction.lambda) - 1.0).abs()
            < 0.2
    }

    /// Of the switches that are due at `end`, the one that fell due first, and about where.
    fn first_due(&self, solver: &Solver, end: &Point) -> Option<(Switch, f64)> {
        let due = self.watched.iter().filter_map(|&Watched { switch, excess: before, .. }| {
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
            let guess = nearest.moved(&chord, share - nearest_share);
            let point = solver.correct(guess, Target::Held(held), held, CORRECTOR_ITERATIONS)?;
            let tangent = self.onward_tangent(solver, &point, held)?;
            (nearest, nearest_share) = (point.clone(), share);
            Some((tangent.lambda, (point, tangent)))
        })
    }
}
