//! Descriptive statistics. Inputs hold no NaN; an empty input gives NaN.

/// A normal distribution's standard deviation over its median absolute deviation.
const SD_PER_MAD: f64 = 1.482_602_218_505_602;

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The mean and the population standard deviation.
pub fn mean_and_sd(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let centre = mean(values.clone());
    (centre, mean(values.map(|value| (value - centre).powi(2))).sqrt())
}

/// The least and the greatest. They are infinite, and the wrong way round, where there are no values.
pub fn extremes(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values
        .into_iter()
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// The quantile, interpolated between order statistics as NumPy does by default.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    let position = share * last as f64;
    let (_, &mut below, rest) = values.select_nth_unstable_by(position as usize, f64::total_cmp);
    let above = rest.iter().copied().reduce(f64::min).unwrap_or(below);
    below + (above - below) * position.fract()
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(values, 0.5)
}

/// The standard deviation of errors around zero, in a form that outliers barely move.
pub fn robust_sd(errors: impl IntoIterator<Item = f64>) -> f64 {
    SD_PER_MAD * median(errors.into_iter().map(f64::abs))
}

/// A standard deviation from the lower part of the values alone, which high outliers barely move
/// even where they are many.
pub fn lower_sd(values: impl Iterator<Item = f64> + Clone) -> f64 {
    // Of a normal distribution, these two quantiles are this many standard deviations apart.
    (quantile(values.clone(), 0.4) - quantile(values, 0.05)) / 1.3915
}

/// Ranks from 1. Tied values share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut before = 0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        for &index in tied {
            ranks[index] = before as f64 + (tied.len() + 1) as f64 / 2.0;
        }
        before += tied.len();
    }
    ranks
}

/// Spearman's coefficient over the pairs without a NaN, or `None` where either side is constant.
pub fn spearman(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (x, y): (Vec<f64>, Vec<f64>) = pairs.filter(|(x, y)| !x.is_nan() && !y.is_nan()).unzip();
    let (x, y) = (ranks(&x), ranks(&y));
    let (centre, x_sd) = mean_and_sd(x.iter().copied());
    let (_, y_sd) = mean_and_sd(y.iter().copied());
    let covariance = mean(x.iter().zip(&y).map(|(x, y)| (x - centre) * (y - centre)));
    (x_sd > 0.0 && y_sd > 0.0).then(|| covariance / (x_sd * y_sd))
}

/// The Kruskal-Wallis p-value that two samples come from one distribution, corrected for ties.
pub fn kruskal_wallis(first: &[f64], second: &[f64]) -> f64 {
    let ranks = ranks(&[first, second].concat());
    let (centre, sd) = mean_and_sd(ranks.iter().copied());
    let (first, second) = ranks.split_at(first.len());
    let between: f64 = [first, second]
        .iter()
        .map(|group| group.len() as f64 * (mean(group.iter().copied()) - centre).powi(2))
        .sum();
    let statistic = between / (sd * sd) * (1.0 - 1.0 / ranks.len() as f64);
    // The upper tail of chi-squared with one degree of freedom.
    if sd > 0.0 { libm::erfc((statistic / 2.0).sqrt()) } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate() {
        let values = [7.0, 1.0, 3.0, 10.0];
        let found = [0.0, 0.25, 0.5, 1.0].map(|share| quantile(values, share));
        assert_eq!(found, [1.0, 2.5, 5.0, 10.0]);
        assert!(median([]).is_nan());
    }

    #[test]
    fn spearman_matches_scipy_with_ties() {
        let pairs = [(1.0, 5.0), (2.0, 6.0), (3.0, 7.0), (f64::NAN, 0.0), (4.0, 8.0), (5.0, 7.0)];
        let found = spearman(pairs.into_iter()).unwrap();
        assert!((found - 0.820_782_681_668_123_3).abs() < 1e-12);
        assert_eq!(spearman([(1.0, 2.0), (1.0, 3.0)].into_iter()), None);
    }

    #[test]
    fn the_robust_sd_ignores_an_outlier() {
        assert_eq!(robust_sd([-1.0, 1.0, 0.5, -2.0, 1e9]), SD_PER_MAD);
    }
}
