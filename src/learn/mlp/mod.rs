//! A neural network with one hidden layer and linear outputs. A hidden unit's activation is
//! (1 − e⁻ᵗᵘ) / (1 + e⁻ᵗᵘ), which is tanh where the slope t is 2.

pub mod backpropagation;
mod derivatives;
pub mod levenberg_marquardt;
pub mod training;

use crate::numeric::random::generator;
use crate::numeric::stats::{mean, mean_and_sd};
use nalgebra::{DMatrix, DMatrixView, DVector};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use wide::f64x2;

/// Small enough that no hidden unit starts saturated.
const FIRST_WEIGHTS: f64 = 0.5;

/// Samples are the rows of every matrix here.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mlp {
    shape: Shape,
    /// For each hidden unit and then each output: its bias, then its weights.
    weights: DVector<f64>,
    pub input_centres: Vec<f64>,
    pub input_sds: Vec<f64>,
    pub output_centres: Vec<f64>,
    /// One for all outputs, so that training lowers their plain mean squared error.
    pub output_scale: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Shape {
    slope: f64,
    inputs: usize,
    hidden: usize,
    outputs: usize,
}

impl Shape {
    fn hidden_weights(self) -> usize {
        (self.inputs + 1) * self.hidden
    }

    fn weights(self) -> usize {
        self.hidden_weights() + (self.hidden + 1) * self.outputs
    }

    /// Each layer as a matrix with a column for each of its units.
    fn layers(self, weights: &DVector<f64>) -> [DMatrixView<'_, f64>; 2] {
        let (first, second) = weights.as_slice().split_at(self.hidden_weights());
        [
            DMatrixView::from_slice(first, self.inputs + 1, self.hidden),
            DMatrixView::from_slice(second, self.hidden + 1, self.outputs),
        ]
    }

    /// The hidden activations and the outputs. Inputs and activations start with a column of ones.
    fn forward(self, weights: &DVector<f64>, inputs: &DMatrix<f64>) -> Pass {
        let [first, second] = self.layers(weights);
        let mut potentials = inputs * first;
        for pair in potentials.as_mut_slice().chunks_mut(2) {
            let last = pair.len() - 1;
            let exponential = (f64x2::from_array([pair[0], pair[last]]).abs() * -self.slope).exp();
            let [a, b] = ((1.0 - exponential) / (1.0 + exponential)).to_array();
            (pair[0], pair[last]) = (a.copysign(pair[0]), b.copysign(pair[last]));
        }
        let activations = potentials.insert_column(0, 1.0);
        Pass { outputs: &activations * second, activations }
    }
}

struct Pass {
    activations: DMatrix<f64>,
    outputs: DMatrix<f64>,
}

impl Mlp {
    /// An untrained network, scaled to these training samples.
    pub fn new(inputs: &DMatrix<f64>, outputs: &DMatrix<f64>, hidden: usize, slope: f64, seed: u64) -> Self {
        let shape = Shape { slope, inputs: inputs.ncols(), hidden, outputs: outputs.ncols() };
        let moments = |matrix: &DMatrix<f64>| -> (Vec<f64>, Vec<f64>) {
            let moments = matrix.column_iter().map(|column| mean_and_sd(column.iter().copied()));
            moments.map(|(centre, sd)| (centre, if sd > 0.0 { sd } else { 1.0 })).unzip()
        };
        let ((input_centres, input_sds), (output_centres, output_sds)) = (moments(inputs), moments(outputs));
        let mut random = generator(seed);
        let weights =
            DVector::from_fn(shape.weights(), |_, _| random.random_range(-FIRST_WEIGHTS..FIRST_WEIGHTS));
        Self { shape, weights, input_centres, input_sds, output_centres, output_scale: mean(output_sds) }
    }

    /// The hidden and the output layer. Each has a column for each unit: its bias, then its weights.
    pub fn layers(&self) -> [DMatrixView<'_, f64>; 2] {
        self.shape.layers(&self.weights)
    }

    pub fn predict(&self, inputs: &DMatrix<f64>) -> DMatrix<f64> {
        let scaled = self.shape.forward(&self.weights, &self.scale_inputs(inputs)).outputs;
        scaled.map_with_location(|_, column, value| value * self.output_scale + self.output_centres[column])
    }

    fn scale_inputs(&self, inputs: &DMatrix<f64>) -> DMatrix<f64> {
        let scaled = inputs.map_with_location(|_, column, value| {
            (value - self.input_centres[column]) / self.input_sds[column]
        });
        scaled.insert_column(0, 1.0)
    }

    fn scale_outputs(&self, outputs: &DMatrix<f64>) -> DMatrix<f64> {
        outputs
            .map_with_location(|_, column, value| (value - self.output_centres[column]) / self.output_scale)
    }
}
