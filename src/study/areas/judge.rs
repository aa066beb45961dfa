//! Puts the folds together: a verdict for each row, the lists and the model's error.

use super::classify::Classes;
use super::clean::Cleaning;
use super::compare::{Model, RivalResult};
use super::cross_validate::FoldResult;
use super::derived::DerivedUse;
use super::groups::Groups;
use super::lists::Lists;
use super::prepare::Selection;
use super::rank::Ranking;
use super::read::{Areas, usable_rows};
use super::result::{Accuracy, AreaResult, Assessment, ModelScore, RankedFeature};
use super::settings::Judging;
use super::verdict::{Limits, Verdict};
use crate::learn::features::gather;
use crate::learn::metrics::Errors;
use crate::learn::range::Forecast;
use crate::numeric::random::sample;
use crate::numeric::stats::{mean, median};
use crate::run::{Packed, RunError, Runner, Stage, Task};
use crate::study::record::digest_of_areas;
use serde::{Deserialize, Serialize};

/// About as many as the line-loss paper's Figure 8 has.
const SHOWN_ROWS: usize = 115;
/// More points than this hide each other, and slow the page.
const PLOTTED_ROWS: usize = 4_000;

#[derive(Serialize, Deserialize)]
pub struct Judge {
    pub cleaning: Option<Cleaning>,
    pub ranking: Ranking,
    pub chosen: Vec<usize>,
    pub selection: Option<Selection>,
    pub derived: Option<DerivedUse>,
    pub classes: Classes,
    pub folds: Vec<FoldResult>,
    pub rivals: Vec<RivalResult>,
}

impl Task for Judge {
    const NAME: &'static str = "judge";
    type Input = Areas;
    type Output = AreaResult;

    fn run(self, areas: &Areas) -> AreaResult {
        let forecasts = self.by_row(areas, self.folds.iter().map(|fold| fold.forecasts.iter().copied()));
        let mut shown_rows = areas.scored(&self.folds[0].rows);
        shown_rows.truncate(SHOWN_ROWS);
        let mut result = AreaResult {
            settings: areas.settings.clone(),
            target_name: areas.target.name.clone(),
            rows: areas.rows.clone(),
            area_count: areas.rows.area_count(),
            measured: areas.target.values.clone(),
            supplied: areas.target.supplied.clone(),
            scale: areas.examples().scale,
            fold_of_row: areas.fold_of_row.clone(),
            assessment: None,
            features: self.features(areas),
            ranked_rows: self.ranking.rows,
            accuracy: self.accuracy(areas, &forecasts),
            models: self.models(areas, &forecasts, &shown_rows),
            shown_rows,
            cleaning: self.cleaning,
            selection: self.selection,
            classes: self.classes,
            forecasts: forecasts.into(),
            plotted_rows: Vec::new(),
            by_urgency: Default::default(),
            digest: 0,
            tree: None,
            curves: Vec::new(),
            searches: Vec::new(),
            derived: self.derived,
            reading: areas.reading.clone(),
            has_saved_model: false,
            kept: None,
        };
        assess(&mut result, areas);
        result
    }
}

impl Judge {
    /// From values fold by fold to values in the table's order.
    fn by_row<T: Clone + Default>(
        &self,
        areas: &Areas,
        by_fold: impl Iterator<Item = impl Iterator<Item = T>>,
    ) -> Vec<T> {
        let mut by_row = vec![T::default(); areas.is_usable.len()];
        for (fold, values) in self.folds.iter().zip(by_fold) {
            fold.rows.iter().zip(values).for_each(|(&row, value)| by_row[row as usize] = value);
        }
        by_row
    }

    fn features(&self, areas: &Areas) -> Vec<RankedFeature> {
        let feature = |index: usize| RankedFeature {
            name: areas.infos[index].name.clone(),
            index,
            quantity: areas.infos[index].quantity,
            importance: self.ranking.importances[index],
            spearman: self.ranking.correlations[index],
            selected: self.chosen.contains(&index),
            filtered_out: areas.settings.selection && self.ranking.is_low_on_both(index, &areas.settings),
        };
        self.ranking.order().into_iter().map(feature).collect()
    }

