//! Solved points spaced evenly along the P-V curve of the weakest bus.

use super::continuation::Trace;
use super::network::Network;
use super::newton::Solver;
use super::step::CORRECTOR_ITERATIONS;
use super::totals::Totals;
use serde::{Deserialize, Serialize};

/// Lengths are measured on a polyline with a corner about every so many samples.
const SAMPLES_PER_CORNER: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub lambda: f64,
    /// Of the bus that is weakest at the critical point, in pu.
    pub voltage: f64,
    pub totals: Totals,
}

impl Sample {
    fn distance(&self, other: &Self) -> f64 {
        (self.lambda - other.lambda).hypot(self.voltage - other.voltage)
    }
}

pub struct Curve {
    pub samples: Vec<Sample>,
    /// The index of the sample that is the critical point.
    pub critical: usize,
}

/// `count` samples that include both ends and the critical point. `None` if one does not solve.
pub fn sample_evenly(network: &Network, trace: &Trace, count: usize) -> Option<Curve> {
    let corners = Walker::new(network, trace).corners(count)?;
    let nose = corners.partition_point(|corner| corner.place < trace.critical as f64);
    let (upper_length, length) = (corners[nose].length, corners[corners.len() - 1].length);
    let lower_gaps = ((count - 1) as f64 * (1.0 - upper_length / length)).round() as usize;
    let lower_gaps = lower_gaps.min(count - 2);
    let critical = count - 1 - lower_gaps;
    let mut walker = Walker::new(network, trace);
    let samples = (0..count).map(|index| {
        let (branch, gaps, gap) = if index <= critical {
            (&corners[..=nose], critical, index)
        } else {
            (&corners[nose..], lower_gaps, index - critical)
        };
        walker.solve(place_along(branch, gap as f64 / gaps as f64))
    });
    Some(Curve { samples: samples.collect::<Option<_>>()?, critical })
}

/// A place on the trace is a knot's index plus the share of the way to the next knot.
struct Corner {
    place: f64,
    /// Of the polyline up to here.
    length: f64,
}

fn place_along(corners: &[Corner], share: f64) -> f64 {
    let (first, last) = (&corners[0], &corners[corners.len() - 1]);
    let length = first.length + share * (last.length - first.length);
    let next = corners.partition_point(|corner| corner.length <= length);
    if share >= 1.0 || next == corners.len() {
        return last.place;
    }
    let (before, after) = (&corners[next - 1], &corners[next]);
    before.place + (after.place - before.place) * (length - before.length) / (after.length - before.length)
}

/// Solves places in ascending order, and replays the switches that it passes.
struct Walker<'a> {
    solver: Solver<'a>,
    trace: &'a Trace,
    weakest: usize,
    knots_passed: usize,
}

impl<'a> Walker<'a> {
    fn new(network: &'a Network, trace: &'a Trace) -> Self {
        let mut solver = Solver::new(network);
        solver.controls.clone_from(&trace.first_controls);
        Self { solver, trace, weakest: trace.knots[trace.critical].point.weakest(network), knots_passed: 0 }
    }

    fn solve(&mut self, place: f64) -> Option<Sample> {
        let knots = &self.trace.knots;
        let next = (place.ceil() as usize).max(1);
        for switch in knots[self.knots_passed..next].iter().filter_map(|knot| knot.switch) {
            self.solver.controls[switch.node] = switch.to;
        }
        self.knots_passed = next;
        let (from, to, share) = (&knots[next - 1].point, &knots[next].point, place - (next - 1) as f64);
        let guess = if share == 1.0 { to.clone() } else { from.towards(to, share) };
        let point = self.solver.solve(guess, knots[next].held, 2 * CORRECTOR_ITERATIONS)?;
        let totals = Totals::of(&self.solver, point.lambda);
        Some(Sample { lambda: point.lambda, voltage: point.voltage(self.weakest), totals })
    }

    /// The knots, and more points between those that are far apart.
    fn corners(mut self, count: usize) -> Option<Vec<Corner>> {
        let chords: Vec<f64> = (self.trace.knots.windows(2))
            .map(|pair| pair[1].point.moved(&pair[0].point, -1.0))
            .map(|chord| chord.lambda.hypot(chord.voltage(self.weakest)))
            .collect();
        let longest = SAMPLES_PER_CORNER * chords.iter().sum::<f64>() / count as f64;
        let mut corners = vec![Corner { place: 0.0, length: 0.0 }];
        let (mut previous, mut length) = (self.solve(0.0)?, 0.0);
        for (knot, chord) in chords.iter().enumerate() {
            let pieces = (chord / longest).ceil().max(1.0);
            for piece in 1..=pieces as usize {
                let place = knot as f64 + piece as f64 / pieces;
                let sample = self.solve(place)?;
                length += sample.distance(&previous);
                corners.push(Corner { place, length });
                previous = sample;
            }
        }
        Some(corners)
    }
}
