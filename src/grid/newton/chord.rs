//! Corrections near a point that has been differentiated, which reuse its factors.
//!
//! With one coordinate anchored, the linearised equations give one correction p. Any other is
//! p + t τ, where τ is the tangent, so one more condition can be met by the choice of t alone.
//! The factors of a nearby point serve as long as each round cuts the mismatch enough.

use super::{ROUNDING, Solver, TOLERANCE};
use crate::grid::point::{Parameter, Point};

/// A round that leaves more than this share of the mismatch calls for new factors.
const LEAST_PROGRESS: f64 = 0.1;
const MOST_ROUNDS: usize = 24;

/// The condition that picks one point of the solution curve.
#[derive(Clone, Copy)]
pub enum Target {
    /// This coordinate stays as it is in the guess.
    Held(Parameter),
    /// A node's generators put out this much reactive power.
    Reactive { node: usize, output: f64 },
}

impl Solver<'_> {
    /// The solution near `guess` that meets `target`. New factors, of which it takes at most
    /// `factorisations`, are anchored at `anchor`.
    pub fn correct(
        &mut self,
        guess: Point,
        target: Target,
        anchor: Parameter,
        mut factorisations: usize,
    ) -> Option<Point> {
        let (mut point, mut previous) = (guess, None::<(Point, f64)>);
        let mut is_stale = self.factors.as_ref().is_none_or(|factors| factors.controls != self.controls);
        let mut were_fresh = false;
        for _ in 0..MOST_ROUNDS {
            let (mismatch, gap) = (self.evaluate::<false>(&point, anchor), self.gap(target, &point));
            let error = mismatch.max(gap.abs() - self.rounding(target));
            if error <= TOLERANCE {
                return (point.lowest_voltage() > 0.0).then_some(point);
            }
            match previous.take() {
                // Old factors led astray.
                Some((before, was)) if error > was && !were_fresh => {
                    (point, is_stale) = (before, true);
                    continue;
                }
                Some((_, was)) => is_stale = error > LEAST_PROGRESS * was,
                None => {}
            }
            if !error.is_finite() {
                return None;
            }
            if is_stale {
                factorisations = factorisations.checked_sub(1)?;
                self.tangent(&point, anchor)?;
                self.evaluate::<false>(&point, anchor);
            }
            were_fresh = is_stale;
            let next = self.corrected(&point, target, gap)?;
            previous = Some((std::mem::replace(&mut point, next), error));
        }
        None
    }

    fn corrected(&mut self, point: &Point, target: Target, gap: f64) -> Option<Point> {
        let lambda = self.substitute(self.factors.as_ref()?.anchor, 0.0);
        let (mut correction, tangent) = (self.change_at(point, lambda), &self.factors.as_ref()?.tangent);
        let slope = |direction: &Point| match target {
            Target::Held(held) => direction.get(held),
            Target::Reactive { node, .. } => self.generation_slope(node, point, direction).im,
        };
        let along = -(gap + slope(&correction)) / slope(tangent);
        correction.advance(tangent, along);
        correction.advance(point, 1.0);
        if let Target::Held(held) = target {
            correction.set(held, point.get(held));
        }
        Some(correction)
    }

    fn gap(&self, target: Target, point: &Point) -> f64 {
        match target {
            Target::Held(_) => 0.0,
            Target::Reactive { node, output } => self.generation(node, point.lambda).im - output,
        }
    }

    fn rounding(&self, target: Target) -> f64 {
        if let Target::Reactive { node, .. } = target {
            ROUNDING * self.own_power(node).l1_norm()
        } else {
            0.0
        }
    }
}
