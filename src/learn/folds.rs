//! Random folds that keep each group whole.

use crate::numeric::random::{permutation, sample};
use std::collections::BTreeSet;

/// Enough groups for folds within folds.
pub const LEAST_GROUPS: usize = 10;

/// The fold of each of `rows`. Groups are numbered from 0, and dealt out in turn after a shuffle.
pub fn assign(groups: &[u32], rows: &[u32], folds: u8, seed: u64) -> Vec<u8> {
    let group_of = |&row: &u32| groups[row as usize] as usize;
    let mut fold_of_group = vec![None; rows.iter().map(group_of).max().map_or(0, |last| last + 1)];
    rows.iter().for_each(|row| fold_of_group[group_of(row)] = Some(0));
    let mut turns = (0..folds).cycle();
    for group in permutation(fold_of_group.len(), seed) {
        fold_of_group[group as usize] = fold_of_group[group as usize].and_then(|_| turns.next());
    }
    rows.iter().map(|row| fold_of_group[group_of(row)].unwrap_or_default()).collect()
}

pub fn group_count(groups: &[u32], rows: &[u32]) -> usize {
    let mut seen = vec![false; groups.len()];
    rows.iter().filter(|&&row| !std::mem::replace(&mut seen[groups[row as usize] as usize], true)).count()
}

/// About `limit` of `rows`. The first row of each of the first groups is kept too, so that inner
/// folds can still be made where a few groups hold nearly all the rows.
pub fn sample_across_groups(groups: &[u32], rows: &[u32], limit: usize, seed: u64) -> Vec<u32> {
    let mut drawn = sample(rows, limit, seed);
    if rows.len() > limit && group_count(groups, &drawn) < LEAST_GROUPS {
        let mut seen = BTreeSet::new();
        drawn.extend(rows.iter().filter(|&&row| seen.insert(groups[row as usize])).take(LEAST_GROUPS));
        drawn.sort_unstable();
        drawn.dedup();
    }
    drawn
}

/// The rows outside `fold`, and those in it.
pub fn split(rows: &[u32], assignment: &[u8], fold: u8) -> (Vec<u32>, Vec<u32>) {
    let inside = assignment.iter().filter(|&&own| own == fold).count();
    let mut sides = [Vec::with_capacity(assignment.len() - inside), Vec::with_capacity(inside)];
    rows.iter().zip(assignment).for_each(|(&row, &own)| sides[usize::from(own == fold)].push(row));
    sides.into()
}
