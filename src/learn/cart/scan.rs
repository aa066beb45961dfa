//! The best cut of a node's sorted lists, two places at a time.
//!
//! With sums G, weights n and a penalty c, a cut scores G(l)²/(n(l)+c) + G(r)²/(n(r)+c).

use crate::learn::tree::grower::TreeSettings;
use wide::f64x2;

/// The sum of some rows' targets, and how many times they were drawn.
#[derive(Clone, Copy, Default)]
pub struct Weighted(f64x2);

impl Weighted {
    pub fn new(target: f32, draws: u32) -> Self {
        Self(f64x2::from_array([(target * draws as f32).into(), draws.into()]))
    }

    #[inline]
    pub(super) fn sum(self) -> f64 {
        self.0.to_array()[0]
    }

    #[inline]
    pub(super) fn weight(self) -> f64 {
        self.0.to_array()[1]
    }

    #[inline]
    pub(super) fn with(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }

    #[inline]
    pub(super) fn without(self, part: Self) -> Self {
        Self(self.0 - part.0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub value: f32,
    pub row: u32,
}

#[derive(Clone, Copy)]
pub struct Cut {
    pub feature: usize,
    pub left_rows: usize,
    pub left: Weighted,
    pub score: f64,
}

/// The first of the best cuts that score above `bar`. Each list comes with its feature.
#[inline(never)]
pub fn best_cut<'a>(
    lists: impl Iterator<Item = (usize, &'a [Entry])>,
    rows: &[Weighted],
    totals: Weighted,
    bar: f64,
    settings: &TreeSettings,
) -> Option<Cut> {
    let least = settings.min_leaf_rows as usize;
    let [all_sums, all_weights, penalty] =
        [totals.sum(), totals.weight(), settings.penalty].map(f64x2::splat);
    let scores = |[a, b]: [Weighted; 2]| {
        let (left, weights) =
            (f64x2::from_array([a.sum(), b.sum()]), f64x2::from_array([a.weight(), b.weight()]));
        let (right, left_weight, right_weight) =
            (all_sums - left, weights + penalty, all_weights - weights + penalty);
        (left * left * right_weight + right * right * left_weight) / (left_weight * right_weight)
    };
    let mut best = Cut { feature: 0, left_rows: 0, left: totals, score: bar };
    for (feature, list) in lists {
        let with = |left: Weighted, entry: &Entry| left.with(rows[entry.row as usize]);
        let (mut left, mut left_rows) = (list[..least - 1].iter().fold(Weighted::default(), with), least);
        let (pairs, odd) = list[least - 1..list.len() - least].as_chunks();
        let mut try_two = |lefts: [Weighted; 2], left_rows: usize, count: usize| {
            let scores = scores(lefts);
            if scores.simd_gt(f64x2::splat(best.score)).any() {
                for ((score, left), left_rows) in
                    scores.to_array().into_iter().zip(lefts).zip(left_rows..left_rows + count)
                {
                    if score > best.score && list[left_rows - 1].value < list[left_rows].value {
                        best = Cut { feature, left_rows, left, score };
                    }
                }
            }
        };
        for [first, second] in pairs {
            let between = with(left, first);
            left = with(between, second);
            try_two([between, left], left_rows, 2);
            left_rows += 2;
        }
        if let [last] = odd {
            try_two([with(left, last); 2], left_rows, 1);
        }
    }
    (best.left_rows > 0).then_some(best)
}
