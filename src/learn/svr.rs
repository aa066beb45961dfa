//! Support vector regression with an RBF kernel, on z-scored features.
//!
//! LIBSVM's solver finds the weights. Its own kernel is for sparse rows and took most of the time,
//! so this one is dense, and takes four rows at a time.

use crate::numeric::stats::mean_and_sd;
use libsvm_rs::cache::Cache;
use libsvm_rs::qmatrix::QMatrix;
use libsvm_rs::solver::{Solver, SolverVariant};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// LIBSVM's defaults.
const TOLERANCE: f64 = 1e-3;
const CACHE_BYTES: usize = 100 << 20;
/// Below this, the kernel is as good as zero, and its products would be slow subnormal floats.
const LEAST_EXPONENT: f32 = -60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SvrSettings {
    pub c: f64,
    pub epsilon: f64,
    /// By default one over the number of features, as scikit-learn's `scale` is on z-scores.
    pub gamma: Option<f64>,
    /// The most rows to train on, since the time grows with their square.
    pub rows: usize,
}

/// A missing value counts as its feature's mean.
pub fn fit_and_predict(
    training: &[Vec<f32>],
    target: &[f64],
    test: &[Vec<f32>],
    settings: &SvrSettings,
) -> Vec<f64> {
    let moments = |column: &Vec<f32>| {
        mean_and_sd(column.iter().filter(|value| !value.is_nan()).map(|&value| f64::from(value)))
    };
    let moments: Vec<(f64, f64)> = training.iter().map(moments).collect();
    let z_scores = |columns: &[Vec<f32>], row: usize| -> Vec<f32> {
        let scores =
            columns.iter().zip(&moments).map(|(column, (centre, sd))| (f64::from(column[row]) - centre) / sd);
        scores.map(|z| if z.is_finite() { z as f32 } else { 0.0 }).collect()
    };
    let points: Vec<Vec<f32>> = (0..target.len()).map(|row| z_scores(training, row)).collect();
    let kernel = Kernel::new(points, settings.gamma.unwrap_or(1.0 / training.len() as f64));
    let (weights, offset) = solve(&kernel, target, settings);
    let mut likeness = vec![0.0; kernel.width()];
    let predict = |row: usize| {
        kernel.fill(&z_scores(test, row), &mut likeness);
        weights.iter().zip(&likeness).map(|(weight, &likeness)| weight * f64::from(likeness)).sum::<f64>()
            + offset
    };
    (0..test.first().map_or(0, Vec::len)).map(predict).collect()
}

/// Each training row's weight, and the offset. A row has one variable for each side of the tube.
fn solve(kernel: &Kernel, target: &[f64], settings: &SvrSettings) -> (Vec<f64>, f64) {
    let (rows, count) = (target.len(), 2 * target.len());
    let signs: Vec<i8> = (0..count).map(|variable| if variable < rows { 1 } else { -1 }).collect();
    let linear: Vec<f64> = signs
        .iter()
        .zip(target.iter().cycle())
        .map(|(&sign, value)| settings.epsilon - f64::from(sign) * value)
        .collect();
    let products = Products {
        kernel,
        cache: Cache::new(rows, CACHE_BYTES),
        variables: signs.iter().zip((0..rows).cycle()).map(|(&sign, row)| (row, sign.into())).collect(),
        diagonal: vec![1.0; count],
        column: vec![0.0; count],
    };
    let (mut values, c) = (vec![0.0; count], settings.c);
    libsvm_rs::set_quiet(true);
    let solution = Solver::solve(
        SolverVariant::Standard,
        count,
        Box::new(products),
        &linear,
        &signs,
        &mut values,
        c,
        c,
        TOLERANCE,
        true,
    );
    ((0..rows).map(|row| values[row] - values[rows + row]).collect(), -solution.rho)
}

struct Kernel {
    points: Vec<Vec<f32>>,
    /// The same, four points at a time and then axis by axis.
    lanes: Vec<f32x4>,
    gamma: f32,
}

impl Kernel {
    fn new(points: Vec<Vec<f32>>, gamma: f64) -> Self {
        let lane = |four: &[Vec<f32>], axis: usize| {
            f32x4::from_array(std::array::from_fn(|place| four.get(place).map_or(0.0, |point| point[axis])))
        };
        let lanes =
            points.chunks(4).flat_map(|four| (0..four[0].len()).map(move |axis| lane(four, axis))).collect();
        Self { points, lanes, gamma: gamma as f32 }
    }

    /// With room for whole lanes.
    fn width(&self) -> usize {
        self.points.len().next_multiple_of(4)
    }

    /// With its value between `point` and each training row.
    fn fill(&self, point: &[f32], row: &mut [f32]) {
        for (values, lanes) in row.as_chunks_mut().0.iter_mut().zip(self.lanes.chunks_exact(point.len())) {
            let distances = lanes
                .iter()
                .zip(point)
                .fold(f32x4::ZERO, |sum, (&lane, &own)| sum + (lane - own) * (lane - own));
            *values = (distances * -self.gamma).fast_max(f32x4::splat(LEAST_EXPONENT)).exp().to_array();
        }
    }
}

/// The kernel's values with the variables' signs, in the order that the solver has put them in.
struct Products<'a> {
    kernel: &'a Kernel,
    cache: Cache,
    /// Each one's row and sign.
    variables: Vec<(usize, f32)>,
    diagonal: Vec<f64>,
    column: Vec<f32>,
}

impl QMatrix for Products<'_> {
    fn get_q(&mut self, variable: usize, length: usize) -> &[f32] {
        let (row, sign) = self.variables[variable];
        let (values, filled) = self.cache.get_data(row, self.kernel.width());
        if filled < self.kernel.width() {
            self.kernel.fill(&self.kernel.points[row], values);
        }
        for (entry, &(other, other_sign)) in self.column[..length].iter_mut().zip(&self.variables) {
            *entry = sign * other_sign * values[other];
        }
        &self.column[..length]
    }

    fn get_qd(&self) -> &[f64] {
        &self.diagonal
    }

    fn swap_index(&mut self, a: usize, b: usize) {
        self.variables.swap(a, b);
    }
}
