//! Exact Shapley values, from a game's worth for every set of its players.

/// `worths` is indexed by a bit for each player. The values add up to the last worth less the first.
pub fn values(worths: &[f64]) -> Vec<f64> {
    let players = worths.len().ilog2() as usize;
    // The chance that a given set of this size is what precedes a player in a random order.
    let chances: Vec<f64> = (0..players)
        .map(|size| {
            (1..=size).fold(1.0 / players as f64, |chance, k| chance * k as f64 / (players - k) as f64)
        })
        .collect();
    let value = |player: usize| {
        let without = (0..worths.len()).filter(|set| set >> player & 1 == 0);
        without
            .map(|set| chances[set.count_ones() as usize] * (worths[set | 1 << player] - worths[set]))
            .sum()
    };
    (0..players).map(value).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_glove_game_and_a_dummy_player() {
        // Players 0 and 1 hold a right glove, 2 a left one, and 3 nothing.
        let worths: Vec<f64> = (0..16).map(|set| f64::from(set & 3 != 0 && set & 4 != 0)).collect();
        for (found, expected) in
            super::values(&worths).into_iter().zip([1.0 / 6.0, 1.0 / 6.0, 2.0 / 3.0, 0.0])
        {
            assert!((found - expected).abs() < 1e-15);
        }
    }
}
