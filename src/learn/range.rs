//! How far a model errs on a row, calibrated on rows that it did not train on.
//!
//! The spread of the errors is a power of the expected value, times a trend in the features. It is
//! measured by medians, and without gross excesses, so that a few of those do not widen it.

use super::features::{Examples, Feature, columns_at};
use super::folds::group_count;
use super::trend::Trend;
use crate::numeric::random::sample;
use crate::numeric::stats::{lower_sd, mean, mean_and_sd, median, robust_sd};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// The power starts at one half, with the weight of this many rows.
const POWER_PRIOR_ROWS: f64 = 500.0;
/// Half the range is at least this share of the expected value: less is rounding, not evidence.
const LEAST_RELATIVE_WIDTH: f64 = 0.02;
/// A value this many standard deviations too high says nothing of the ordinary error.
const GROSS: f64 = 3.0;
/// Medians of few errors are unsure, so a spread from this many groups is doubled, and one from more by less.
const FEW_GROUPS: f64 = 20.0;
const TRIMMINGS: usize = 4;
const PATTERN_ROWS: usize = 3_000;
/// Keeps the logarithm of a tiny error from weighing much. In standard deviations.
const ERROR_FLOOR: f64 = 0.15;
/// The least and the most that the features change a spread by.
const PATTERN_FACTORS: (f64, f64) = (0.7, 4.0);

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
    /// The variance that missing or far-out features add.
    pub doubt: f64,
}

/// An expected value, and the standard deviation of its error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Forecast {
    pub expected: f64,
    pub sd: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub expected: f64,
    pub low: f64,
    pub high: f64,
}

impl Forecast {
    /// `width` standard deviations either side.
    pub fn range(self, width: f64, scale: Scale) -> Prediction {
        let (expected, floor) =
            (self.expected, if scale == Scale::Logarithmic { 0.0 } else { f64::NEG_INFINITY });
        let half = (width * self.sd).max(LEAST_RELATIVE_WIDTH * expected.abs());
        Prediction { expected, low: (expected - half).max(floor), high: expected + half }
    }

