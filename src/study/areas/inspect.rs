//! What an area's page says of one row: the reasons for its expectation, its likes and what-ifs.

use super::model::{BACKGROUND_ROWS, FoldModel};
use super::read::{Areas, SAMPLE_ROWS};
use super::result::AreaResult;
use super::what_if::{self, Lever};
use crate::learn::features::Feature;
use crate::learn::shapley;
use crate::numeric::random::sample;
use crate::numeric::stats::{mean, mean_and_sd};
use crate::run::{Packed, RunError, Task};
use crate::table::features::FeatureInfo;
use serde::{Deserialize, Serialize};

/// Every set of this many features is tried. In a wider table, the last stands for all the lesser ones.
const MOST_PLAYERS: usize = 8;
/// Enough that some are healthy.
const NEAREST_ROWS: usize = 400;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inspection {
    pub row: usize,
    /// The most important first, each with the row's value.
    pub features: Vec<(FeatureInfo, f32)>,
    /// `None` where the models were not kept.
    pub reasons: Option<Reasons>,
    /// Rows of other areas, the most alike first.
    pub nearest: Vec<u32>,
    pub levers: Vec<Lever>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reasons {
    /// The mean expectation of the model's background rows.
    pub base: f64,
    /// SHAP values, each with its index in [`Inspection::features`], or none for all the others.
    /// With the base, they add up to the row's expectation.
    pub effects: Vec<(Option<usize>, f64)>,
}

#[derive(Serialize, Deserialize)]
pub struct Inspect {
    row: usize,
    /// Each feature's index and importance, the most important first.
    ranked: Vec<(usize, f64)>,
    model: Option<Packed<FoldModel>>,
}

impl Inspect {
    pub fn new(result: &AreaResult, row: usize) -> Self {
        let model = result
            .kept
            .as_ref()
            .and_then(|kept| kept.models.get(usize::from(result.fold_of_row[row])))
            .cloned();
        Self {
            row,
            ranked: result.features.iter().map(|feature| (feature.index, feature.importance)).collect(),
            model,
        }
    }

    /// Interventional: a feature outside a set takes its values from the background rows.
    fn reasons(&self, areas: &Areas, model: &FoldModel) -> Reasons {
        let used: Vec<usize> =
            (0..self.ranked.len()).filter(|&place| model.features.contains(&self.ranked[place].0)).collect();
        let players = used.len().min(MOST_PLAYERS);
        let mixed = |(index, background): (usize, &Feature<Vec<f32>>)| {
            let Some(player) = used.iter().position(|&place| self.ranked[place].0 == index) else {
                return Feature { values: Default::default(), levels: None };
            };
            let own = [areas.features[index].values[self.row]; BACKGROUND_ROWS];
            let sets = (0..1usize << players).map(|set| {
                if set >> player.min(players - 1) & 1 == 1 { &own[..] } else { &background.values }
            });
            Feature { values: sets.flatten().copied().collect(), levels: background.levels }
        };
        let expected = model.expect(&model.background.iter().enumerate().map(mixed).collect::<Vec<_>>());
        let worths: Vec<f64> =
            expected.chunks(BACKGROUND_ROWS).map(|set| mean(set.iter().copied())).collect();
        let place = |player: usize| (used.len() == players || player + 1 < players).then(|| used[player]);
        Reasons { base: worths[0], effects: (0..players).map(place).zip(shapley::values(&worths)).collect() }
    }
}

impl Task for Inspect {
    const NAME: &'static str = "inspect";
    type Input = Areas;
    type Output = Result<Inspection, RunError>;

    fn run(self, areas: &Areas) -> Self::Output {
        let (model, likeness) =
            (self.model.as_ref().map(Packed::unpack).transpose()?, Likeness::new(areas, &self.ranked));
        let own: Vec<f32> = areas.features.iter().map(|feature| feature.values[self.row]).collect();
        let others = areas
            .usable
            .iter()
            .copied()
            .filter(|&row| areas.rows.areas[row as usize] != areas.rows.areas[self.row]);
        let mut nearest: Vec<(f32, u32)> = others.map(|row| (likeness.distance(&own, row), row)).collect();
        let by_distance = |a: &(f32, u32), b: &(f32, u32)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        if nearest.len() > NEAREST_ROWS {
            nearest.select_nth_unstable_by(NEAREST_ROWS, by_distance);
            nearest.truncate(NEAREST_ROWS);
        }
        nearest.sort_by(by_distance);
        Ok(Inspection {
            row: self.row,
            features: self
                .ranked
                .iter()
                .map(|&(index, _)| (areas.infos[index].clone(), own[index]))
                .collect(),
            reasons: model.as_ref().map(|model| self.reasons(areas, model)),
            nearest: nearest.into_iter().map(|pair| pair.1).collect(),
            levers: model
                .filter(|_| areas.target.is_rate)
                .map(|model| what_if::levers(areas, &model, &likeness, self.row))
                .unwrap_or_default(),
        })
    }
}

/// How far apart two rows are: a mean of squared z-scores over the top features, by their importance.
pub struct Likeness<'a> {
    pub sampled: Vec<u32>,
    /// A feature's index, its values, its standard deviation and its weight.
    axes: Vec<(usize, &'a Feature, f32, f32)>,
}

impl<'a> Likeness<'a> {
    fn new(areas: &'a Areas, ranked: &[(usize, f64)]) -> Self {
        let (sampled, top) = (
            sample(&areas.usable, SAMPLE_ROWS, areas.seed_for("likeness", 0)),
            &ranked[..ranked.len().min(MOST_PLAYERS)],
        );
        let weight = |importance: f64| importance.max(1.0).sqrt();
        let total: f64 = top.iter().map(|feature| weight(feature.1)).sum();
        let axis = |&(index, importance): &(usize, f64)| {
            let feature = &areas.features[index];
            let values = sampled
                .iter()
                .map(|&row| f64::from(feature.values[row as usize]))
                .filter(|value| !value.is_nan());
            (index, feature, mean_and_sd(values).1 as f32, (weight(importance) / total) as f32)
        };
        Self { axes: top.iter().map(axis).collect(), sampled }
    }

    /// From a value for each feature to a row. Another level, or a missing value, counts as one standard deviation.
    pub fn distance(&self, values: &[f32], row: u32) -> f32 {
        let along = |&(index, feature, sd, weight): &(usize, &Feature, f32, f32)| {
            let gap = values[index] - feature.values[row as usize];
            let score = if feature.levels.is_some() { f32::from(gap != 0.0) } else { gap / sd };
            weight * if score.is_finite() { score * score } else { 1.0 }
        };
        self.axes.iter().map(along).sum()
    }
}
