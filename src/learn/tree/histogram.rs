//! For each feature and bin, the sum of the gradients of a leaf's rows and their number.

use super::binning::Binned;
use std::ops::{Add, Sub};

/// The most features in one pass over the rows. The histograms of more would not fit the nearest cache.
const PASS_WIDTH: usize = 12;
/// Rows are taken this many at a time, so that their records are still in the cache for the next pass.
const BATCH_ROWS: usize = 2_048;
/// Records that take more than this do not fit even the last cache.
const CACHED_BYTES: usize = 1 << 24;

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
        let stride = self.0.len();
        for rows in rows.chunks(BATCH_ROWS) {
            if data.records.len() > CACHED_BYTES {
                prefetch(&data.records, stride, gradients, rows);
            }
            for (features, first) in self.0.chunks_mut(PASS_WIDTH).zip((0..).step_by(PASS_WIDTH)) {
                PASSES[features.len() - 1](features, &data.records[first..], stride, gradients, rows);
            }
        }
    }

    /// Turns a parent's histogram into that of its other child.
    pub fn subtract(&mut self, data: &Binned, child: &Self) {
        for (bins, child) in self.0.iter_mut().zip(child.features(data)) {
            bins.iter_mut().zip(child).for_each(|(bin, &child)| *bin = *bin - child);
        }
    }
}

/// Wasm has no instruction for it. A short loop of loads has many of them under way at once, where the
/// long one that adds would wait for each.
fn prefetch(records: &[u8], stride: usize, gradients: &[i32], rows: &[u32]) {
    let touch =
        |row: usize| i32::from(records[row * stride] ^ records[row * stride + stride - 1]) ^ gradients[row];
    std::hint::black_box(rows.iter().fold(0, |touched, &row| touched ^ touch(row as usize)));
}

type Pass = fn(&mut [Bins], &[u8], usize, &[i32], &[u32]);

/// By their width, since a constant one unrolls the loop over the features.
const PASSES: [Pass; PASS_WIDTH] = [
    pass::<1>, pass::<2>, pass::<3>, pass::<4>, pass::<5>, pass::<6>, pass::<7>, pass::<8>, pass::<9>,
    pass::<10>, pass::<11>, pass::<12>,
];

fn pass<const WIDTH: usize>(
    features: &mut [Bins],
    records: &[u8],
    stride: usize,
    gradients: &[i32],
    rows: &[u32],
) {
    let features = &mut features[..WIDTH];
    for &row in rows {
        let (record, tally) =
            (&records[row as usize * stride..][..WIDTH], Tally::of_row(gradients[row as usize]));
        for (bins, &bin) in features.iter_mut().zip(record) {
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