    /// The true values that it misses by at most `tolerance` of them.
    pub fn within(self, tolerance: f64) -> Prediction {
        let (near, far) = (self.expected / (1.0 + tolerance), self.expected / (1.0 - tolerance));
        Prediction { expected: self.expected, low: near.min(far), high: near.max(far) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Spread {
    scale: Scale,
    /// The standard deviation of an error is `sd` times the expected value to this power.
    power: f64,
    sd: f64,
    pattern: Option<Pattern>,
    /// What `sd` already holds of the doubt from missing features.
    usual_doubt: f64,
}

/// Which kinds of row err more: a trend of the errors' sizes, in logarithms.
#[derive(Serialize, Deserialize)]
struct Pattern {
    trend: Trend,
    centre: f64,
    /// The share of the trend that is more than chance.
    trust: f64,
}

impl Spread {
    /// From rows, each with the estimate of a model that did not train on it.
    pub fn calibrate(examples: &Examples, rows: &[u32], estimates: &[Estimate]) -> Self {
        let scale = examples.scale;
        let with_error = |(&row, estimate): (&u32, &Estimate)| {
            (scale.undo(estimate.value), examples.target[row as usize] - scale.undo(estimate.value))
        };
        let errors: Vec<(f64, f64)> = rows.iter().zip(estimates).map(with_error).collect();
        let power = if scale == Scale::Logarithmic { spread_power(&mut errors.clone()) } else { 0.0 };
        let mut scores: Vec<f64> =
            errors.iter().map(|(expected, error)| error / expected.powf(power)).collect();
        let pattern = Pattern::fit(examples, rows, &scores);
        pattern.iter().for_each(|pattern| {
            scores
                .iter_mut()
                .zip(pattern.factors(&examples.features, rows))
                .for_each(|(score, factor)| *score /= factor)
        });
        let allowance = 1.0 + FEW_GROUPS / group_count(examples.groups, rows) as f64;
        Self {
            scale,
            power,
            sd: ordinary_sd(&scores) * allowance,
            pattern,
            usual_doubt: mean(estimates.iter().map(|estimate| estimate.doubt)),
        }
    }

    pub fn forecasts(&self, features: &[&Feature], rows: &[u32], estimates: &[Estimate]) -> Vec<Forecast> {
        let factors = self
            .pattern
            .as_ref()
            .map_or_else(|| vec![1.0; rows.len()], |pattern| pattern.factors(features, rows));
        let forecast = |(estimate, factor): (&Estimate, f64)| {
            let expected = self.scale.undo(estimate.value);
            let slope = if self.scale == Scale::Logarithmic { expected } else { 1.0 };
            let from_doubt = slope * (estimate.doubt - self.usual_doubt).max(0.0).sqrt();
            Forecast { expected, sd: (self.sd * factor * expected.powf(self.power)).hypot(from_doubt) }
        };
        estimates.iter().zip(factors).map(forecast).collect()
    }
}

impl Pattern {
    /// `None` where the errors' sizes follow the features no more than by chance.
    fn fit(examples: &Examples, rows: &[u32], scores: &[f64]) -> Option<Self> {
        let sd = Some(ordinary_sd(scores)).filter(|&sd| sd > 0.0)?;
        let ordinary = rows
            .iter()
            .zip(scores)
            .filter(|pair| *pair.1 <= GROSS * sd)
            .map(|(&row, score)| (row, (score.abs() / sd + ERROR_FLOOR).ln()));
        let (rows, sizes): (Vec<u32>, Vec<f64>) =
            sample(&ordinary.collect::<Vec<_>>(), PATTERN_ROWS, 0).into_iter().unzip();
        let trend = Trend::fit(&examples.features, &rows, &sizes);
        let (centre, explained) = mean_and_sd(
            trend.evaluate(&mut columns_at(&examples.features, &rows), rows.len()).values.into_iter(),
        );
        let by_chance = mean_and_sd(sizes.into_iter()).1.powi(2) * trend.parameters() as f64
            / group_count(examples.groups, &rows) as f64;
        let trust = 1.0 - by_chance / (explained * explained);
        (trust > 0.0).then_some(Self { trend, centre, trust })
    }

    fn factors(&self, features: &[&Feature], rows: &[u32]) -> Vec<f64> {
        let values = self.trend.evaluate(&mut columns_at(features, rows), rows.len()).values;
        values
            .into_iter()
            .map(|value| {
                (self.trust * (value - self.centre)).exp().clamp(PATTERN_FACTORS.0, PATTERN_FACTORS.1)
            })
            .collect()
    }
}

/// Without the errors that are gross excesses. The first guess is one that those cannot inflate.
fn ordinary_sd(errors: &[f64]) -> f64 {
    let trimmed = |sd: f64, _| robust_sd(errors.iter().copied().filter(|&error| error <= GROSS * sd));
    Some((0..TRIMMINGS).fold(lower_sd(errors.iter().copied()), trimmed))
        .filter(|&sd| sd > 0.0)
        .unwrap_or_else(|| robust_sd(errors.iter().copied()))
}

/// Compares the errors in the lowest and the highest third of the expected values.
fn spread_power(errors: &mut [(f64, f64)]) -> f64 {
    errors.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (rows, third) = (errors.len(), errors.len() / 3);
    let [(low, low_sd), (high, high_sd)] = [&errors[..third], &errors[rows - third..]].map(|part| {
        (
            median(part.iter().map(|pair| pair.0)),
            ordinary_sd(&part.iter().map(|pair| pair.1).collect::<Vec<_>>()),
        )
    });
    let measured = (high_sd / low_sd).ln() / (high / low).ln();
    let trust = rows as f64 / (rows as f64 + POWER_PRIOR_ROWS);
    if measured.is_nan() { 0.5 } else { 0.5 + trust * (measured.clamp(0.0, 1.0) - 0.5) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::generator;
    use rand::RngExt;

    /// Calibrates on near-normal errors of `sd(expected, level)`, with a gross one at every `gross`th
    /// row. Returns the spread that it finds at an expected value, a level and a doubt.
    fn calibrated(sd: fn(f64, u32) -> f64, gross: u32) -> impl Fn(f64, u32, f64) -> f64 {
        let (mut random, rows) = (generator(5), (0..20_000).collect::<Vec<u32>>());
        let draw = |&row: &u32| {
            let value = random.random_range(0.0..3.0f64);
            let normal = (0..12).map(|_| random.random::<f64>()).sum::<f64>() - 6.0;
            (
                value.exp() + sd(value.exp(), row % 2) * normal + 8.0 * f64::from(row % gross == 0),
                Estimate { value, doubt: 0.0 },
            )
        };
        let (target, estimates): (Vec<f64>, Vec<Estimate>) = rows.iter().map(draw).unzip();
        let feature = Feature { values: rows.iter().map(|row| (row % 2) as f32).collect(), levels: Some(2) };
        let spread = Spread::calibrate(
            &Examples { features: vec![&feature], target: &target, scale: Scale::Logarithmic, groups: &rows },
            &rows,
            &estimates,
        );
        move |expected, level, doubt| {
            spread.forecasts(&[&feature], &[level], &[Estimate { value: expected.ln(), doubt }])[0].sd
        }
    }

    #[test]
    fn the_spread_is_found_whatever_its_shape() {
        let shapes: [fn(f64, u32) -> f64; 4] = [
            |_, _| 0.3,
            |expected, _| 0.2 * expected.sqrt(),
            |expected, _| 0.1 * expected,
            |_, level| 0.2 * f64::from(level + 1),
        ];
        for sd in shapes {
            let found = calibrated(sd, u32::MAX);
            for (expected, level) in [(1.5, 0), (15.0, 1)] {
                assert!((found(expected, level, 0.0) / sd(expected, level) - 1.0).abs() < 0.12);
            }
        }
    }

    #[test]
    fn a_relative_range_is_relative_to_the_true_value() {
        let Prediction { low, high, .. } = Forecast { expected: 3.99, sd: 0.0 }.within(0.05);
        assert!((low - 3.8).abs() < 1e-12 && (high - 4.2).abs() < 1e-12);
    }

    #[test]
    fn gross_errors_in_a_seventh_of_the_rows_do_not_widen_it_and_doubt_does() {
        let found = calibrated(|_, _| 0.3, 7);
        assert!(found(5.0, 0, 0.0) < 1.05 * 0.3 && found(5.0, 0, 0.04) > 1.0);
    }
}
