//! How far predictions are from the truth.

use crate::numeric::stats::{mean, mean_and_sd};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    pub mse: f64,
    /// `None` where the truth is constant.
    pub r2: Option<f64>,
    /// In percent of the truth, over the rows where that is not zero.
    pub max_relative_error: f64,
    pub mean_relative_error: f64,
    /// The same mean with its signs kept, so that errors cancel.
    pub mean_signed_error: f64,
}

impl Errors {
    /// Each pair is the truth and its prediction.
    pub fn of(pairs: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let mse = mean(pairs.clone().map(|(truth, predicted)| (truth - predicted).powi(2)));
        let (_, sd) = mean_and_sd(pairs.clone().map(|(truth, _)| truth));
        let relative =
            pairs.filter(|pair| pair.0 != 0.0).map(|(truth, predicted)| 100.0 * (predicted / truth - 1.0));
        Self {
            mse,
            r2: (sd > 0.0).then(|| 1.0 - mse / (sd * sd)),
            max_relative_error: relative.clone().map(f64::abs).fold(0.0, f64::max),
            mean_relative_error: mean(relative.clone().map(f64::abs)),
            mean_signed_error: mean(relative),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_a_worked_example() {
        let errors = Errors::of([(2.0, 3.0), (4.0, 3.0), (0.0, 1.0), (10.0, 10.0)].into_iter());
        assert_eq!((errors.mse, errors.max_relative_error, errors.mean_relative_error), (0.75, 50.0, 25.0));
        assert_eq!(errors.mean_signed_error, 25.0 / 3.0);
        assert!((errors.r2.unwrap() - (1.0 - 0.75 / 14.0)).abs() < 1e-15);
    }
}
