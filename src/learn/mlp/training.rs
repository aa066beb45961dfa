//! A network together with its training samples, for an optimiser to improve.

use super::{Mlp, Pass};
use nalgebra::{DMatrix, DVector};

pub trait Optimiser {
    /// Whether it moved the weights. If not, training is over.
    fn epoch(&mut self, fit: &mut Fit) -> bool;
}

pub struct Fit {
    pub network: Mlp,
    pub(super) inputs: DMatrix<f64>,
    targets: DMatrix<f64>,
    pub(super) pass: Pass,
    pub(super) errors: DMatrix<f64>,
}

pub(super) struct Trial {
    weights: DVector<f64>,
    pass: Pass,
    pub errors: DMatrix<f64>,
}

impl Fit {
    pub fn new(network: Mlp, inputs: &DMatrix<f64>, outputs: &DMatrix<f64>) -> Self {
        let (inputs, targets) = (network.scale_inputs(inputs), network.scale_outputs(outputs));
        let pass = network.shape.forward(&network.weights, &inputs);
        Self { errors: &targets - &pass.outputs, network, inputs, targets, pass }
    }

    /// On the training samples, in the outputs' own units.
    pub fn mse(&self) -> f64 {
        self.errors.norm_squared() / self.errors.len() as f64 * self.network.output_scale.powi(2)
    }

    pub(super) fn try_step(&self, step: &DVector<f64>) -> Trial {
        let weights = &self.network.weights + step;
        let pass = self.network.shape.forward(&weights, &self.inputs);
        Trial { errors: &self.targets - &pass.outputs, weights, pass }
    }

    pub(super) fn accept(&mut self, trial: Trial) {
        (self.network.weights, self.pass, self.errors) = (trial.weights, trial.pass, trial.errors);
    }
}
