//! One area's months: tells a lasting rise from a meter that was read early, and finds when it began.

use super::result::AreaResult;
use crate::numeric::stats::{median, robust_sd};
use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

/// A change of this many standard deviations of the monthly noise is no accident.
pub const NOTABLE: f64 = 3.0;
/// In points. Rates are seldom given more exactly.
const LEAST_NOISE: f64 = 0.05;
/// Noise is measured apart for areas of little and of much loss, in bands of at least this many changes.
const BAND_CHANGES: usize = 500;
const MOST_BANDS: usize = 8;
/// Fewer areas do not show what a period does to all of them.
const LEAST_PERIOD_ROWS: usize = 20;

#[derive(Clone, Copy)]
pub struct Month {
    pub row: usize,
    /// In points over the expected rate, less what all its unit has in that period.
    pub excess: f64,
    /// From the expected rate to the top of its range.
    pub half_range: f64,
    weight: f64,
    /// Whether it is one of a high and a low month that cancel. Both then have their mean excess.
    pub is_shifted: bool,
}

/// What is usual in this table, from period to period.
pub struct Norms {
    /// What a period adds to the excess of a unit's areas, or of all areas, as a long billing month does.
    shifts: BTreeMap<(Option<u32>, u32), f64>,
    /// Up to each expected rate, the standard deviation of an area's months around their level.
    noise: Vec<(f64, f64)>,
}

/// A rate of zero or none is a missing reading. A negative one may be half of an early reading.
fn excess(result: &AreaResult, row: usize) -> Option<f64> {
    let rate = result.measured[row];
    (!rate.is_nan() && rate != 0.0).then(|| rate.min(100.0) - result.forecasts[row].expected)
}

fn unit_of(result: &AreaResult, row: usize) -> u32 {
    result.rows.units.as_ref().map_or(0, |units| units.of_row[row])
}

impl Norms {
    /// `keyed` is what [`crate::table::RowLabels::by_area`] gives.
    pub fn of(result: &AreaResult, keyed: &[(u32, u32, u32)]) -> Self {
        let (mut by_period, mut by_unit) = (BTreeMap::<_, Vec<f64>>::new(), BTreeMap::<_, Vec<f64>>::new());
        for &(_, period, row) in keyed.iter().filter(|_| result.period_count() > 1) {
            for unit in [None, Some(unit_of(result, row as usize))] {
                by_period.entry((unit, period)).or_default().extend(excess(result, row as usize));
                by_unit.entry(unit).or_default().extend(excess(result, row as usize));
            }
        }
        let usual: BTreeMap<_, f64> = by_unit.into_iter().map(|(unit, all)| (unit, median(all))).collect();
        let telling = by_period.into_iter().filter(|(_, own)| own.len() >= LEAST_PERIOD_ROWS);
        let mut norms = Self {
            shifts: telling.map(|(key, own)| (key, median(own) - usual[&key.0])).collect(),
            noise: Vec::new(),
        };
        let neighbours = keyed.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1);
        let change = |pair: &[(u32, u32, u32)]| {
            let [before, after] = [0, 1].map(|side| norms.excess(result, pair[side].2 as usize));
            Some((result.forecasts[pair[0].2 as usize].expected, (after? - before?) / SQRT_2))
        };
        let mut changes: Vec<(f64, f64)> = neighbours.filter_map(change).collect();
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let bands = changes
            .chunks(changes.len().div_ceil((changes.len() / BAND_CHANGES).clamp(1, MOST_BANDS)).max(1));
        norms.noise = bands
            .map(|band| (band[band.len() - 1].0, robust_sd(band.iter().map(|change| change.1))))
            .collect();
        norms
    }

    fn excess(&self, result: &AreaResult, row: usize) -> Option<f64> {
        let period = result.rows.periods.as_ref().map_or(0, |periods| periods.of_row[row]);
        let shared =
            [Some(unit_of(result, row)), None].into_iter().find_map(|unit| self.shifts.get(&(unit, period)));
        Some(excess(result, row)? - shared.unwrap_or(&0.0))
    }
}

pub struct History {
    /// In the order of time.
    pub months: Vec<Month>,
    /// The standard deviation of a month around the area's level.
    pub noise: f64,
}

/// From the month at `start` on, the excess is `after` where it was `before`.
pub struct Rise {
    pub start: usize,
    pub before: f64,
    pub after: f64,
}

