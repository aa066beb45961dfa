//! Stochastic gradient boosting: each tree fits a random share of the rows' clipped residuals.

use super::tree::Tree;
use super::tree::binning::{BLOCK_ROWS, Binned, Binner};
use super::tree::grower::{Grower, TreeSettings};
use super::tree::histogram::MAX_GRADIENT;
use super::tree::routing::Leaves;
use crate::numeric::random::{Generator, generator};
use crate::numeric::stats::{mean, robust_sd};
use rand::Rng;

/// Huber's threshold follows the residuals as they shrink, at this interval of trees.
const RESCALE_INTERVAL: usize = 32;
/// Residuals that the threshold is measured on.
const RESCALE_ROWS: usize = 2_000;
/// The share of rows in a bag is rounded to this many binary digits.
const SUBSAMPLE_BITS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Squared,
    /// Squared up to this many robust standard deviations, and linear beyond.
    Huber(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoostSettings {
    pub max_trees: usize,
    pub learning_rate: f32,
    pub subsample: f64,
    pub max_bins: usize,
    pub loss: Loss,
    /// Stops after this many trees that do not improve the stopping rows' loss.
    pub patience: usize,
    pub tree: TreeSettings,
}

pub struct Boosted {
    binner: Binner,
    base: f32,
    learning_rate: f32,
    pub trees: Vec<Tree>,
}

impl Boosted {
    /// Trains on the first `training_rows` rows. Any others only decide how many trees to keep.
    pub fn fit(
        columns: &[Vec<f32>],
        target: &[f32],
        training_rows: usize,
        settings: &BoostSettings,
        seed: u64,
    ) -> Self {
        let binner = Binner::fit(columns.iter().map(|column| &column[..training_rows]), settings.max_bins);
        let data = binner.bin(columns, target.len());
        let base = mean(target[..training_rows].iter().map(|&value| f64::from(value))) as f32;
        let residuals = target.iter().map(|value| value - base).collect();
        let trees = boost(&data, residuals, training_rows, settings, seed);
        Self { binner, base, learning_rate: settings.learning_rate, trees }
    }

    pub fn predict(&self, columns: &[Vec<f32>], rows: usize) -> Vec<f32> {
        let data = self.binner.bin(columns, rows);
        let (mut scores, mut leaves) = (vec![self.base; rows], Leaves::new(&data));
        for tree in &self.trees {
            tree.route(&data, &mut leaves);
            tree.add_to(&mut scores, &leaves, self.learning_rate);
        }
        scores
    }
}

fn boost(
    data: &Binned,
    mut residuals: Vec<f32>,
    training_rows: usize,
    settings: &BoostSettings,
    seed: u64,
) -> Vec<Tree> {
    let (mut grower, mut random) = (Grower::new(data, settings.tree), generator(seed));
    let (mut gradients, mut bag) = (vec![0; data.rows], vec![0; training_rows.div_ceil(BLOCK_ROWS)]);
    let mut clip = settings.loss.clip(&residuals[..training_rows]);
    // One threshold throughout, so that the losses can be compared.
    let (stopping_clip, stops_early) = (clip, training_rows < data.rows);
    let stopping_loss = |residuals: &[f32]| huber_loss(&residuals[training_rows..], stopping_clip);
    let (mut trees, mut best_loss, mut best_count) = (Vec::new(), stopping_loss(&residuals), 0);
    while trees.len() < settings.max_trees && trees.len() - best_count < settings.patience && clip > 0.0 {
        quantise(&residuals[..training_rows], clip, &mut gradients);
        draw_bag(&mut bag, training_rows, settings.subsample, &mut random);
        let tree = grower.grow(&gradients, f64::from(clip) / f64::from(MAX_GRADIENT), &bag);
        tree.add_to(&mut residuals, &grower.leaves, -settings.learning_rate);
        trees.push(tree);
        let loss = stopping_loss(&residuals);
        if loss < best_loss || !stops_early {
            (best_loss, best_count) = (loss, trees.len());
        }
        if settings.loss == Loss::Squared || trees.len() % RESCALE_INTERVAL == 0 {
            clip = settings.loss.clip(&residuals[..training_rows]);
        }
    }
    trees.truncate(best_count);
    trees
}

impl Loss {
    /// The size at which residuals are clipped.
    fn clip(self, residuals: &[f32]) -> f32 {
        // The bits of a non-negative float order as it does, and integer maxima vectorise.
        let largest =
            || f32::from_bits(residuals.iter().map(|value| value.abs().to_bits()).max().unwrap_or(0));
        let Self::Huber(width) = self else { return largest() };
        let spaced = residuals.iter().step_by(residuals.len().div_ceil(RESCALE_ROWS).max(1));
        let clip = (width * robust_sd(spaced.map(|&value| f64::from(value)))) as f32;
        // Where most residuals are zero, their median says nothing of the others.
        if clip > 0.0 { clip } else { largest() }
    }
}

/// Twice the Huber loss, summed.
pub fn huber_loss(residuals: &[f32], clip: f32) -> f32 {
    let loss = |residual: &f32| {
        let size = residual.abs();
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
fn quantise(residuals: &[f32], clip: f32, gradients: &mut [i32]) {
    // Adding 1.5 × 2²³ leaves the rounded value in the low bits, quicker than a checked conversion.
    const ROUNDER: f32 = 12_582_912.0;
    let scale = MAX_GRADIENT as f32 / clip;
    for (gradient, &residual) in gradients.iter_mut().zip(residuals) {
        let capped = if clip < residual { clip } else { residual };
        let clipped = if capped < -clip { -clip } else { capped };
        *gradient = (clipped * scale + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    }
}

/// Sets the bit of each of the first `rows` rows with probability `share`.
fn draw_bag(bag: &mut [u64], rows: usize, share: f64, random: &mut Generator) {
    let digits = (share * f64::from(1 << SUBSAMPLE_BITS)).round() as u32;
    // From the last binary digit to the first: `or` averages the probability with 1, `and` with 0.
    let mix =
        |word: u64, digit: u32, coin: u64| if digits >> digit & 1 == 1 { word | coin } else { word & coin };
    for word in bag.iter_mut() {
        let start = if digits >> SUBSAMPLE_BITS == 0 { 0 } else { u64::MAX };
        *word = (digits.trailing_zeros()..SUBSAMPLE_BITS)
            .fold(start, |word, digit| mix(word, digit, random.next_u64()));
    }
    let padding = bag.len() * BLOCK_ROWS - rows;
    if let Some(last) = bag.last_mut() {
        *last &= u64::MAX >> padding;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bag_holds_its_share_of_the_rows_and_no_others() {
        let mut bag = vec![0; 1563];
        for share in [0.5, 0.8, 0.1, 1.0] {
            draw_bag(&mut bag, 100_001, share, &mut generator(1));
            let drawn: u32 = bag.iter().map(|word| word.count_ones()).sum();
            assert!((f64::from(drawn) / 100_001.0 - share).abs() < 0.006, "{drawn} for {share}");
            assert_eq!(bag[1562] >> 33, 0);
        }
    }

    #[test]
    fn gradients_are_clipped_and_rounded() {
        let mut gradients = [0; 5];
        quantise(&[-9.0, -1.0, 0.0, 0.5, 9.0], 2.0, &mut gradients);
        assert_eq!(gradients, [-4, -2, 0, 1, 4].map(|quarters| quarters * MAX_GRADIENT / 4));
    }

    #[test]
    fn the_loss_is_squared_then_linear() {
        assert_eq!(huber_loss(&[0.5, -0.5, 1.0, 0.0, -3.0], 1.0), 0.25 + 0.25 + 1.0 + 5.0);
    }
}
