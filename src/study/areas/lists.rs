//! Puts each area on the lists that a utility acts on.

use super::history::{History, Month, NOTABLE, Norms, level};
use super::result::AreaResult;
use super::verdict::Verdict;
use crate::numeric::shared::Shared;
use crate::numeric::stats::{mean, median};
use crate::table::findings::Finding;
use crate::table::texts::loose_key;
use bytemuck::{Contiguous, Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// With this many months, a rise can be told from a level.
const LEAST_MONTHS: usize = 3;
/// Every month repeats the model's error on an area, so a level that never changed must be this
/// many half ranges high, where a rise has the area's own past as evidence.
const STEADY_LEVEL: f64 = 1.5;
/// In half ranges: the least rise that is worth a visit, and the least level that it must reach.
const LEAST_RISE: f64 = 0.4;
const LEAST_LEVEL: f64 = 0.3;
/// In points above the range. Meters that are read four or five days early do not give more.
const BEYOND_A_READING: f64 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Contiguous, Serialize)]
#[serde(rename_all = "snake_case")]
#[repr(u64)]
pub enum Reason {
    AboveRange,
    LastingRise,
    SteadyExcess,
    LastingTooLarge,
    RoseAfterVisit,
    TooLarge,
    NotPositive,
    Missing,
    TooLow,
    EarlyReading,
    HeavyLoss,
    /// Above the range, but too briefly or too slightly for a visit.
    Undecided,
    Cleared,
    Confirmed,
}

/// An area on a list. Its figures are over the rows that put it there.
/// It is plain data, since a list may have hundreds of thousands.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// The first of those rows, and the area's last row.
    pub first: usize,
    pub last: usize,
    pub rows: usize,
    /// An index into [`Lists::findings`], or one past them.
    finding: usize,
    reason: u64,
    pub measured: f64,
    pub expected: f64,
    /// Beyond the expected rate or, for a heavy loss, beyond the qualified band.
    pub excess_points: f64,
    /// NaN where the energy is unknown.
    excess_energy: f64,
}

impl Entry {
    pub fn reason(&self) -> Reason {
        Reason::from_integer(self.reason).unwrap_or(Reason::Undecided)
    }

    pub fn excess_energy(&self) -> Option<f64> {
        Some(self.excess_energy).filter(|energy| !energy.is_nan())
    }
}

/// Each has its most urgent entry first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Lists<List = Shared<Entry>> {
    pub visit: List,
    /// Flagged too, but past their unit's limit on visits.
    pub deferred: List,
    pub desk: List,
    pub reinforce: List,
    pub watch: List,
    pub visited: List,
    /// Those that entries refer to.
    findings: Vec<Finding>,
    /// IDs that a crew reported on, and the table does not have.
    pub unknown_ids: Vec<String>,
}

struct Area<'a> {
    result: &'a AreaResult,
    verdicts: &'a [Verdict],
    rows: Vec<usize>,
    history: History,
}

impl Lists {
    pub fn new(result: &AreaResult, verdicts: &[Verdict], findings: &[Finding]) -> Self {
        let (keyed, mut lists) = (result.rows.by_area(), Lists::<Vec<Entry>>::default());
        let norms = Norms::of(result, &keyed);
        // A later finding replaces an earlier one.
        let mut in_order: Vec<&Finding> = findings.iter().collect();
        in_order.sort_by_key(|finding| &finding.through);
        let mut by_id: HashMap<_, _> =
            in_order.into_iter().map(|finding| (loose_key(&finding.id), finding)).collect();
        for own in keyed.chunk_by(|a, b| a.0 == b.0) {
            let finding = (!by_id.is_empty())
                .then(|| by_id.remove(&loose_key(result.rows.ids.get(own[0].2 as usize))))
                .flatten();
            if finding.is_none() && own.len() == 1 && verdicts[own[0].2 as usize] == Verdict::Qualified {
                continue;
            }
            let mut own = own.to_vec();
            // A row that was exported twice counts once.
            own.dedup_by_key(|key| {
                (key.1, result.measured[key.2 as usize].to_bits(), result.supplied_at(key.2 as usize))
            });
            let rows: Vec<usize> = own.iter().map(|key| key.2 as usize).collect();
            lists
                .add(&Area { history: History::new(result, &rows, &norms), result, verdicts, rows }, finding);
        }
        lists.unknown_ids = findings
            .iter()
            .filter(|finding| by_id.remove(&loose_key(&finding.id)).is_some())
            .map(|finding| finding.id.clone())
            .collect();
        for list in [&mut lists.visit, &mut lists.reinforce, &mut lists.watch] {
            let energy = |entry: &Entry| entry.excess_energy().unwrap_or(0.0);
            list.sort_by(|a, b| {
                energy(b).total_cmp(&energy(a)).then(b.excess_points.total_cmp(&a.excess_points))
            });
        }
        lists.desk.sort_by_key(|entry| (entry.reason, std::cmp::Reverse(entry.rows)));
        let (top, mut taken) = (result.settings.judging.top, HashMap::<Option<&str>, usize>::new());
        let is_past_limit = |entry: &mut Entry| {
            top > 0
                && *taken.entry(result.rows.unit(entry.last)).and_modify(|count| *count += 1).or_insert(1)
                    > top
        };
        lists.deferred = lists.visit.extract_if(.., is_past_limit).collect();
        let Lists { visit, deferred, desk, reinforce, watch, visited, findings, unknown_ids } = lists;
        let [visit, deferred, desk, reinforce, watch, visited] =
            [visit, deferred, desk, reinforce, watch, visited].map(Shared::from);
        Self { visit, deferred, desk, reinforce, watch, visited, findings, unknown_ids }
    }

