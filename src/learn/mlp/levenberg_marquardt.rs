//! Levenberg-Marquardt training: each epoch solves (JᵀJ + μI) d = Jᵀe and moves the weights by d.
//! The damping μ follows Nielsen's rule, from how much of the predicted fall in error came true.

use super::derivatives::{NormalEquations, normal_equations};
use super::training::{Fit, Optimiser};

const FIRST_DAMPING: f64 = 1.0;
const LEAST_DAMPING: f64 = 1e-12;
/// Past this, no step lowers the error.
const MOST_DAMPING: f64 = 1e10;

pub struct LevenbergMarquardt {
    damping: f64,
}

impl Default for LevenbergMarquardt {
    fn default() -> Self {
        Self { damping: FIRST_DAMPING }
    }
}

impl Optimiser for LevenbergMarquardt {
    /// Ends where no step lowers the error.
    fn epoch(&mut self, fit: &mut Fit) -> bool {
        let NormalEquations { curvature, gradient } = normal_equations(fit);
        let mut growth = 2.0;
        while self.damping < MOST_DAMPING {
            let mut damped = curvature.clone();
            damped.set_diagonal(&curvature.diagonal().add_scalar(self.damping));
            if let Some(factor) = damped.cholesky() {
                let step = factor.solve(&gradient);
                let trial = fit.try_step(&step);
                let fall = fit.errors.norm_squared() - trial.errors.norm_squared();
                if fall > 0.0 {
                    let came_true = fall / step.dot(&(&step * self.damping + &gradient));
                    let easing = (1.0 - (2.0 * came_true - 1.0).powi(3)).max(1.0 / 3.0);
                    self.damping = (self.damping * easing).max(LEAST_DAMPING);
                    fit.accept(trial);
                    return true;
                }
            }
            self.damping *= growth;
            growth *= 2.0;
        }
        false
    }
}
