//! Plain backpropagation: each epoch takes one fixed step down the gradient of the mean squared error.

use super::derivatives::gradient;
use super::training::{Fit, Optimiser};

pub struct Backpropagation {
    pub learning_rate: f64,
}

impl Optimiser for Backpropagation {
    /// Ends where too long a step makes the error overflow.
    fn epoch(&mut self, fit: &mut Fit) -> bool {
        let step = gradient(fit) * (2.0 * self.learning_rate / fit.errors.len() as f64);
        let trial = fit.try_step(&step);
        let finite = (trial.errors.norm_squared() as f32).is_finite();
        if finite {
            fit.accept(trial);
        }
        finite
    }
}