    pub fn finding(&self, entry: &Entry) -> Option<&Finding> {
        self.findings.get(entry.finding)
    }

    /// Whether or not there is room for them on the visit list.
    pub fn flagged(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.visit.iter().chain(&self.deferred)
    }
}

impl Lists<Vec<Entry>> {
    fn add(&mut self, area: &Area, finding: Option<&Finding>) {
        let suspicion = area.suspicion();
        self.desk.extend(area.for_the_desk());
        if let Some(finding) = finding {
            let place = self.findings.len();
            self.findings.push(finding.clone());
            let with_finding = |entry| Entry { finding: place, ..entry };
            return match area.after_visit(finding) {
                Some(entry) => self.visit.push(with_finding(entry)),
                None => {
                    let (reason, entry) = (
                        if finding.cleared { Reason::Cleared } else { Reason::Confirmed },
                        suspicion.unwrap_or_else(|| area.entry(Reason::Cleared, &area.rows)),
                    );
                    self.visited.push(with_finding(Entry { reason: reason.into_integer(), ..entry }));
                }
            };
        }
        match suspicion {
            Some(entry) if entry.reason() == Reason::Undecided => self.watch.push(entry),
            Some(entry) => self.visit.push(entry),
            None => self.reinforce.extend(area.to_reinforce()),
        }
    }
}

