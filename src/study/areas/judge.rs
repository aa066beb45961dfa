//! Puts the folds together: a verdict for each row, the crew list and the model's error.

use super::classify::Classes;
use super::cross_validate::FoldResult;
use super::rank::Ranking;
use super::read::Areas;
use super::result::{Accuracy, AreaResult, Assessment, RankedFeature, Visit};
use super::verdict::{Limits, Verdict};
use crate::learn::importance::ranking;
use crate::learn::metrics::Errors;
use crate::learn::range::Prediction;
use crate::numeric::stats::{mean, median};
use crate::run::Task;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
pub struct Judge {
    pub seed: u32,
    pub ranking: Ranking,
    pub classes: Classes,
    pub folds: Vec<FoldResult>,
}

impl Task for Judge {
    const NAME: &'static str = "judge";
    type Input = Areas;
    type Output = AreaResult;

    fn run(self, areas: &Areas) -> AreaResult {
        let rows = areas.groups.len();
        let (mut predictions, mut baselines) = (vec![Prediction::default(); rows], vec![0.0; rows]);
        for fold in &self.folds {
            for (&row, &prediction) in fold.rows.iter().zip(&fold.predictions) {
                (predictions[row as usize], baselines[row as usize]) = (prediction, fold.baseline);
            }
        }
        AreaResult {
            seed: self.seed,
            target_name: areas.target.name.clone(),
            id_column: areas.id_column.clone(),
            area_count: areas.groups.iter().max().map_or(0, |&last| last as usize + 1),
            ids: areas.ids.clone(),
            periods: areas.periods.clone(),
            measured: areas.target.values.clone(),
            assessment: areas.limits.map(|limits| assess(areas, limits, &predictions)),
            features: self.features(areas),
            ranked_rows: self.ranking.rows,
            accuracy: self.accuracy(areas, &predictions, &baselines),
            classes: self.classes,
            predictions,
            notes: areas.notes.clone(),
        }
    }
}

impl Judge {
    fn features(&self, areas: &Areas) -> Vec<RankedFeature> {
        let feature = |index: usize| RankedFeature {
            name: areas.feature_names[index].clone(),
            importance: self.ranking.importances[index],
            spearman: self.ranking.correlations[index],
            selected: 2 * self.folds.iter().filter(|fold| fold.selected.contains(&index)).count()
                >= self.folds.len(),
        };
        ranking(&self.ranking.importances).into_iter().map(feature).collect()
    }

    fn accuracy(&self, areas: &Areas, predictions: &[Prediction], baselines: &[f64]) -> Accuracy {
        let scored = areas.usable.iter().map(|&row| (areas.target.values[row as usize], row as usize));
        let pairs = scored.clone().map(|(measured, row)| (measured, predictions[row].expected));
        let inside = |(measured, row): (f64, usize)| {
            (predictions[row].low..=predictions[row].high).contains(&measured)
        };
        Accuracy {
            rows: areas.usable.len(),
            errors: Errors::of(pairs.clone()),
            median_absolute_error: median(pairs.map(|(measured, expected)| (measured - expected).abs())),
            baseline_mse: mean(scored.clone().map(|(measured, row)| (measured - baselines[row]).powi(2))),
            coverage: mean(scored.map(|row| f64::from(u8::from(inside(row))))),
            trees: self.folds.iter().map(|fold| fold.trees).sum::<usize>() / self.folds.len(),
        }
    }
}

fn assess(areas: &Areas, limits: Limits, predictions: &[Prediction]) -> Assessment {
    let rates = &areas.target.values;
    let verdicts: Vec<Verdict> =
        rates.iter().zip(predictions).map(|(&rate, &range)| limits.verdict(rate, range)).collect();
    let mut excess_kwh = areas.target.supplied_kwh.as_ref().map(|_| vec![f64::NAN; rates.len()]);
    let mut visits: BTreeMap<u32, Visit> = BTreeMap::new();
    for row in (0..rates.len()).filter(|&row| verdicts[row] == Verdict::AboveExpected) {
        let visit =
            visits.entry(areas.groups[row]).or_insert(Visit { row, excess_points: 0.0, excess_kwh: None });
        let points = rates[row] - predictions[row].expected;
        visit.excess_points += points;
        if let (Some(excess), Some(supplied)) = (&mut excess_kwh, &areas.target.supplied_kwh)
            && supplied[row] > 0.0
        {
            excess[row] = points / 100.0 * supplied[row];
            *visit.excess_kwh.get_or_insert(0.0) += excess[row];
        }
    }
    let mut crew_list: Vec<Visit> = visits.into_values().collect();
    let energy = |visit: &Visit| visit.excess_kwh.unwrap_or(0.0);
    crew_list
        .sort_by(|a, b| energy(b).total_cmp(&energy(a)).then(b.excess_points.total_cmp(&a.excess_points)));
    Assessment { limits, verdicts, excess_kwh, crew_list }
}
