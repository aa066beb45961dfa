//! Turns each feature into one byte a row: 0 for a missing value, then quantile bins from 1.

use super::threshold_between;
use serde::{Deserialize, Serialize};

/// Rows are handled this many at a time, one bit each.
pub const BLOCK_ROWS: usize = 64;
pub const MAX_BINS: usize = 255;
/// Quantiles come from at most about twice this many rows for each bin.
const ROWS_PER_BIN: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct Binner {
    /// For each feature, the ascending values above which the next bin starts.
    edges: Vec<Vec<f32>>,
}

/// The same bins twice: by column to route rows, and by row to build histograms.
pub struct Binned {
    pub rows: usize,
    /// Padded to whole blocks.
    pub columns: Vec<Vec<[u8; BLOCK_ROWS]>>,
    /// For each row, a byte for each feature.
    pub records: Vec<u8>,
    /// For each feature, with the bin for missing values.
    pub bin_counts: Vec<usize>,
}

impl Binner {
    pub fn fit<'a>(columns: impl Iterator<Item = &'a [f32]>, max_bins: usize) -> Self {
        Self { edges: columns.map(|column| edges(column, max_bins.min(MAX_BINS))).collect() }
    }

    pub fn bin(&self, columns: &[Vec<f32>], rows: usize) -> Binned {
        let columns: Vec<_> =
            columns.iter().zip(&self.edges).map(|(column, edges)| bin_column(column, edges)).collect();
        let records = interleave(&columns);
        Binned {
            rows,
            columns,
            records,
            bin_counts: self.edges.iter().map(|edges| edges.len() + 2).collect(),
        }
    }
}

/// A block at a time, so that each record is written while it is in the cache.
fn interleave(columns: &[Vec<[u8; BLOCK_ROWS]>]) -> Vec<u8> {
    let width = columns.len();
    let mut records = vec![0; columns[0].len() * BLOCK_ROWS * width];
    for (block, records) in records.chunks_mut(BLOCK_ROWS * width).enumerate() {
        for (feature, column) in columns.iter().enumerate() {
            records[feature..]
                .iter_mut()
                .step_by(width)
                .zip(&column[block])
                .for_each(|(slot, &bin)| *slot = bin);
        }
    }
    records
}

fn edges(column: &[f32], max_bins: usize) -> Vec<f32> {
    // Multiples of the golden ratio spread evenly, and never fall in step with a table's own period.
    const GOLDEN: u32 = 0x9e37_79b9;
    let wanted = ROWS_PER_BIN * max_bins;
    let mut values = if column.len() <= 2 * wanted {
        column.to_vec()
    } else {
        let place = |draw: u32| (u64::from(draw.wrapping_mul(GOLDEN)) * column.len() as u64) >> 32;
        (0..wanted as u32).map(|draw| column[place(draw) as usize]).collect()
    };
    values.retain(|value| !value.is_nan());
    sort(&mut values);
    let runs: Vec<&[f32]> = values.chunk_by(|a, b| a == b).collect();
    let (mut edges, mut in_bin, mut rows_left) = (Vec::new(), 0, values.len());
    for (index, pair) in runs.windows(2).enumerate() {
        in_bin += pair[0].len();
        // Shares are worked out again for each bin, so that one common value does not use up many.
        let bins_left = max_bins - edges.len();
        let full = (2 * in_bin + pair[1].len()) * bins_left > 2 * rows_left;
        if bins_left > 1 && (full || runs.len() - index <= bins_left) {
            edges.push(threshold_between(pair[0][0], pair[1][0]));
            rows_left -= std::mem::take(&mut in_bin);
        }
    }
    edges
}

/// As integers, which compare in one step.
fn sort(values: &mut [f32]) {
    // Flipping a negative float's other bits makes it order as an integer, and a second flip undoes that.
    let flip = |bits: &mut i32| *bits ^= (*bits >> 31) & i32::MAX;
    let bits: &mut [i32] = bytemuck::cast_slice_mut(values);
    bits.iter_mut().for_each(flip);
    bits.sort_unstable();
    bits.iter_mut().for_each(flip);
}

fn bin_column(column: &[f32], edges: &[f32]) -> Vec<[u8; BLOCK_ROWS]> {
    // A search of fixed depth in a full table has no branch and no bounds check.
    let mut table = [f32::INFINITY; 256];
    table[1..=edges.len()].copy_from_slice(edges);
    let mut blocks = vec![[0; BLOCK_ROWS]; column.len().div_ceil(BLOCK_ROWS)];
    let depth = (edges.len() + 1).next_power_of_two().ilog2();
    for (bins, values) in blocks.iter_mut().zip(column.chunks(BLOCK_ROWS)) {
        // A level at a time for the whole block, so that no search waits for its last load.
        for step in (0..depth).rev().map(|shift| 1u8 << shift) {
            bins.iter_mut().zip(values).for_each(|(below, &value)| {
                *below |= step * u8::from(table[usize::from(*below | step)] < value)
            });
        }
        bins.iter_mut().zip(values).for_each(|(bin, value)| *bin += u8::from(!value.is_nan()));
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bins(column: Vec<f32>, max_bins: usize) -> Vec<u8> {
        let rows = column.len();
        let binned = Binner::fit([&column[..]].into_iter(), max_bins).bin(&[column], rows);
        let by_row = binned.records[..rows].to_vec();
        assert_eq!(by_row, binned.columns[0].as_flattened()[..rows]);
        by_row
    }

    #[test]
    fn few_values_get_a_bin_each() {
        assert_eq!(
            bins(vec![5.0, f32::NAN, -1.0, 5.0, 5.0, 5.0, 2.0, 5f32.next_up()], 4),
            [3, 0, 1, 3, 3, 3, 2, 4]
        );
    }

    #[test]
    fn bins_are_even_beside_a_common_value() {
        let found = bins((0..200).map(|row| (row as f32 - 109.0).max(0.0)).collect(), 10);
        let sizes: Vec<usize> = found.chunk_by(|a, b| a == b).map(<[u8]>::len).collect();
        assert_eq!(sizes, [110, 10, 10, 10, 10, 10, 10, 10, 10, 10]);
    }

    #[test]
    fn a_long_column_uses_every_bin_in_order() {
        let found = bins((0..100_000).map(|row| row as f32).collect(), 255);
        assert!(found.is_sorted());
        assert_eq!((found[0], found[99_999]), (1, 255));
    }
}