impl Area<'_> {
    fn entry(&self, reason: Reason, rows: &[usize]) -> Entry {
        let result = self.result;
        let known: Vec<usize> = rows.iter().copied().filter(|&row| !result.measured[row].is_nan()).collect();
        let energy = Some(known.iter().filter_map(|&row| result.supplied_at(row)).sum::<f64>())
            .filter(|&energy| energy > 0.0);
        let rate = |value: &dyn Fn(usize) -> f64| match energy {
            Some(energy) if known.len() > 1 => {
                known.iter().filter_map(|&row| Some(result.supplied_at(row)? * value(row))).sum::<f64>()
                    / energy
            }
            _ => mean(if known.is_empty() { rows } else { &known }.iter().map(|&row| value(row))),
        };
        let (measured, expected) =
            (rate(&|row| result.measured[row]), rate(&|row| result.forecasts[row].expected));
        // An area cannot lose more than it is supplied with.
        let excess_points = measured.min(100.0)
            - if reason == Reason::HeavyLoss { result.settings.judging.qualified } else { expected };
        let (excess_points, last) =
            (if measured.is_nan() { measured } else { excess_points }, self.rows[self.rows.len() - 1]);
        Entry {
            first: rows[0],
            last,
            rows: rows.len(),
            reason: reason.into_integer(),
            measured,
            expected,
            excess_points,
            excess_energy: energy.map_or(f64::NAN, |energy| excess_points / 100.0 * energy),
            finding: usize::MAX,
        }
    }

    fn of_months(&self, reason: Reason, months: &[Month]) -> Option<Entry> {
        Some(self.entry(reason, &months.iter().map(|month| month.row).collect::<Vec<_>>()))
            .filter(|entry| entry.excess_points > 0.0)
    }

    fn is_too_large(&self, month: &Month) -> bool {
        !month.is_shifted && self.verdicts[month.row] == Verdict::Abnormal
    }

    fn suspicion(&self) -> Option<Entry> {
        let History { months, noise } = &self.history;
        if self.result.rows.periods.is_none() || self.rows.len() == 1 {
            let above: Vec<Month> = months
                .iter()
                .copied()
                .filter(|month| self.verdicts[month.row] == Verdict::AboveExpected)
                .collect();
            return (!above.is_empty()).then(|| self.of_months(Reason::AboveRange, &above))?;
        }
        let last = months.last()?;
        if let Some(rise) = self.history.rise() {
            let (since, size) = (&months[rise.start..], rise.after - rise.before);
            let error = noise * (1.0 / rise.start as f64 + 1.0 / since.len() as f64).sqrt();
            let half_range = median(since.iter().map(|month| month.half_range));
            let is_clear = size > 2.0 * self.result.settings.judging.width * error
                && size > LEAST_RISE * half_range
                && level(since) > LEAST_LEVEL;
            if is_clear {
                return self.of_months(Reason::LastingRise, since);
            }
        }
        let mut runs = months
            .chunk_by(|a, b| self.is_too_large(a) == self.is_too_large(b))
            .filter(|run| self.is_too_large(&run[0]));
        if let Some(run) = runs
            .next_back()
            .filter(|run| run.len() >= LEAST_MONTHS || (run.len() > 1 && run[run.len() - 1].row == last.row))
        {
            return self.of_months(Reason::LastingTooLarge, run);
        }
        let is_current = level(&months[months.len().saturating_sub(LEAST_MONTHS)..]) > 1.0;
        match level(months) {
            high if is_current
                && months.len() > 1
                && high > if months.len() < LEAST_MONTHS { 1.0 } else { STEADY_LEVEL } =>
            {
                self.of_months(Reason::SteadyExcess, months)
            }
            high if is_current && high > 1.0 => self.of_months(Reason::Undecided, months),
            _ if last.excess > last.half_range && !last.is_shifted => {
                // Two months say no more of the last than it says alone.
                let cannot_wait =
                    months.len() < LEAST_MONTHS || last.excess > last.half_range + BEYOND_A_READING;
                let is_visit = cannot_wait && self.verdicts[last.row] == Verdict::AboveExpected;
                self.of_months(if is_visit { Reason::AboveRange } else { Reason::Undecided }, &[*last])
            }
            _ => None,
        }
    }

    /// A cleared area returns if its loss rises above what the crew saw. One where a cause was found
    /// returns if it is still above its range afterwards.
    fn after_visit(&self, finding: &Finding) -> Option<Entry> {
        let (labels, months) = (&self.result.rows, &self.history.months);
        let through = labels.periods.as_ref().zip(finding.through.as_deref());
        let covered = through.map_or(0, |(_, through)| {
            let named = months.iter().rposition(|month| labels.period(month.row) == Some(through));
            named.map_or_else(
                || months.partition_point(|month| labels.period(month.row) < Some(through)),
                |place| place + 1,
            )
        });
        let (seen, later) = months.split_at(covered);
        let recent = later.get(later.len().checked_sub(self.rows.len().min(2))?..)?;
        let then = match finding.excess {
            _ if !finding.cleared && through.is_some() => 0.0,
            // Of a rise, the crew saw the latest level, which the mean since it began may understate.
            stated => stated
                .unwrap_or(f64::NAN)
                .max(median(seen.iter().rev().take(LEAST_MONTHS).map(|month| month.excess))),
        };
        let has_risen = |month: &Month| {
            month.excess > month.half_range
                && month.excess > then + (NOTABLE * self.history.noise).max(LEAST_RISE * month.half_range)
        };
        let start = later.iter().rposition(|month| !has_risen(month)).map_or(0, |place| place + 1);
        recent.iter().all(has_risen).then(|| self.of_months(Reason::RoseAfterVisit, &later[start..]))?
    }

    fn for_the_desk(&self) -> Option<Entry> {
        let shifted: Vec<usize> =
            self.history.months.iter().filter(|month| month.is_shifted).map(|month| month.row).collect();
        let stands_out =
            shifted.iter().any(|&row| !matches!(self.verdicts[row], Verdict::Qualified | Verdict::HeavyLoss));
        let reason = |row: usize| match (self.verdicts[row], self.result.measured[row]) {
            _ if shifted.contains(&row) => stands_out.then_some(Reason::EarlyReading),
            (Verdict::Abnormal, rate) if rate.is_nan() => Some(Reason::Missing),
            (Verdict::Abnormal, rate) => {
                Some(if rate > 0.0 { Reason::TooLarge } else { Reason::NotPositive })
            }
            (Verdict::BelowExpected, _) => Some(Reason::TooLow),
            _ => None,
        };
        let worst = self.rows.iter().filter_map(|&row| reason(row)).min()?;
        Some(self.entry(
            worst,
            &self.rows.iter().copied().filter(|&row| reason(row) == Some(worst)).collect::<Vec<_>>(),
        ))
    }

    fn to_reinforce(&self) -> Option<Entry> {
        let explained: Vec<usize> = self
            .rows
            .iter()
            .copied()
            .filter(|&row| matches!(self.verdicts[row], Verdict::Qualified | Verdict::HeavyLoss))
            .collect();
        (2 * explained.len() > self.rows.len())
            .then(|| self.entry(Reason::HeavyLoss, &explained))
            .filter(|entry| entry.excess_points > 0.0)
    }
}
