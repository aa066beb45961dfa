//! What a measured rate says of an area, given its expected range.

use crate::learn::range::Prediction;
use crate::numeric::stats::median;
use serde::{Deserialize, Serialize};

const QUALIFIED_UP_TO: f64 = 8.0;
/// A rate is abnormal above this, or above [`ABNORMAL_MEDIANS`] times the table's median if that is more.
const ABNORMAL_ABOVE: f64 = 40.0;
const ABNORMAL_MEDIANS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    AboveExpected,
    HeavyLoss,
    BelowExpected,
    Abnormal,
    Qualified,
}

impl Verdict {
    /// The most urgent first.
    pub const ALL: [Self; 5] =
        [Self::AboveExpected, Self::HeavyLoss, Self::BelowExpected, Self::Abnormal, Self::Qualified];

    /// Its name in result files.
    pub fn key(self) -> &'static str {
        match self {
            Self::AboveExpected => "above_expected",
            Self::HeavyLoss => "heavy_loss",
            Self::BelowExpected => "below_expected",
            Self::Abnormal => "abnormal",
            Self::Qualified => "qualified",
        }
    }
}

/// In percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub qualified_up_to: f64,
    pub abnormal_above: f64,
}

fn is_possible(rate: f64) -> bool {
    rate > 0.0 && rate < 100.0
}

impl Limits {
    pub fn for_rates(rates: &[f64]) -> Self {
        let usual = median(rates.iter().copied().filter(|&rate| is_possible(rate)));
        Self {
            qualified_up_to: QUALIFIED_UP_TO,
            abnormal_above: ABNORMAL_ABOVE.max(ABNORMAL_MEDIANS * usual).min(100.0),
        }
    }

    pub fn is_abnormal(self, rate: f64) -> bool {
        !is_possible(rate) || rate > self.abnormal_above
    }

    pub fn verdict(self, rate: f64, prediction: Prediction) -> Verdict {
        match rate {
            _ if self.is_abnormal(rate) => Verdict::Abnormal,
            _ if rate > prediction.high => Verdict::AboveExpected,
            _ if rate < prediction.low => Verdict::BelowExpected,
            _ if rate > self.qualified_up_to => Verdict::HeavyLoss,
            _ => Verdict::Qualified,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    #[test]
    fn each_rate_gets_its_verdict() {
        let (limits, range) = (
            Limits::for_rates(&[3.0, 4.0, f64::NAN, 5.0]),
            Prediction { expected: 7.0, low: 5.0, high: 9.0 },
        );
        let rates = [f64::NAN, -1.0, 0.0, 4.9, 5.0, 8.0, 8.1, 9.0, 9.1, 40.0, 40.1];
        let expected = [
            Abnormal,
            Abnormal,
            Abnormal,
            BelowExpected,
            Qualified,
            Qualified,
            HeavyLoss,
            HeavyLoss,
            AboveExpected,
            AboveExpected,
            Abnormal,
        ];
        assert_eq!(rates.map(|rate| limits.verdict(rate, range)), expected);
    }

    #[test]
    fn high_rates_are_normal_where_they_are_usual() {
        let limits = Limits::for_rates(&[35.0, 45.0, 60.0]);
        assert_eq!([60.0, 99.0, 100.0].map(|rate| limits.is_abnormal(rate)), [false, false, true]);
    }
}
