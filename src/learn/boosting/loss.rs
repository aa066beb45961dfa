//! The loss, and its gradients as whole numbers.

use crate::learn::tree::histogram::MAX_GRADIENT;
use crate::numeric::stats::{lower_sd, robust_sd};

/// Residuals that Huber's threshold is measured on.
const RESCALE_ROWS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Squared,
    /// Squared up to this many robust standard deviations, and linear beyond.
    Huber(f64),
    /// The same, but a residual that is far too high pulls less than one that is only high.
    Wary(f64),
}

/// In thresholds, where a wary loss starts to discount a residual, and the share of the pull that it leaves.
/// Some pull must stay, or a real group of high values would never be learned.
pub const GROSS_EXCESS: f32 = 2.0;
pub const GROSS_PULL: f32 = 0.15;

impl Loss {
    /// The size at which residuals are clipped.
    pub(super) fn clip(self, residuals: &[f32]) -> f32 {
        // The bits of a non-negative float order as it does, and integer maxima vectorise.
        let largest =
            || f32::from_bits(residuals.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0));
        let (Self::Huber(width) | Self::Wary(width)) = self else { return largest() };
        let spaced = residuals.iter().step_by(residuals.len().div_ceil(RESCALE_ROWS).max(1));
        let spaced = spaced.map(|&value| f64::from(value));
        let sd = if matches!(self, Self::Wary(_)) {
            lower_sd(spaced.clone()).min(robust_sd(spaced))
        } else {
            robust_sd(spaced)
        };
        let clip = (width * sd) as f32;
        // Where most residuals are zero, their median says nothing of the others.
        if clip > 0.0 { clip } else { largest() }
    }

    /// The residual above which the pull is discounted.
    pub(super) fn gross(self, clip: f32) -> f32 {
        if matches!(self, Self::Wary(_)) { GROSS_EXCESS * clip } else { f32::MAX }
    }
}

/// Twice the Huber loss, summed.
pub(super) fn huber_loss(residuals: &[f32], clip: f32, gross: f32) -> f32 {
    let loss = |residual: &f32| {
        let size = if gross < *residual { gross + GROSS_PULL * (residual - gross) } else { residual.abs() };
        let clipped = if size < clip { size } else { clip };
        clipped * (2.0 * size - clipped)
    };
    // Four running sums, which the compiler keeps in one register.
    let (fours, rest) = residuals.as_chunks::<4>();
    let sums =
        fours.iter().fold([0.0; 4], |sums, four| std::array::from_fn(|lane| sums[lane] + loss(&four[lane])));
    sums.into_iter().chain(rest.iter().map(loss)).sum()
}

/// Clips each residual and scales it to a whole number of at most [`MAX_GRADIENT`].
pub(super) fn quantise(residuals: &[f32], clip: f32, gross: f32, gradients: &mut [i32]) {
    // Adding 1.5 × 2²³ leaves the rounded value in the low bits, quicker than a checked conversion.
    const ROUNDER: f32 = 12_582_912.0;
    let scale = MAX_GRADIENT as f32 / clip;
    for (gradient, &residual) in gradients.iter_mut().zip(residuals) {
        let capped = if clip < residual { clip } else { residual };
        let capped = if gross < residual { GROSS_PULL * clip } else { capped };
        let clipped = if capped < -clip { -clip } else { capped };
        *gradient = (clipped * scale + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradients_are_clipped_and_rounded() {
        let mut gradients = [0; 5];
        quantise(&[-9.0, -1.0, 0.0, 0.5, 9.0], 2.0, f32::MAX, &mut gradients);
        assert_eq!(gradients, [-4, -2, 0, 1, 4].map(|quarters| quarters * MAX_GRADIENT / 4));
    }

    #[test]
    fn the_loss_is_squared_then_linear() {
        assert_eq!(huber_loss(&[0.5, -0.5, 1.0, 0.0, -3.0], 1.0, 2.0), 0.25 + 0.25 + 1.0 + 5.0);
    }
}
