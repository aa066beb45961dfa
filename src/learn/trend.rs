//! A robust linear fit, in logarithms where a feature is positive, with an offset for each level of
//! a category. Trees are poor at smooth power laws, so they only fit what this leaves.

use super::boosting::{GROSS_EXCESS, GROSS_PULL};
use super::features::{Feature, columns_at};
use crate::numeric::stats::{extremes, lower_sd, mean_and_sd, median, robust_sd};
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const REWEIGHTINGS: usize = 5;
/// Huber's threshold in robust standard deviations: 95 % efficient on normal errors.
const HUBER_WIDTH: f64 = 1.345;
/// Slopes are shrunk as if by this many rows of no effect.
const SLOPE_PRIOR_ROWS: f64 = 2.0;
const LEVEL_PRIOR_ROWS: f64 = 12.0;
/// The trend levels off this many standard deviations beyond the values that it was fitted on.
const EXTRAPOLATION: f64 = 0.5;
/// Logarithms are taken where this share of a feature is positive: a stray zero does not stop it.
const POSITIVE_SHARE: f64 = 0.95;
/// A value farther out than this many standard deviations adds no more doubt.
const MOST_OVERSHOOT: f64 = 3.0;
const IMPUTATION_SWEEPS: usize = 4;
/// Rows are evaluated this many at a time, so that their matrix stays in the cache.
const BATCH_ROWS: usize = 1_024;

/// Standardises one numeric feature.
#[derive(Serialize, Deserialize)]
struct Scaler {
    logarithmic: bool,
    centre: f64,
    sd: f64,
    lowest: f64,
    highest: f64,
    /// The same two in the feature's own unit.
    bounds: [f32; 2],
}

impl Scaler {
    fn fit(values: &[f32]) -> Self {
        let mut values: Vec<f64> =
            values.iter().filter(|value| !value.is_nan()).map(|&v| f64::from(v)).collect();
        let positive = values.iter().filter(|&&value| value > 0.0).count();
        let logarithmic = positive as f64 >= POSITIVE_SHARE * values.len() as f64;
        if logarithmic {
            values = values.into_iter().filter(|&value| value > 0.0).map(f64::ln).collect();
        }
        let (centre, sd) = mean_and_sd(values.iter().copied());
        let (lowest, highest) = extremes(values);
        if lowest < highest && sd > 1e-9 * centre.abs() {
            let margin = EXTRAPOLATION * sd;
            let (lowest, highest) = (lowest - margin, highest + margin);
            let bounds = [lowest, highest].map(|bound| if logarithmic { bound.exp() } else { bound } as f32);
            Self { logarithmic, centre, sd, lowest, highest, bounds }
        } else {
            Self { logarithmic: false, centre: 0.0, sd: 1.0, lowest: 0.0, highest: 0.0, bounds: [0.0; 2] }
        }
    }

    /// In standard deviations, how far a value outside the bounds lies past where the trend levels off.
    fn overshoot(&self, value: f32) -> f64 {
        if self.lowest == self.highest {
            return 0.0;
        }
        let value = f64::from(if self.logarithmic { logarithm(value) } else { value });
        ((value - value.clamp(self.lowest, self.highest)).abs() / self.sd).min(MOST_OVERSHOOT)
    }

    fn apply(&self, value: f32) -> f64 {
        let value = if self.logarithmic { logarithm(value) } else { value };
        (f64::from(value).clamp(self.lowest, self.highest) - self.centre) / self.sd
    }
}

#[inline]
fn logarithm(value: f32) -> f32 {
    if value > 0.0 { value.ln() } else { f32::NEG_INFINITY }
}

/// The numeric features, standardised, with each missing value inferred from the row's others.
#[derive(Serialize, Deserialize)]
struct Design {
    /// A feature's index, and its scaler.
    scalers: Vec<(usize, Scaler)>,
    /// The inverse of the correlation matrix.
    precision: DMatrix<f64>,
}

