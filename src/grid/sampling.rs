//! Places spaced evenly along the P-V curve of the weakest bus.

use super::point::Point;
use super::totals::Totals;
use super::walker::Walker;
use num_complex::Complex64;
use serde::{Deserialize, Serialize};

/// Lengths are measured on a polyline with about this many corners to a sample.
const CORNERS_PER_SAMPLE: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub lambda: f64,
    /// Of the bus that is weakest at the critical point, in pu.
    pub voltage: f64,
    pub totals: Totals,
}

pub struct Places {
    /// In ascending order, with both ends of the trace and its critical point.
    pub all: Vec<f64>,
    /// The index of the critical point.
    pub critical: usize,
}

/// `None` if the curve does not solve between two knots.
pub fn even_places(walker: &mut Walker, weakest: usize, count: usize) -> Option<Places> {
    let corners = corners(walker, weakest, count)?;
    let nose = corners.partition_point(|corner| corner.place < walker.trace.critical as f64);
    let (upper_length, length) = (corners[nose].length, corners[corners.len() - 1].length);
    let lower_gaps = ((count - 1) as f64 * (1.0 - upper_length / length)).round() as usize;
    let lower_gaps = lower_gaps.min(count - 2);
    let critical = count - 1 - lower_gaps;
    let place = |index: usize| match index.checked_sub(critical + 1) {
        None => place_along(&corners[..=nose], index as f64 / critical as f64),
        Some(past) => place_along(&corners[nose..], (past + 1) as f64 / lower_gaps as f64),
    };
    Some(Places { all: (0..count).map(place).collect(), critical })
}

struct Corner {
    place: f64,
    /// Of the polyline up to here.
    length: f64,
}

fn place_along(corners: &[Corner], share: f64) -> f64 {
    let (first, last) = (&corners[0], &corners[corners.len() - 1]);
    let length = first.length + share * (last.length - first.length);
    let next = corners.partition_point(|corner| corner.length <= length);
    match share {
        ..=0.0 => first.place,
        _ if share >= 1.0 || next == corners.len() => last.place,
        _ => {
            let (before, after) = (&corners[next - 1], &corners[next]);
            before.place
                + (after.place - before.place) * (length - before.length) / (after.length - before.length)
        }
    }
}

/// The knots, and between those that are far apart, points of the parabola through their solved middle.
fn corners(walker: &mut Walker, weakest: usize, count: usize) -> Option<Vec<Corner>> {
    let on_paper = |point: &Point| Complex64::new(point.lambda, point.voltage(weakest));
    let distance = |a: Complex64, b: Complex64| (a - b).norm_sqr().sqrt();
    let knots: Vec<Complex64> = walker.trace.knots.iter().map(|knot| on_paper(&knot.point)).collect();
    let gap = knots.windows(2).map(|pair| distance(pair[0], pair[1])).sum::<f64>() / count as f64;
    let (mut corners, mut length) = (vec![Corner { place: 0.0, length: 0.0 }], 0.0);
    for (knot, pair) in knots.windows(2).enumerate() {
        let (from, to, samples) = (pair[0], pair[1], distance(pair[0], pair[1]) / gap);
        let middle = (from + to) / 2.0;
        let solved = if samples > 1.0 { on_paper(&walker.solve(knot as f64 + 0.5)?) } else { middle };
        let at = |share: f64| from + (to - from) * share + (solved - middle) * (4.0 * share * (1.0 - share));
        let pieces = (CORNERS_PER_SAMPLE * samples).ceil().max(1.0);
        for piece in (1..=pieces as u32).map(f64::from) {
            length += distance(at((piece - 1.0) / pieces), at(piece / pieces));
            corners.push(Corner { place: knot as f64 + piece / pieces, length });
        }
    }
    Some(corners)
}
