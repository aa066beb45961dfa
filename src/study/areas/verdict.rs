//! What a measured rate says of an area, given its expected range.

use super::settings::Judging;
use crate::learn::range::Prediction;
use crate::numeric::stats::median;
use crate::table::RowLabels;
use serde::{Deserialize, Serialize};

/// A rate is abnormal above this, or above [`ABNORMAL_MEDIANS`] times the table's median if that is more.
const ABNORMAL_ABOVE: f64 = 40.0;
const ABNORMAL_MEDIANS: f64 = 4.0;
/// A unit with this many rates has a norm of its own.
const LEAST_UNIT_RATES: usize = 20;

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub qualified_up_to: f64,
    pub abnormal_above: f64,
    /// For each unit. It is higher than the table's where the unit's own norm is.
    pub of_unit: Vec<f64>,
}

fn is_possible(rate: f64) -> bool {
    rate > 0.0 && rate < 100.0
}

impl Limits {
    pub fn new(rates: &[f64], rows: &RowLabels, judging: Judging) -> Self {
        let for_norm = |rates: &[f64]| {
            ABNORMAL_ABOVE
                .max(ABNORMAL_MEDIANS * median(rates.iter().copied().filter(|&rate| is_possible(rate))))
                .min(100.0)
        };
        let abnormal_above = judging.abnormal.unwrap_or_else(|| for_norm(rates));
        let mut by_unit = Vec::new();
        if let Some(units) = rows.units.as_ref().filter(|_| judging.abnormal.is_none()) {
            by_unit = vec![Vec::new(); units.labels.iter().len()];
            units.of_row.iter().zip(rates).for_each(|(&unit, &rate)| {
                by_unit.get_mut(unit as usize).into_iter().for_each(|own| own.push(rate))
            });
        }
        let of_unit = by_unit.iter().map(|own| {
            if own.len() >= LEAST_UNIT_RATES { for_norm(own).max(abnormal_above) } else { abnormal_above }
        });
        Self { qualified_up_to: judging.qualified, abnormal_above, of_unit: of_unit.collect() }
    }

    pub fn is_abnormal(&self, rate: f64, rows: &RowLabels, row: usize) -> bool {
        let own = rows.units.as_ref().and_then(|units| self.of_unit.get(units.of_row[row] as usize));
        !is_possible(rate) || rate > *own.unwrap_or(&self.abnormal_above)
    }

    /// Of a rate that is not abnormal.
    pub fn verdict(&self, rate: f64, prediction: Prediction) -> Verdict {
        match rate {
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
        let limits = Limits { qualified_up_to: 8.0, abnormal_above: 40.0, of_unit: Vec::new() };
        let verdicts = [4.9, 5.0, 8.0, 8.1, 9.0, 9.1]
            .map(|rate| limits.verdict(rate, Prediction { expected: 7.0, low: 5.0, high: 9.0 }));
        assert_eq!(verdicts, [BelowExpected, Qualified, Qualified, HeavyLoss, HeavyLoss, AboveExpected]);
    }
}
