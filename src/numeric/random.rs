//! Seeded randomness. Every use has its own stream, so results do not depend on the order of work.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A named generator: `SmallRng` differs between platforms and releases.
pub type Generator = Xoshiro256PlusPlus;

pub fn generator(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

/// The seed of the `index`th piece of work done for `purpose`.
pub fn derive(seed: u64, purpose: &str, index: usize) -> u64 {
    let parts = purpose.bytes().map(u64::from).chain([index as u64]);
    parts.fold(seed, |state, part| generator(state).next_u64() ^ part)
}

/// The numbers below `count` in a random order.
pub fn permutation(count: usize, seed: u64) -> Vec<u32> {
    let mut order: Vec<u32> = (0..count as u32).collect();
    order.shuffle(&mut generator(seed));
    order
}

/// At most `limit` of `items`, drawn without replacement and kept in their order.
pub fn sample<T: Copy>(items: &[T], limit: usize, seed: u64) -> Vec<T> {
    if items.len() <= limit {
        return items.to_vec();
    }
    let mut drawn = rand::seq::index::sample(&mut generator(seed), items.len(), limit).into_vec();
    drawn.sort_unstable();
    drawn.into_iter().map(|index| items[index]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn derived_seeds_differ_by_seed_purpose_and_index() {
        let mut seeds = BTreeSet::new();
        for seed in 0..10 {
            for purpose in ["fold", "rank"] {
                seeds.extend((0..10).map(|index| derive(seed, purpose, index)));
            }
        }
        assert_eq!(seeds.len(), 200);
    }

    #[test]
    fn a_sample_is_ordered_and_has_no_repeats() {
        let items: Vec<u32> = (0..1000).collect();
        let drawn = sample(&items, 100, 7);
        assert_eq!(drawn.len(), 100);
        assert!(drawn.is_sorted_by(|a, b| a < b));
        assert_ne!(drawn, sample(&items, 100, 8));
        assert_eq!(sample(&items, 1000, 7), items);
    }
}
