//! Puts the folds together: a verdict for each row, the crew list and the model's error.

use super::classify::Classes;
use super::clean::Cleaning;
use super::compare::{Model, RivalResult};
use super::cross_validate::FoldResult;
use super::prepare::Selection;
use super::rank::Ranking;
use super::read::Areas;
use super::result::{Accuracy, AreaResult, Assessment, ModelScore, RankedFeature, Visit};
use super::verdict::{Limits, Verdict};
use crate::learn::features::gather;
use crate::learn::metrics::Errors;
use crate::learn::range::Prediction;
use crate::numeric::stats::{mean, median};
use crate::run::Task;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// About as many as the line-loss paper's Figure 8 has.
const SHOWN_ROWS: usize = 115;

#[derive(Serialize, Deserialize)]
pub struct Judge {
    pub cleaning: Option<Cleaning>,
    pub ranking: Ranking,
    pub chosen: Vec<usize>,
    pub selection: Option<Selection>,
    pub classes: Classes,
    pub folds: Vec<FoldResult>,
    pub rivals: Vec<RivalResult>,
}

impl Task for Judge {
    const NAME: &'static str = "judge";
    type Input = Areas;
    type Output = AreaResult;

    fn run(self, areas: &Areas) -> AreaResult {
        let predictions = self.by_row(areas, self.folds.iter().map(|fold| fold.predictions.iter().copied()));
        let mut shown_rows = areas.scored(&self.folds[0].rows);
        shown_rows.truncate(SHOWN_ROWS);
        AreaResult {
            settings: areas.settings.clone(),
            target_name: areas.target.name.clone(),
            id_column: areas.id_column.clone(),
            area_count: areas.groups.iter().max().map_or(0, |&last| last as usize + 1),
            ids: areas.ids.clone(),
            periods: areas.periods.clone(),
            measured: areas.target.values.clone(),
            assessment: areas.limits.map(|limits| assess(areas, limits, &predictions)),
            features: self.features(areas),
            ranked_rows: self.ranking.rows,
            accuracy: self.accuracy(areas, &predictions),
            models: self.models(areas, &predictions, &shown_rows),
            shown_rows,
            cleaning: self.cleaning,
            selection: self.selection,
            classes: self.classes,
            predictions,
            tree: None,
            curves: Vec::new(),
            searches: Vec::new(),
            notes: areas.notes.clone(),
        }
    }
}

impl Judge {
    /// From values fold by fold to values in the table's order.
    fn by_row<T: Clone + Default>(
        &self,
        areas: &Areas,
        by_fold: impl Iterator<Item = impl Iterator<Item = T>>,
    ) -> Vec<T> {
        let mut by_row = vec![T::default(); areas.groups.len()];
        for (fold, values) in self.folds.iter().zip(by_fold) {
            fold.rows.iter().zip(values).for_each(|(&row, value)| by_row[row as usize] = value);
        }
        by_row
    }

    fn features(&self, areas: &Areas) -> Vec<RankedFeature> {
        let feature = |index: usize| RankedFeature {
            name: areas.feature_names[index].clone(),
            importance: self.ranking.importances[index],
            spearman: self.ranking.correlations[index],
            selected: self.chosen.contains(&index),
            filtered_out: areas.settings.selection && self.ranking.is_low_on_both(index, &areas.settings),
        };
        self.ranking.order().into_iter().map(feature).collect()
    }

    fn models(&self, areas: &Areas, predictions: &[Prediction], shown_rows: &[u32]) -> Vec<ModelScore> {
        let score = |model: Model| {
            let expected = match model {
                Model::Gbdt => predictions.iter().map(|prediction| prediction.expected).collect(),
                _ => self.by_row(
                    areas,
                    self.rivals
                        .iter()
                        .filter(|rival| rival.model == model)
                        .map(|rival| rival.expected.iter().copied()),
                ),
            };
            let pairs =
                areas.usable.iter().map(|&row| (areas.target.values[row as usize], expected[row as usize]));
            ModelScore { model, errors: Errors::of(pairs), shown: gather(&expected, shown_rows) }
        };
        Model::ALL
            .into_iter()
            .filter(|&model| model == Model::Gbdt || areas.settings.compare)
            .map(score)
            .collect()
    }

    fn accuracy(&self, areas: &Areas, predictions: &[Prediction]) -> Accuracy {
        let baselines = self.by_row(areas, self.folds.iter().map(|fold| std::iter::repeat(fold.baseline)));
        let scored =
            areas.usable.iter().map(|&row| (areas.target.values[row as usize], predictions[row as usize]));
        Accuracy {
            rows: areas.usable.len(),
            median_absolute_error: median(
                scored.clone().map(|(measured, range)| (measured - range.expected).abs()),
            ),
            baseline_mse: areas.examples().mse(&areas.usable, gather(&baselines, &areas.usable)),
            coverage: mean(
                scored.map(|(measured, range)| f64::from((range.low..=range.high).contains(&measured))),
            ),
            trees: self.folds.iter().map(|fold| fold.trees).sum::<usize>() / self.folds.len(),
            training_rows: self.folds.iter().map(|fold| fold.training_rows).max().unwrap_or(0),
            by_class: self.folds.iter().map(|fold| fold.by_class).sum(),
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
