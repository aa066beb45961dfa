//! For each feature and bin, the sum of the gradients of a leaf's rows and their number.

use super::binning::{Binned, RECORD_WIDTH};
use std::ops::{Add, Sub};

const COUNT_BITS: u32 = 22;
/// The most rows that a [`Tally`] can count.
pub const MAX_ROWS: usize = (1 << COUNT_BITS) - 1;
/// The largest gradient whose sum over [`MAX_ROWS`] rows fits the other bits.
pub const MAX_GRADIENT: i32 = 1 << (63 - 2 * COUNT_BITS);

/// A gradient sum above a count, so that one integer addition updates both. Sums are exact, so
/// they do not depend on the order of the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(i64);

impl Tally {
    #[inline]
    pub fn of_row(gradient: i32) -> Self {
        Self(i64::from(gradient) << COUNT_BITS | 1)
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0 as u32 & MAX_ROWS as u32
    }

    #[inline]
    pub fn sum(self) -> f64 {
        (self.0 >> COUNT_BITS) as f64
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Tally {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// A byte indexes this without a bounds check.
type Bins = [Tally; 256];

pub struct Histogram(Vec<Bins>);

impl Histogram {
    pub fn new(data: &Binned) -> Self {
        Self(vec![[Tally::default(); 256]; data.bin_counts.len()])
    }

    /// Each feature's bins.
    pub fn features<'a>(&'a self, data: &'a Binned) -> impl Iterator<Item = &'a [Tally]> {
        self.0.iter().zip(&data.bin_counts).map(|(bins, &count)| &bins[..count])
    }

    pub fn build(&mut self, data: &Binned, gradients: &[i32], rows: &[u32]) {
        for (bins, &count) in self.0.iter_mut().zip(&data.bin_counts) {
            bins[..count].fill(Tally::default());
        }
        for (features, records) in self.0.chunks_mut(RECORD_WIDTH).zip(&data.records) {
            let accumulate = match features.len() {
                1 => accumulate::<1>,
                2 => accumulate::<2>,
                3 => accumulate::<3>,
                4 => accumulate::<4>,
                5 => accumulate::<5>,
                6 => accumulate::<6>,
                7 => accumulate::<7>,
                _ => accumulate::<RECORD_WIDTH>,
            };
            accumulate(features, records, gradients, rows);
        }
    }

    /// Turns a parent's histogram into that of its other child.
    pub fn subtract(&mut self, data: &Binned, child: &Self) {
        for (bins, child) in self.0.iter_mut().zip(child.features(data)) {
            bins.iter_mut().zip(child).for_each(|(bin, &child)| *bin = *bin - child);
        }
    }
}

/// A constant width unrolls the loop over the features.
fn accumulate<const WIDTH: usize>(
    features: &mut [Bins],
    records: &[[u8; RECORD_WIDTH]],
    gradients: &[i32],
    rows: &[u32],
) {
    let (features, gradients) = (&mut features[..WIDTH], &gradients[..records.len()]);
    for &row in rows {
        let (record, tally) = (records[row as usize], Tally::of_row(gradients[row as usize]));
        for (bins, bin) in features.iter_mut().zip(record) {
            bins[usize::from(bin)] = bins[usize::from(bin)] + tally;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_tally_of_extreme_gradients_is_exact() {
        for gradient in [MAX_GRADIENT, -MAX_GRADIENT] {
            let tally = (0..MAX_ROWS).fold(Tally::default(), |sum, _| sum + Tally::of_row(gradient));
            assert_eq!(
                (tally.count() as usize, tally.sum()),
                (MAX_ROWS, MAX_ROWS as f64 * f64::from(gradient))
            );
        }
    }
}
