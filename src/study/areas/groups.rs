//! Totals by period and by unit. A group's rate is its lost energy over its supplied energy.

use super::lists::Lists;
use super::result::AreaResult;
use crate::table::Labelled;
use serde::{Deserialize, Serialize};

/// More units than this have no trend line each.
const MOST_TRENDS: usize = 10;

/// Over the rows that have an energy, and a rate that one of its two energies does not make absurd.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Total {
    pub supplied: f64,
    pub lost: f64,
    expected: f64,
}

impl Total {
    /// In percent, and NaN where no energy is known.
    pub fn rate(self) -> f64 {
        100.0 * self.lost / self.supplied
    }

    pub fn expected_rate(self) -> f64 {
        100.0 * self.expected / self.supplied
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct UnitTotal {
    /// Empty for the areas that have none.
    pub name: String,
    pub areas: usize,
    pub flagged: usize,
    /// Of the flagged areas.
    pub excess_energy: f64,
    pub total: Total,
    /// For each period, where there are few units.
    pub trend: Vec<Total>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Groups {
    pub all: Total,
    pub by_period: Vec<Total>,
    /// The one with the most loss beyond the expected, in points, first.
    pub units: Vec<UnitTotal>,
}

impl Groups {
    pub fn new(result: &AreaResult, lists: &Lists) -> Self {
        let (labels, count) = (&result.rows, |labelled: &Option<Labelled>| {
            labelled.as_ref().map_or(0, |found| found.labels.iter().len())
        });
        let (periods, named) = (count(&labels.periods), count(&labels.units));
        let trend = vec![Total::default(); if named <= MOST_TRENDS { periods } else { 0 }];
        let names = labels.units.iter().flat_map(|units| units.labels.iter().chain([""]));
        let units = names.map(|name| UnitTotal {
            name: name.into(),
            areas: 0,
            flagged: 0,
            excess_energy: 0.0,
            total: Total::default(),
            trend: trend.clone(),
        });
        let mut groups = Self {
            all: Total::default(),
            by_period: vec![Total::default(); periods],
            units: units.collect(),
        };
        let unit_of =
            |row: usize| labels.units.as_ref().map_or(0, |units| named.min(units.of_row[row] as usize));
        let mut is_counted = vec![false; result.area_count];
        for (row, &rate) in result.measured.iter().enumerate() {
            let mut unit = groups.units.get_mut(unit_of(row));
            unit.iter_mut().for_each(|unit| {
                unit.areas +=
                    usize::from(!std::mem::replace(&mut is_counted[labels.areas[row] as usize], true))
            });
            let Some(supplied) = result.supplied_at(row).filter(|_| rate.abs() <= 100.0) else { continue };
            let period = labels.periods.as_ref().map_or(0, |periods| periods.of_row[row] as usize);
            let of_unit =
                unit.into_iter().flat_map(|unit| [Some(&mut unit.total), unit.trend.get_mut(period)]);
            for total in
                [Some(&mut groups.all), groups.by_period.get_mut(period)].into_iter().chain(of_unit).flatten()
            {
                total.supplied += supplied;
                total.lost += supplied * rate / 100.0;
                total.expected += supplied * result.forecasts[row].expected / 100.0;
            }
        }
        for entry in lists.flagged() {
            if let Some(unit) = groups.units.get_mut(unit_of(entry.last)) {
                unit.flagged += 1;
                unit.excess_energy += entry.excess_energy().unwrap_or(0.0);
            }
        }
        groups.units.retain(|unit| unit.areas > 0 || unit.total.supplied > 0.0);
        let standing = |unit: &UnitTotal| {
            if result.supplied.is_some() {
                (unit.total.rate() - unit.total.expected_rate()).max(f64::MIN)
            } else {
                unit.flagged as f64 / unit.areas as f64
            }
        };
        groups.units.sort_by(|a, b| standing(b).total_cmp(&standing(a)));
        groups
    }
}
