//! Features that physics suggests. The trend already sees any product of features, but a tree does not.

use super::read::Areas;
use crate::learn::features::{Examples, Feature};
use crate::learn::{folds, regressor};
use crate::numeric::stats::mean;
use crate::table::header::Quantity::{self, Length, Load, Meters, PowerFactor, Section, Supply};
use serde::{Deserialize, Serialize};

/// One of this many inner folds scores each addition.
const INNER_FOLDS: u8 = 3;
const TRIAL_ROWS: usize = 2_000;
/// An addition must lower the error by this share, since any change moves it a little.
const LEAST_GAIN: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Derived {
    /// The transformer's size that its energy and its load rate imply.
    ImpliedRating,
    /// Current times resistance, per unit of that size.
    LineLoading,
    /// The meters' own consumption, as a share of the energy.
    MetersPerEnergy,
}

impl Derived {
    pub const ALL: [Self; 3] = [Self::ImpliedRating, Self::LineLoading, Self::MetersPerEnergy];

    /// What is multiplied, and what it is divided by.
    fn quantities(self) -> [&'static [Quantity]; 2] {
        match self {
            Self::ImpliedRating => [&[Supply], &[Load, PowerFactor]],
            Self::LineLoading => [&[Load, Length], &[Section, PowerFactor]],
            Self::MetersPerEnergy => [&[Meters], &[Supply]],
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Recipe {
    pub kind: Derived,
    /// The indices of the features above the line, and of those below it.
    terms: [Vec<usize>; 2],
}

impl Recipe {
    /// The power factor varies little, so a table may lack it. One that states the rating needs no implied one.
    fn new(kind: Derived, areas: &Areas, features: &[usize]) -> Option<Self> {
        let find = |&quantity: &Quantity| match features
            .iter()
            .find(|&&index| areas.infos[index].quantity == Some(quantity))
        {
            None if quantity == PowerFactor => None,
            found => Some(found.copied()),
        };
        if kind == Derived::ImpliedRating
            && features.iter().any(|&index| areas.infos[index].quantity == Some(Quantity::Capacity))
        {
            return None;
        }
        let [above, below] =
            kind.quantities().map(|side| side.iter().filter_map(find).collect::<Option<Vec<usize>>>());
        Some(Self { kind, terms: [above?, below?] })
    }

    pub fn apply(&self, features: &[Feature]) -> Feature {
        let [above, below] = self.terms.each_ref().map(|terms| {
            let mut products = features[terms[0]].values.to_vec();
            for &index in &terms[1..] {
                products
                    .iter_mut()
                    .zip(&features[index].values)
                    .for_each(|(product, value)| *product *= value);
            }
            products
        });
        let values = above.into_iter().zip(below).map(|(above, below)| above / below);
        Feature {
            values: values.map(|value| if value.is_finite() { value } else { f32::NAN }).collect(),
            levels: None,
        }
    }
}

/// Runs `work` on a model's inputs: the `kept` ones of `all`, and then those that `recipes` make.
pub fn with_inputs<T>(
    all: &[Feature],
    kept: &[usize],
    recipes: &[Recipe],
    work: impl FnOnce(Vec<&Feature>) -> T,
) -> T {
    let made: Vec<Feature> = recipes.iter().map(|recipe| recipe.apply(all)).collect();
    work(kept.iter().map(|&index| &all[index]).chain(&made).collect())
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Derivation {
    pub offered: Vec<Derived>,
    pub chosen: Vec<Recipe>,
    /// The mean absolute error on the inner hold-out, without any and with those chosen.
    pub errors: [f64; 2],
}

impl Derivation {
    /// Adds each in turn, and keeps it if it helps.
    pub fn choose(areas: &Areas, features: &[usize], training: &[u32], seed: u64) -> Self {
        let recipes: Vec<Recipe> =
            Derived::ALL.into_iter().filter_map(|kind| Recipe::new(kind, areas, features)).collect();
        if recipes.is_empty() || !areas.target.is_rate {
            return Self::default();
        }
        let rows = folds::sample_across_groups(&areas.rows.areas, training, TRIAL_ROWS, seed);
        let (fitted, held_out) =
            folds::split(&rows, &folds::assign(&areas.rows.areas, &rows, INNER_FOLDS, seed), 0);
        let error = |examples: &Examples| {
            let predicted = regressor::trial(examples, [&fitted, &held_out], &areas.settings.model, seed);
            mean(
                held_out
                    .iter()
                    .zip(predicted)
                    .map(|(&row, predicted)| (examples.target[row as usize] - predicted).abs()),
            )
        };
        let (columns, mut examples) = (
            recipes.iter().map(|recipe| recipe.apply(&areas.features)).collect::<Vec<_>>(),
            areas.examples().only(features),
        );
        let mut found = Self {
            offered: recipes.iter().map(|recipe| recipe.kind).collect(),
            chosen: Vec::new(),
            errors: [error(&examples); 2],
        };
        for (recipe, column) in recipes.into_iter().zip(&columns) {
            examples.features.push(column);
            match error(&examples) {
                lower if lower < (1.0 - LEAST_GAIN) * found.errors[1] => {
                    found.errors[1] = lower;
                    found.chosen.push(recipe);
                }
                _ => drop(examples.features.pop()),
            }
        }
        found
    }
}

/// The folds' choices together.
#[derive(Debug, Serialize, Deserialize)]
pub struct DerivedUse {
    /// Each that was offered, and how many folds chose it.
    pub folds: Vec<(Derived, usize)>,
    /// Means over the folds.
    pub errors: [f64; 2],
}

impl DerivedUse {
    pub fn of(all: &[&Derivation]) -> Option<Self> {
        let offered =
            Derived::ALL.into_iter().filter(|kind| all.iter().any(|fold| fold.offered.contains(kind)));
        let folds: Vec<_> = offered
            .map(|kind| {
                (kind, all.iter().filter(|fold| fold.chosen.iter().any(|recipe| recipe.kind == kind)).count())
            })
            .collect();
        let errors = [0, 1].map(|side| {
            mean(all.iter().filter(|fold| !fold.offered.is_empty()).map(|fold| fold.errors[side]))
        });
        (!folds.is_empty()).then_some(Self { folds, errors })
    }
}
