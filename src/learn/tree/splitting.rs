//! The split of a leaf that lowers squared error the most.
//!
//! With gradient sums G, counts n and a penalty c, a split scores G(l)²/(n(l)+c) + G(r)²/(n(r)+c).
//! Scores are compared as fractions, since a division for each bin would be most of the cost.

use super::grower::TreeSettings;
use super::histogram::Tally;
use super::routing::Rule;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub rule: Rule,
    pub gain: f64,
    pub left: Tally,
}

pub fn best<'a>(
    features: impl Iterator<Item = &'a [Tally]>,
    total: Tally,
    settings: &TreeSettings,
) -> Option<Candidate> {
    let unsplit = total.sum().powi(2) / (f64::from(total.count()) + settings.penalty);
    let (mut score, mut best) = (unsplit, None);
    for (feature, bins) in features.enumerate() {
        let missing = bins[0];
        let sides: &[bool] = if missing.count() == 0 { &[true] } else { &[true, false] };
        for &missing_left in sides {
            let start = if missing_left { missing } else { Tally::default() };
            if let Some((bin, left)) = scan(&bins[1..], start, total, settings, &mut score) {
                // With none to learn from, missing values follow the majority.
                let missing_left =
                    if missing.count() == 0 { 2 * left.count() >= total.count() } else { missing_left };
                let rule = Rule { feature, last_left_bin: bin as u8 + 1, missing_left };
                best = Some(Candidate { rule, gain: score - unsplit, left });
            }
        }
    }
    best
}

/// Raises `score` to that of the best cut, if one beats it, and returns its last bin and left side.
fn scan(
    bins: &[Tally],
    mut left: Tally,
    total: Tally,
    settings: &TreeSettings,
    score: &mut f64,
) -> Option<(usize, Tally)> {
    let (least, most) = (settings.min_leaf_rows, total.count().saturating_sub(settings.min_leaf_rows));
    let (total_sum, total_weight) = (total.sum(), f64::from(total.count()) + 2.0 * settings.penalty);
    let (mut best, mut numerator, mut denominator) = (None, *score, 1.0);
    for (index, &bin) in bins.iter().enumerate() {
        left = left + bin;
        if left.count() < least {
            continue;
        }
        if left.count() > most {
            break;
        }
        let (left_sum, left_weight) = (left.sum(), f64::from(left.count() as i32) + settings.penalty);
        let (right_sum, right_weight) = (total_sum - left_sum, total_weight - left_weight);
        let above = left_sum * left_sum * right_weight + right_sum * right_sum * left_weight;
        let below = left_weight * right_weight;
        if above * denominator > numerator * below {
            (best, numerator, denominator) = (Some((index, left)), above, below);
        }
    }
    *score = numerator / denominator;
    best
}
