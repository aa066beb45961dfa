//! Which leaf each row is in.
//!
//! Rows are never moved. A split rewrites one byte for each row, sixteen rows at a time, and so
//! routes the rows that a tree is not trained on in the same pass.

use super::Split;
use super::binning::{BLOCK_ROWS, Binned};
use bytemuck::{cast, cast_slice};
use serde::{Deserialize, Serialize};
use wide::i8x16;

type Lanes = [i8x16; BLOCK_ROWS / 16];

/// Rows are listed this many at a time, which makes the loop's exit predictable.
const BURST: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    pub feature: usize,
    pub last_left_bin: u8,
    pub missing_left: bool,
}

pub struct Leaves(Vec<Lanes>);

impl Leaves {
    pub fn new(data: &Binned) -> Self {
        Self(vec![Lanes::default(); data.rows.div_ceil(BLOCK_ROWS)])
    }

    pub fn reset(&mut self) {
        self.0.fill(Lanes::default());
    }

    /// Padded to whole blocks.
    pub fn of_rows(&self) -> &[u8] {
        cast_slice(&self.0)
    }

    /// Moves the rows on the right of `split` to `new_leaf`.
    pub fn split(&mut self, data: &Binned, split: &Split, new_leaf: u8) {
        let router = Router::new(split, new_leaf);
        for (leaves, &bins) in self.0.iter_mut().zip(&data.columns[split.rule.feature]) {
            router.route(leaves, cast(bins));
        }
    }

    /// As [`Self::split`], and sets a bit in `members` for each row that ends in the leaf `wanted`.
    pub fn split_and_mark(
        &mut self,
        data: &Binned,
        split: &Split,
        new_leaf: u8,
        wanted: u8,
        members: &mut [u64],
    ) {
        let (router, wanted) = (Router::new(split, new_leaf), i8x16::splat(wanted as i8));
        for ((leaves, &bins), members) in
            self.0.iter_mut().zip(&data.columns[split.rule.feature]).zip(members)
        {
            router.route(leaves, cast(bins));
            let bits = |lane: usize| u64::from(leaves[lane].simd_eq(wanted).to_bitmask()) << (16 * lane);
            *members = bits(0) | bits(1) | bits(2) | bits(3);
        }
    }
}

struct Router {
    leaf: i8x16,
    /// Exclusive-or with this turns the leaf's number into the new leaf's.
    flip: i8x16,
    offset: i8x16,
    threshold: i8x16,
}

impl Router {
    fn new(split: &Split, new_leaf: u8) -> Self {
        // Adding 128 lets a signed comparison order bytes. One less wraps bin 0 round to the top.
        let offset = if split.rule.missing_left { 128 } else { 127 };
        let splat = |byte: u8| i8x16::splat(byte as i8);
        Self {
            leaf: splat(split.leaf),
            flip: splat(split.leaf ^ new_leaf),
            offset: splat(offset),
            threshold: splat(split.rule.last_left_bin.wrapping_add(offset)),
        }
    }

    #[inline]
    fn route(&self, leaves: &mut Lanes, bins: Lanes) {
        for (leaves, bins) in leaves.iter_mut().zip(bins) {
            *leaves ^= leaves.simd_eq(self.leaf) & (bins + self.offset).simd_gt(self.threshold) & self.flip;
        }
    }
}

/// A reusable list of row numbers.
pub struct RowList {
    rows: Vec<u32>,
    /// The blocks that have any, each as its word and its first row.
    blocks: Vec<(u64, u32)>,
}

impl RowList {
    pub fn new(data: &Binned) -> Self {
        Self { rows: vec![0; data.rows + BURST], blocks: vec![(0, 0); data.rows.div_ceil(BLOCK_ROWS)] }
    }

    /// The rows whose bits are set, given a word for each block.
    pub fn of(&mut self, words: impl Iterator<Item = u64>) -> &[u32] {
        // Most leaves are small, and absent from most blocks.
        let (blocks, mut filled) = (&mut self.blocks[..], 0);
        for (block, word) in words.enumerate() {
            blocks[filled] = (word, (block * BLOCK_ROWS) as u32);
            filled += usize::from(word != 0);
        }
        let (rows, mut length) = (&mut self.rows[..], 0);
        for &(mut word, first) in &blocks[..filled] {
            let (mut at, end) = (length, length + word.count_ones() as usize);
            loop {
                for slot in &mut rows[at..at + BURST] {
                    *slot = first + word.trailing_zeros();
                    word &= word.wrapping_sub(1);
                }
                at += BURST;
                if at >= end {
                    break;
                }
            }
            length = end;
        }
        &rows[..length]
    }
}