    fn models(&self, areas: &Areas, forecasts: &[Forecast], shown_rows: &[u32]) -> Vec<ModelScore> {
        let score = |model: Model| {
            let expected = match model {
                Model::Gbdt => forecasts.iter().map(|forecast| forecast.expected).collect(),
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

    fn accuracy(&self, areas: &Areas, forecasts: &[Forecast]) -> Accuracy {
        let baselines = self.by_row(areas, self.folds.iter().map(|fold| std::iter::repeat(fold.baseline)));
        let scored =
            areas.usable.iter().map(|&row| (areas.target.values[row as usize], forecasts[row as usize]));
        Accuracy {
            rows: areas.usable.len(),
            median_absolute_error: median(
                scored.map(|(measured, forecast)| (measured - forecast.expected).abs()),
            ),
            baseline_mse: areas.examples().mse(&areas.usable, gather(&baselines, &areas.usable)),
            coverage: f64::NAN,
            trees: self.folds.iter().map(|fold| fold.trees).sum::<usize>() / self.folds.len(),
            training_rows: self.folds.iter().map(|fold| fold.training_rows).max().unwrap_or(0),
            by_class: self.folds.iter().map(|fold| fold.by_class).sum(),
        }
    }
}

/// Fills in all that depends on the judging settings.
fn assess(result: &mut AreaResult, areas: &Areas) {
    let is_inside = |&row: &u32| {
        let range = result.prediction(row as usize);
        f64::from((range.low..=range.high).contains(&result.measured[row as usize]))
    };
    result.accuracy.coverage = mean(areas.usable.iter().map(is_inside));
    result.assessment = areas.target.is_rate.then(|| {
        let limits = Limits::new(&result.measured, &result.rows, result.settings.judging);
        let verdict = |(row, &rate): (usize, &f64)| {
            if areas.is_usable[row] {
                limits.verdict(rate, result.prediction(row))
            } else {
                Verdict::Abnormal
            }
        };
        let verdicts: Vec<Verdict> = result.measured.iter().enumerate().map(verdict).collect();
        let lists = Lists::new(result, &verdicts, &areas.findings);
        let mut counts = [0; Verdict::ALL.len()];
        verdicts.iter().for_each(|&verdict| counts[verdict as usize] += 1);
        let verdicts = verdicts.into_iter().map(|verdict| verdict as u8).collect();
        Assessment { groups: Groups::new(result, &lists), limits, verdicts, counts, lists }
    });
    result.plotted_rows = sample(&areas.usable, PLOTTED_ROWS, result.settings.seed.into());
    result.by_urgency = by_urgency(result).into();
    result.digest = digest_of_areas(result);
}

fn by_urgency(result: &AreaResult) -> Vec<u32> {
    let mut by_verdict = Verdict::ALL.map(|_| Vec::new());
    for row in 0..result.measured.len() {
        by_verdict[result.verdict(row).unwrap_or(Verdict::Qualified) as usize].push(row as u32);
    }
    let energy = |row: usize| result.excess_energy(row).unwrap_or(0.0);
    let points = |row: usize| result.measured[row] - result.forecasts[row].expected;
    by_verdict[Verdict::AboveExpected as usize].sort_by(|&a, &b| {
        let (a, b) = (a as usize, b as usize);
        energy(b).total_cmp(&energy(a)).then(points(b).total_cmp(&points(a)))
    });
    by_verdict.concat()
}

/// The same forecasts under other settings. `None` where those change the rows to train on.
pub async fn again(
    runner: &impl Runner,
    result: &AreaResult,
    judging: Judging,
) -> Result<Option<AreaResult>, RunError> {
    let Some(kept) = &result.kept else { return Ok(None) };
    let judged =
        runner.one(Stage::Judge, &kept.areas, Rejudge { result: Packed::new(result)?, judging }).await??;
    Ok(judged.map(|judged| AreaResult { kept: Some(kept.clone()), ..judged }))
}

#[derive(Serialize, Deserialize)]
pub struct Rejudge {
    result: Packed<AreaResult>,
    judging: Judging,
}

impl Task for Rejudge {
    const NAME: &'static str = "rejudge";
    type Input = Areas;
    type Output = Result<Option<AreaResult>, RunError>;

    fn run(self, areas: &Areas) -> Self::Output {
        if usable_rows(&areas.target, &areas.rows, self.judging) != areas.is_usable {
            return Ok(None);
        }
        let mut result = self.result.unpack()?;
        result.settings.judging = self.judging;
        assess(&mut result, areas);
        Ok(Some(result))
    }
}