impl Design {
    fn fit(features: &[&Feature], columns: &[Vec<f32>], rows: usize) -> Self {
        let numeric = (0..features.len()).filter(|&index| features[index].levels.is_none());
        let scalers: Vec<_> = numeric.map(|index| (index, Scaler::fit(&columns[index]))).collect();
        let size = scalers.len();
        let mut design = Self { scalers, precision: DMatrix::identity(size, size) };
        let matrix = design.matrix(columns, 0..rows);
        let scatter = matrix.tr_mul(&matrix) + DMatrix::identity(size, size) * SLOPE_PRIOR_ROWS;
        if let Some(factor) = (scatter / rows as f64).cholesky() {
            design.precision = factor.inverse();
        }
        design
    }

    fn matrix(&self, columns: &[Vec<f32>], rows: Range<usize>) -> DMatrix<f64> {
        let (mut matrix, mut missing) = (DMatrix::zeros(rows.len(), self.scalers.len()), Vec::new());
        for (column, (index, scaler)) in self.scalers.iter().enumerate() {
            let cells = &mut matrix.as_mut_slice()[column * rows.len()..];
            for (row, (cell, &value)) in cells.iter_mut().zip(&columns[*index][rows.clone()]).enumerate() {
                if value.is_nan() {
                    missing.push((row, column));
                } else {
                    *cell = scaler.apply(value);
                }
            }
        }
        // Gauss-Seidel sweeps towards the mean of a normal distribution, given the values that are there.
        for &(row, column) in std::iter::repeat_n(&missing, IMPUTATION_SWEEPS).flatten() {
            matrix[(row, column)] -=
                matrix.row(row).tr_dot(&self.precision.column(column)) / self.precision[(column, column)];
        }
        matrix
    }
}

#[derive(Serialize, Deserialize)]
pub struct Trend {
    design: Design,
    intercept: f64,
    slopes: DVector<f64>,
    /// A category's index, and the offset of each level. The last entry is for a missing level.
    offsets: Vec<(usize, Vec<f64>)>,
}

/// The trend at some rows.
pub struct Evaluation {
    pub values: Vec<f64>,
    /// The variance that missing and far-out features add to each value.
    pub doubts: Vec<f64>,
}

impl Trend {
    pub fn fit(features: &[&Feature], rows: &[u32], target: &[f64]) -> Self {
        Self::fit_with(features, rows, target, false)
    }

    /// A wary fit discounts values that are far too high, as [`super::boosting::Loss::Wary`] does.
    pub fn fit_with(features: &[&Feature], rows: &[u32], target: &[f64], is_wary: bool) -> Self {
        let columns = columns_at(features, rows);
        let design = Design::fit(features, &columns, rows.len());
        let matrix = design.matrix(&columns, 0..rows.len()).insert_column(0, 1.0);
        let categories =
            features.iter().enumerate().filter_map(|(index, feature)| Some((index, feature.levels?)));
        let mut offsets: Vec<_> = categories.map(|(index, levels)| (index, vec![0.0; levels + 1])).collect();
        let mut coefficients = DVector::zeros(matrix.ncols());
        coefficients[0] = median(target.iter().copied());
        let mut residuals = DVector::from_column_slice(target).add_scalar(-coefficients[0]);
        for _ in 0..REWEIGHTINGS {
            let weights = huber_weights(&residuals, is_wary);
            if let Some(change) = ridge_step(&matrix, &weights, &residuals, &coefficients) {
                residuals.gemv(-1.0, &matrix, &change, 1.0);
                coefficients += change;
            }
            for (index, offsets) in &mut offsets {
                refit_levels(offsets, &columns[*index], &weights, &mut residuals);
            }
        }
        Self { design, intercept: coefficients[0], slopes: coefficients.remove_row(0), offsets }
    }

    /// Roughly, for its degrees of freedom.
    pub fn parameters(&self) -> usize {
        self.slopes.len()
            + self.offsets.iter().map(|(_, offsets)| offsets.len().saturating_sub(2)).sum::<usize>()
    }

