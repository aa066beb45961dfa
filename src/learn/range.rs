//! The range around an expected value, calibrated on rows that the model did not train on.
//!
//! The spread of the errors is taken to be a power of the expected value. Both its size and the
//! power come from medians, which a few gross errors barely move.

use crate::numeric::stats::{mean, median, robust_sd};
use serde::{Deserialize, Serialize};

/// The power starts at one half, with the weight of this many rows.
const POWER_PRIOR_ROWS: f64 = 500.0;
/// Half the range is at least this share of the expected value: less is rounding, not evidence.
const LEAST_RELATIVE_WIDTH: f64 = 0.02;

/// The scale on which a target is modelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scale {
    Linear,
    /// For a positive target whose causes multiply.
    Logarithmic,
}

impl Scale {
    pub fn apply(self, value: f64) -> f64 {
        if self == Self::Logarithmic { value.ln() } else { value }
    }

    pub fn undo(self, value: f64) -> f64 {
        if self == Self::Logarithmic { value.exp() } else { value }
    }
}

/// A model's output, on its own scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: f64,
    /// The variance that missing features add.
    pub doubt: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub expected: f64,
    pub low: f64,
    pub high: f64,
}

impl Prediction {
    /// The true values that `expected` misses by at most `tolerance` of them.
    pub fn within(expected: f64, tolerance: f64) -> Self {
        let (near, far) = (expected / (1.0 + tolerance), expected / (1.0 - tolerance));
        Self { expected, low: near.min(far), high: near.max(far) }
    }
}

pub struct Range {
    scale: Scale,
    /// Half the range, in standard deviations.
    width: f64,
    /// The standard deviation of an error is `sd` times the expected value to this power.
    power: f64,
    sd: f64,
    /// What `sd` already holds of the doubt from missing features.
    usual_doubt: f64,
}

impl Range {
    /// From true values, each with the estimate of a model that did not train on it.
    pub fn calibrate(held_out: &[(f64, Estimate)], scale: Scale, width: f64) -> Self {
        let with_error = |&(truth, estimate): &(f64, Estimate)| {
            let expected = scale.undo(estimate.value);
            (expected, truth - expected)
        };
        let mut errors: Vec<(f64, f64)> = held_out.iter().map(with_error).collect();
        let power = if scale == Scale::Logarithmic { spread_power(&mut errors) } else { 0.0 };
        let sd = robust_sd(errors.iter().map(|(expected, error)| error / expected.powf(power)));
        // As Student's t does, allow for a spread that was measured on few rows.
        let allowance = 1.0 + 5.0 / held_out.len() as f64;
        Self {
            scale,
            width,
            power,
            sd: sd * allowance,
            usual_doubt: mean(held_out.iter().map(|pair| pair.1.doubt)),
        }
    }

    pub fn around(&self, estimate: Estimate) -> Prediction {
        let expected = self.scale.undo(estimate.value);
        let (slope, floor) = match self.scale {
            Scale::Linear => (1.0, f64::NEG_INFINITY),
            Scale::Logarithmic => (expected, 0.0),
        };
        let from_missing = slope * (estimate.doubt - self.usual_doubt).max(0.0).sqrt();
        let half = self.width * (self.sd * expected.powf(self.power)).hypot(from_missing);
        let half = half.max(LEAST_RELATIVE_WIDTH * expected.abs());
        Prediction { expected, low: (expected - half).max(floor), high: expected + half }
    }
}

/// Compares the errors in the lowest and the highest third of the expected values.
fn spread_power(errors: &mut [(f64, f64)]) -> f64 {
    errors.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (rows, third) = (errors.len(), errors.len() / 3);
    let [(low, low_sd), (high, high_sd)] = [&errors[..third], &errors[rows - third..]]
        .map(|part| (median(part.iter().map(|pair| pair.0)), robust_sd(part.iter().map(|pair| pair.1))));
    let measured = (high_sd / low_sd).ln() / (high / low).ln();
    let trust = rows as f64 / (rows as f64 + POWER_PRIOR_ROWS);
    if measured.is_nan() { 0.5 } else { 0.5 + trust * (measured.clamp(0.0, 1.0) - 0.5) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::generator;
    use rand::RngExt;

    const WIDTH: f64 = 2.5;

    /// Expected values from 1 to 20, with near-normal errors of `sd(expected)`.
    fn held_out(sd: fn(f64) -> f64) -> Vec<(f64, Estimate)> {
        let mut random = generator(5);
        let row = |_| {
            let value = random.random_range(0.0..3.0f64);
            let normal = (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
            (value.exp() + sd(value.exp()) * normal, Estimate { value, doubt: 0.0 })
        };
        (0..20_000).map(row).collect()
    }

    fn half_width(range: &Range, expected: f64, doubt: f64) -> f64 {
        range.around(Estimate { value: expected.ln(), doubt }).high - expected
    }

    #[test]
    fn the_width_follows_the_spread_whatever_its_shape() {
        let shapes: [fn(f64) -> f64; 3] =
            [|_| 0.3, |expected| 0.2 * expected.sqrt(), |expected| 0.1 * expected];
        for sd in shapes {
            let range = Range::calibrate(&held_out(sd), Scale::Logarithmic, WIDTH);
            for expected in [1.5, 15.0] {
                assert!((half_width(&range, expected, 0.0) / (WIDTH * sd(expected)) - 1.0).abs() < 0.07);
            }
        }
    }

    #[test]
    fn a_relative_range_is_relative_to_the_true_value() {
        let Prediction { low, high, .. } = Prediction::within(3.99, 0.05);
        assert!((low - 3.8).abs() < 1e-12 && (high - 4.2).abs() < 1e-12);
    }

    #[test]
    fn gross_errors_barely_widen_it_and_missing_features_do() {
        let mut rows = held_out(|_| 0.3);
        rows.iter_mut().step_by(25).for_each(|row| row.0 += 8.0);
        let range = Range::calibrate(&rows, Scale::Logarithmic, WIDTH);
        assert!(half_width(&range, 5.0, 0.0) < 1.1 * WIDTH * 0.3);
        assert!(half_width(&range, 5.0, 0.04) > WIDTH * 1.0);
    }
}
