//! What an area would lose with a thicker conductor, a shorter line or a better power factor.
//!
//! The model only knows how areas differ, so its answer is held to physics: no step raises the
//! loss, and none lowers it by more than it lowers I²R.

use super::inspect::Likeness;
use super::model::FoldModel;
use super::read::Areas;
use crate::learn::features::Feature;
use crate::numeric::stats::extremes;
use crate::table::features::FeatureInfo;
use crate::table::header::Quantity;
use serde::{Deserialize, Serialize};

/// In mm², as in IEC 60228.
const SECTIONS: [f32; 14] =
    [10.0, 16.0, 25.0, 35.0, 50.0, 70.0, 95.0, 120.0, 150.0, 185.0, 240.0, 300.0, 400.0, 500.0];
const MOST_SECTIONS: usize = 4;
const LENGTH_SHARES: [f32; 5] = [0.9, 0.8, 0.7, 0.6, 0.5];
const POWER_FACTORS: [f32; 6] = [0.8, 0.85, 0.9, 0.95, 0.98, 1.0];
/// A changed area with no other nearer than this, in standard deviations, is unlike any in the table.
const FAR: f32 = 0.75;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lever {
    pub info: FeatureInfo,
    pub now: f32,
    /// Each goes further than the one before.
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Step {
    pub value: f32,
    pub expected: f64,
    pub leaves_the_data: bool,
}

/// The values to try, each with the share of the I²R loss that it leaves.
fn trials(quantity: Quantity, now: f32) -> Vec<(f32, f32)> {
    match quantity {
        Quantity::Section => SECTIONS
            .into_iter()
            .filter(|&size| size > now)
            .take(MOST_SECTIONS)
            .map(|size| (size, now / size))
            .collect(),
        Quantity::Length | Quantity::Radius => LENGTH_SHARES.map(|share| (now * share, share)).into(),
        Quantity::PowerFactor => {
            let factors = POWER_FACTORS.map(|factor| if now > 1.0 { 100.0 * factor } else { factor });
            factors
                .into_iter()
                .filter(|&factor| factor > now)
                .map(|factor| (factor, (now / factor).powi(2)))
                .collect()
        }
        _ => Vec::new(),
    }
}

pub fn levers(areas: &Areas, model: &FoldModel, likeness: &Likeness, row: usize) -> Vec<Lever> {
    let own: Vec<f32> = areas.features.iter().map(|feature| feature.values[row]).collect();
    let others = || {
        likeness
            .sampled
            .iter()
            .copied()
            .filter(|&other| areas.rows.areas[other as usize] != areas.rows.areas[row])
    };
    let lever = |&index: &usize| {
        let (quantity, now) = (areas.infos[index].quantity?, Some(own[index]).filter(|&now| now > 0.0)?);
        let trials = Some(trials(quantity, now)).filter(|trials| !trials.is_empty())?;
        let changed = |value: f32| -> Vec<f32> {
            // The same energy at a better power factor loads the transformer less.
            let eases = |other: usize| {
                quantity == Quantity::PowerFactor && areas.infos[other].quantity == Some(Quantity::Load)
            };
            (0..own.len())
                .map(|other| {
                    if other == index {
                        value
                    } else if eases(other) {
                        own[other] * now / value
                    } else {
                        own[other]
                    }
                })
                .collect()
        };
        let rows: Vec<Vec<f32>> =
            [own.clone()].into_iter().chain(trials.iter().map(|trial| changed(trial.0))).collect();
        let column = |(index, feature): (usize, &Feature)| Feature {
            values: rows.iter().map(|row| row[index]).collect(),
            levels: feature.levels,
        };
        let expected = model.expect(&areas.features.iter().enumerate().map(column).collect::<Vec<_>>());
        let (least, most) =
            extremes(others().map(|other| areas.features[index].values[other as usize].into()));
        let mut ceiling = expected[0];
        let steps = trials.into_iter().zip(1..).map(|((value, share), place): (_, usize)| {
            ceiling = expected[place].max(f64::from(share) * expected[0]).min(ceiling);
            let is_alone = others().all(|other| likeness.distance(&rows[place], other) > FAR * FAR);
            Step {
                value,
                expected: ceiling,
                leaves_the_data: is_alone || !(least..=most).contains(&value.into()),
            }
        });
        Some(Lever { info: areas.infos[index].clone(), now, steps: steps.collect() })
    };
    let mut levers: Vec<Lever> = model.features.iter().filter_map(lever).collect();
    levers.sort_by_key(|lever| lever.info.quantity.map(|quantity| quantity as u8));
    levers
}