    /// Also replaces each category in `columns` by its offsets, which orders its levels for a tree.
    pub fn evaluate(&self, columns: &mut [Vec<f32>], rows: usize) -> Evaluation {
        let mut values = vec![self.intercept; rows];
        let mut doubts = vec![0.0; rows];
        for (values, first) in values.chunks_mut(BATCH_ROWS).zip((0..).step_by(BATCH_ROWS)) {
            let matrix = self.design.matrix(columns, first..first + values.len());
            for (cells, slope) in matrix.as_slice().chunks(values.len()).zip(&self.slopes) {
                values.iter_mut().zip(cells).for_each(|(value, cell)| *value += slope * cell);
            }
        }
        for (column, (index, scaler)) in self.design.scalers.iter().enumerate() {
            let (slope, [lowest, highest]) = (self.slopes[column], scaler.bounds);
            let doubt = slope * slope / self.design.precision[(column, column)];
            for (total, &cell) in doubts.iter_mut().zip(&columns[*index]) {
                if !(lowest..=highest).contains(&cell) {
                    *total += if cell.is_nan() { doubt } else { (slope * scaler.overshoot(cell)).powi(2) };
                }
            }
        }
        for (index, offsets) in &self.offsets {
            for (value, cell) in values.iter_mut().zip(&mut columns[*index]) {
                let offset = offsets[level(*cell, offsets)];
                *value += offset;
                *cell = offset as f32;
            }
        }
        Evaluation { values, doubts }
    }
}

/// Puts each category's levels in the order of their targets, for models that only know numbers.
#[derive(Serialize, Deserialize)]
pub struct Levels(Vec<Option<Trend>>);

impl Levels {
    pub fn fit(features: &[&Feature], rows: &[u32], target: &[f64]) -> Self {
        Self(
            features
                .iter()
                .map(|&feature| feature.levels.map(|_| Trend::fit(&[feature], rows, target)))
                .collect(),
        )
    }

    pub fn columns_at(&self, features: &[&Feature], rows: &[u32]) -> Vec<Vec<f32>> {
        let mut columns = columns_at(features, rows);
        for (column, trend) in columns.iter_mut().zip(&self.0) {
            trend.iter().for_each(|trend| drop(trend.evaluate(std::slice::from_mut(column), rows.len())));
        }
        columns
    }
}

fn level(cell: f32, offsets: &[f64]) -> usize {
    if cell.is_nan() { offsets.len() - 1 } else { cell as usize }
}

fn huber_weights(residuals: &DVector<f64>, is_wary: bool) -> DVector<f64> {
    let sd = robust_sd(residuals.iter().copied());
    let threshold = HUBER_WIDTH * if is_wary { sd.min(lower_sd(residuals.iter().copied())) } else { sd };
    residuals.map(|residual| {
        let pull =
            if is_wary && residual > f64::from(GROSS_EXCESS) * threshold { GROSS_PULL.into() } else { 1.0 };
        if threshold > 0.0 && residual.abs() > threshold { pull * threshold / residual.abs() } else { 1.0 }
    })
}

/// The change in the coefficients that solves the weighted ridge problem. The first is not shrunk.
fn ridge_step(
    matrix: &DMatrix<f64>,
    weights: &DVector<f64>,
    residuals: &DVector<f64>,
    coefficients: &DVector<f64>,
) -> Option<DVector<f64>> {
    let mut weighted = matrix.clone();
    weighted.column_iter_mut().for_each(|mut column| column.component_mul_assign(weights));
    let (mut normal, mut gradient) = (weighted.tr_mul(matrix), weighted.tr_mul(residuals));
    for slope in 1..coefficients.len() {
        normal[(slope, slope)] += SLOPE_PRIOR_ROWS;
        gradient[slope] -= SLOPE_PRIOR_ROWS * coefficients[slope];
    }
    Some(normal.cholesky()?.solve(&gradient))
}

fn refit_levels(offsets: &mut [f64], column: &[f32], weights: &DVector<f64>, residuals: &mut DVector<f64>) {
    let mut totals = vec![(0.0, LEVEL_PRIOR_ROWS); offsets.len()];
    for ((&cell, residual), weight) in column.iter().zip(residuals.iter_mut()).zip(weights.iter()) {
        let level = level(cell, offsets);
        *residual += offsets[level];
        totals[level] = (totals[level].0 + weight * *residual, totals[level].1 + weight);
    }
    offsets.iter_mut().zip(totals).for_each(|(offset, (sum, weight))| *offset = sum / weight);
    column
        .iter()
        .zip(residuals.iter_mut())
        .for_each(|(&cell, residual)| *residual -= offsets[level(cell, offsets)]);
}
