//! Levenberg-Marquardt training: each epoch solves (JᵀJ + μI) d = Jᵀe and moves the weights by d.
//! The damping μ follows Nielsen's rule, from how much of the predicted fall in error came true.

use super::derivatives::{NormalEquations, normal_equations};
use super::{Mlp, Pass};
use nalgebra::DMatrix;

const FIRST_DAMPING: f64 = 1.0;
const LEAST_DAMPING: f64 = 1e-12;
/// Past this, no step lowers the error.
const MOST_DAMPING: f64 = 1e10;

pub struct Trainer {
    pub network: Mlp,
    inputs: DMatrix<f64>,
    targets: DMatrix<f64>,
    pass: Pass,
    errors: DMatrix<f64>,
    damping: f64,
}

impl Trainer {
    pub fn new(inputs: &DMatrix<f64>, outputs: &DMatrix<f64>, hidden: usize, seed: u64) -> Self {
        let network = Mlp::new(inputs, outputs, hidden, seed);
        let (inputs, targets) = (network.scale_inputs(inputs), network.scale_outputs(outputs));
        let pass = network.shape.forward(&network.weights, &inputs);
        Self { errors: &targets - &pass.outputs, network, inputs, targets, pass, damping: FIRST_DAMPING }
    }

    /// On the training samples, in the outputs' own units.
    pub fn mse(&self) -> f64 {
        self.errors.norm_squared() / self.errors.len() as f64 * self.network.output_scale.powi(2)
    }

    /// Whether a step could be found that lowers the error.
    pub fn epoch(&mut self) -> bool {
        let shape = self.network.shape;
        let NormalEquations { curvature, gradient } =
            normal_equations(shape, &self.network.weights, &self.inputs, &self.pass, &self.errors);
        let mut growth = 2.0;
        while self.damping < MOST_DAMPING {
            let mut damped = curvature.clone();
            damped.set_diagonal(&curvature.diagonal().add_scalar(self.damping));
            if let Some(factor) = damped.cholesky() {
                let step = factor.solve(&gradient);
                let weights = &self.network.weights + &step;
                let pass = shape.forward(&weights, &self.inputs);
                let errors = &self.targets - &pass.outputs;
                let fall = self.errors.norm_squared() - errors.norm_squared();
                if fall > 0.0 {
                    let came_true = fall / step.dot(&(&step * self.damping + &gradient));
                    let easing = (1.0 - (2.0 * came_true - 1.0).powi(3)).max(1.0 / 3.0);
                    self.damping = (self.damping * easing).max(LEAST_DAMPING);
                    (self.network.weights, self.pass, self.errors) = (weights, pass, errors);
                    return true;
                }
            }
            self.damping *= growth;
            growth *= 2.0;
        }
        false
    }
}