impl History {
    /// `rows` are one area's, in the order of time.
    pub fn new(result: &AreaResult, rows: &[usize], norms: &Norms) -> Self {
        let month = |&row: &usize| {
            let (prediction, weight) = (result.prediction(row), result.supplied_at(row).unwrap_or(1.0));
            Some(Month {
                row,
                excess: norms.excess(result, row)?,
                half_range: prediction.high - prediction.expected,
                weight,
                is_shifted: false,
            })
        };
        let mut history = Self { months: rows.iter().filter_map(month).collect(), noise: LEAST_NOISE };
        if history.months.len() > 1 && result.rows.periods.is_some() {
            let expected = median(rows.iter().map(|&row| result.forecasts[row].expected));
            let usual = norms
                .noise
                .iter()
                .find(|band| expected <= band.0)
                .or(norms.noise.last())
                .map_or(0.0, |band| band.1);
            // An area that is restless by nature needs a larger change to stand out.
            let changes = history.months.windows(2).map(|pair| (pair[1].excess - pair[0].excess) / SQRT_2);
            history.noise =
                usual.max(if changes.len() > 4 { robust_sd(changes) } else { 0.0 }).max(LEAST_NOISE);
            history.cancel_shifts();
        }
        history.months.retain(|month| month.is_shifted || result.measured[month.row] > 0.0);
        history
    }

    /// Energy that is billed a month late is lost in one month and found in the next.
    fn cancel_shifts(&mut self) {
        for first in 0..self.months.len() - 1 {
            let [a, b] = [self.months[first], self.months[first + 1]];
            let (mean, swing) = (
                (a.excess * a.weight + b.excess * b.weight) / (a.weight + b.weight),
                (a.excess - b.excess).abs() / 2.0,
            );
            let mut levels: Vec<f64> = [first.checked_sub(1), Some(first + 2)]
                .into_iter()
                .flatten()
                .filter_map(|index| Some(self.months.get(index)?.excess))
                .collect();
            // The start of a rise also has a low month before a high one, but only one side is at their mean.
            let is_dip = levels.len() == 2 || a.excess.min(b.excess) < -NOTABLE * self.noise;
            levels.extend(levels.is_empty().then_some(0.0));
            if !a.is_shifted
                && swing > NOTABLE * self.noise
                && is_dip
                && levels.iter().all(|level| (mean - level).abs() < swing / 2.0)
            {
                self.months[first..first + 2]
                    .iter_mut()
                    .for_each(|month| (month.excess, month.is_shifted) = (mean, true));
            }
        }
    }

    /// The one step that fits the months best, if it is upwards and holds through the last two.
    pub fn rise(&self) -> Option<Rise> {
        let excesses: Vec<f64> = self.months.iter().map(|month| month.excess).collect();
        // A running median keeps one wild month from placing the step.
        let smooth: Vec<f64> = (0..excesses.len())
            .map(|at| {
                if at == 0 || at + 1 == excesses.len() {
                    excesses[at]
                } else {
                    median(excesses[at - 1..=at + 1].iter().copied())
                }
            })
            .collect();
        let (count, total, mut sum) = (smooth.len() as f64, smooth.iter().sum::<f64>(), 0.0);
        let scores =
            smooth[..smooth.len().checked_sub(2)?].iter().zip(1..).map(|(value, start): (_, usize)| {
                sum += value;
                let earlier = start as f64;
                (
                    start,
                    ((total - sum) / (count - earlier) - sum / earlier)
                        * (earlier * (count - earlier)).sqrt(),
                )
            });
        let (near, _) = scores.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let levels =
            |start: usize| [&excesses[..start], &excesses[start..]].map(|part| median(part.iter().copied()));
        // It may also move the step by a month, so the months themselves settle the place.
        let first_guess = levels(near);
        let misfit = |start: usize| {
            excesses
                .iter()
                .enumerate()
                .map(|(at, excess)| (excess - first_guess[usize::from(at >= start)]).abs())
                .sum::<f64>()
        };
        let start = (near.max(2) - 1..=(near + 1).min(excesses.len() - 2))
            .min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)))?;
        let [before, after] = levels(start);
        let is_high = |back: usize| {
            back <= excesses.len() - start && excesses[excesses.len() - back] > before.midpoint(after)
        };
        // One low month in a long rise does not end it.
        let holds = is_high(1) && (is_high(2) || (is_high(3) && is_high(4)));
        (after > before && holds).then_some(Rise { start, before, after })
    }
}

/// The median excess, in half ranges.
pub fn level(months: &[Month]) -> f64 {
    let scores = months.iter().map(|month| month.excess / month.half_range);
    // Of two months, both must agree.
    if months.len() == 2 { scores.fold(f64::INFINITY, f64::min) } else { median(scores) }
}
