//! The normal equations JᵀJ and Jᵀe, where J holds the outputs' derivatives by the weights.
//!
//! With inputs x, activations a of slope t and output weights v, the derivative of output o is
//!
//! ```text
//! v(h,o) t/2 · (1 − a(h)²) x(i)     by the weight from input i to hidden unit h
//! 1          · a(h)                 by the weight from hidden unit h to o itself
//! ```
//!
//! The left factor is the same for every sample, and the right one, the basis, for every output. So
//! the bases' dot products are taken once, and J itself is never formed.

use super::training::Fit;
use nalgebra::{DMatrix, DVector};
use wide::f64x2;

/// Dot products are taken for this many columns by this many at a time, all in registers.
const TILE: usize = 3;

pub struct NormalEquations {
    pub curvature: DMatrix<f64>,
    pub gradient: DVector<f64>,
}

/// Jᵀe alone, by propagating the errors back through the layers.
pub fn gradient(Fit { network, inputs, pass, errors, .. }: &Fit) -> DVector<f64> {
    let mut hidden_errors = errors * network.layers()[1].transpose();
    hidden_errors
        .zip_apply(&pass.activations, |error, a| *error *= network.shape.slope / 2.0 * (1.0 - a * a));
    let layers = [inputs.tr_mul(&hidden_errors.remove_column(0)), pass.activations.tr_mul(errors)];
    DVector::from_iterator(network.shape.weights(), layers.iter().flatten().copied())
}

pub fn normal_equations(Fit { network, inputs, pass, errors, .. }: &Fit) -> NormalEquations {
    let shape = network.shape;
    let (hidden_weights, per_unit, per_output) = (shape.hidden_weights(), shape.inputs + 1, shape.hidden + 1);
    let mut columns = Columns::new(inputs.nrows());
    for unit in pass.activations.as_slice().chunks(inputs.nrows()).skip(1) {
        for input in inputs.as_slice().chunks(inputs.nrows()) {
            columns.push(unit.iter().zip(input).map(|(a, x)| (1.0 - a * a) * x));
        }
    }
    for column in
        [&pass.activations, errors].into_iter().flat_map(|matrix| matrix.as_slice().chunks(inputs.nrows()))
    {
        columns.push(column.iter().copied());
    }
    let products = columns.dot_products();

    let output_weights = network.layers()[1];
    let basis = |weight: usize| match weight.checked_sub(hidden_weights) {
        None => weight,
        Some(rest) => hidden_weights + rest % per_output,
    };
    let basis: Vec<usize> = (0..shape.weights()).map(basis).collect();
    let factors = DMatrix::from_fn(shape.weights(), shape.outputs, |weight, output| {
        match weight.checked_sub(hidden_weights) {
            None => output_weights[(1 + weight / per_unit, output)] * shape.slope / 2.0,
            Some(rest) => f64::from(u8::from(rest / per_output == output)),
        }
    });
    let mut curvature = &factors * factors.transpose();
    for (mut column, &right) in curvature.column_iter_mut().zip(&basis) {
        column.iter_mut().zip(&basis).for_each(|(entry, &left)| *entry *= products[(left, right)]);
    }
    let first_error = hidden_weights + per_output;
    let gradient = DVector::from_fn(shape.weights(), |weight, _| {
        (0..shape.outputs)
            .map(|output| factors[(weight, output)] * products[(basis[weight], first_error + output)])
            .sum()
    });
    NormalEquations { curvature, gradient }
}

/// Columns of equal length, each padded with zeros to whole SIMD registers.
struct Columns {
    registers: usize,
    values: Vec<f64x2>,
}

impl Columns {
    fn new(rows: usize) -> Self {
        Self { registers: rows.div_ceil(2), values: Vec::new() }
    }

    fn push(&mut self, column: impl Iterator<Item = f64>) {
        let start = self.values.len();
        self.values.resize(start + self.registers, f64x2::ZERO);
        let slots: &mut [f64] = bytemuck::cast_slice_mut(&mut self.values[start..]);
        slots.iter_mut().zip(column).for_each(|(slot, value)| *slot = value);
    }

    /// Most of the training time is spent here. nalgebra's product has no SIMD for f64 in wasm.
    fn dot_products(mut self) -> DMatrix<f64> {
        let (length, count) = (self.registers, (self.values.len() / self.registers).next_multiple_of(TILE));
        self.values.resize(count * length, f64x2::ZERO);
        let tile = |first: usize| -> [&[f64x2]; TILE] {
            std::array::from_fn(|k| &self.values[(first + k) * length..][..length])
        };
        let mut products = DMatrix::zeros(count, count);
        for top in (0..count).step_by(TILE) {
            for side in (top..count).step_by(TILE) {
                for (row, sums) in (top..).zip(tile_products(tile(top), tile(side))) {
                    for (column, sum) in (side..).zip(sums) {
                        (products[(row, column)], products[(column, row)]) =
                            (sum.reduce_add(), sum.reduce_add());
                    }
                }
            }
        }
        products
    }
}

fn tile_products([a, b, c]: [&[f64x2]; TILE], [x, y, z]: [&[f64x2]; TILE]) -> [[f64x2; TILE]; TILE] {
    let mut sums = [[f64x2::ZERO; TILE]; TILE];
    for (((&a, &b), &c), ((&x, &y), &z)) in a.iter().zip(b).zip(c).zip(x.iter().zip(y).zip(z)) {
        for (row, left) in sums.iter_mut().zip([a, b, c]) {
            *row = [row[0] + left * x, row[1] + left * y, row[2] + left * z];
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::mlp::Mlp;
    use crate::numeric::random::generator;
    use rand::RngExt;

    #[test]
    fn match_those_of_a_finite_difference_jacobian() {
        const STEP: f64 = 1e-6;
        let mut random = generator(2);
        let mut draw = |columns| DMatrix::from_fn(7, columns, |_, _| random.random_range(-1.0..1.0));
        let (inputs, targets) = (draw(3), draw(2));
        let fit = Fit::new(Mlp::new(&inputs, &targets, 5, 3.0, 1), &inputs, &targets);
        let outputs = |weight: usize, step: f64| {
            let mut nudged = fit.network.clone();
            nudged.weights[weight] += step;
            let [first, second] = nudged.layers();
            (&fit.inputs * first).map(|potential| (1.5 * potential).tanh()).insert_column(0, 1.0) * second
        };
        assert!((&fit.pass.outputs - outputs(0, 0.0)).amax() < 1e-14);
        let slope =
            |cell, weight| (outputs(weight, STEP)[cell] - outputs(weight, -STEP)[cell]) / (2.0 * STEP);
        let jacobian = DMatrix::from_fn(14, fit.network.weights.len(), slope);
        let (found, expected) =
            (normal_equations(&fit), jacobian.tr_mul(&DVector::from_column_slice(fit.errors.as_slice())));
        assert!((found.curvature - jacobian.tr_mul(&jacobian)).amax() < 1e-8);
        assert!((found.gradient - &expected).amax() < 1e-8 && (gradient(&fit) - expected).amax() < 1e-8);
    }
}
