//! The trained network as an estimator, which knows when it is asked something new.

use super::result::GridResult;
use super::samples::Example;
use crate::learn::mlp::Mlp;
use crate::numeric::stats::extremes;
use nalgebra::DMatrix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Familiarity {
    /// As near to a training sample as the validation samples are, so their error applies.
    OnCurve,
    /// Each input is within its training range, but no training sample has them together.
    OffCurve,
    OutOfRange,
}

pub struct Estimator {
    network: Mlp,
    training: Vec<[f64; 3]>,
    /// Each input's least and greatest value over all samples.
    pub ranges: [(f64, f64); 3],
    /// The farthest that a validation sample is from the training samples.
    reach: f64,
}

impl Estimator {
    pub fn new(result: &GridResult) -> Self {
        let inputs = |validation: bool| -> Vec<[f64; 3]> {
            let of_set = result.samples().filter(|(_, _, predicted)| predicted.validation == validation);
            of_set.map(|(system, sample, _)| Example::of(sample, system.case.base_mva).inputs).collect()
        };
        let (training, validation) = (inputs(false), inputs(true));
        let range = |input: usize| extremes(training.iter().chain(&validation).map(|inputs| inputs[input]));
        let mut estimator = Self {
            network: result.network.network.clone(),
            ranges: [0, 1, 2].map(range),
            training,
            reach: 0.0,
        };
        estimator.reach = validation.into_iter().map(|inputs| estimator.distance(inputs)).fold(0.0, f64::max);
        estimator
    }

    /// From λ and the slack bus's P and Q to both losses, all in per unit.
    pub fn estimate(&self, inputs: [f64; 3]) -> ([f64; 2], Familiarity) {
        // A value that was typed from the screen is rounded, and may lie just outside.
        let in_range = inputs
            .iter()
            .zip(self.ranges)
            .all(|(&value, (low, high))| (low - 1e-4..=high + 1e-4).contains(&value));
        let familiarity = match () {
            () if !in_range => Familiarity::OutOfRange,
            () if self.distance(inputs) > 1.01 * self.reach => Familiarity::OffCurve,
            () => Familiarity::OnCurve,
        };
        let losses = self.network.predict(&DMatrix::from_row_slice(1, 3, &inputs));
        ([losses[0], losses[1]], familiarity)
    }

    /// To the nearest training sample, in the network's scaled inputs.
    fn distance(&self, inputs: [f64; 3]) -> f64 {
        let to = |other: &[f64; 3]| {
            (0..3).map(|input| ((inputs[input] - other[input]) / self.network.input_sds[input]).powi(2)).sum()
        };
        self.training.iter().map(to).fold(f64::INFINITY, f64::min).sqrt()
    }
}
