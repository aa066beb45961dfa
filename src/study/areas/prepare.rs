//! What one fold trains on: its cleaned rows and its features, both decided without its own rows.

use super::clean::{Cleaning, without};
use super::compare::Model;
use super::derived::{Derivation, with_inputs};
use super::rank::Ranking;
use super::read::{Areas, SAMPLE_ROWS};
use crate::learn::features::Examples;
use crate::learn::folds;
use crate::learn::importance::{importances, ranking};
use crate::numeric::random::{derive, sample};
use crate::numeric::stats::mean;
use crate::run::Task;
use serde::{Deserialize, Serialize};

/// Of a wider table, a fold keeps at most this many features.
pub const MOST_FEATURES: usize = 24;
/// Selection and grid search fit many models, each on about this many rows at most.
pub const TRIAL_ROWS: usize = 2_000;
/// One of this many inner folds scores the sets of features.
const SELECTION_FOLDS: u8 = 5;
/// Every count of features is tried up to this, and every fourth above.
const EVERY_COUNT_UP_TO: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub fold: u8,
    noise: Vec<u32>,
    /// The most important first, where they were ranked.
    pub features: Vec<usize>,
    /// Each count of top-ranked features that was tried, with its inner MSE.
    trials: Vec<(usize, f64)>,
    pub derivation: Derivation,
}

impl Plan {
    pub fn new(fold: u8, features: Vec<usize>, derivation: Derivation) -> Self {
        Self { fold, noise: Vec::new(), features, trials: Vec::new(), derivation }
    }

    /// Runs `work` on the examples with this fold's features, derived ones too.
    pub fn with_examples<T>(&self, areas: &Areas, work: impl FnOnce(&Examples) -> T) -> T {
        with_inputs(&areas.features, &self.features, &self.derivation.chosen, |features| {
            work(&Examples { features, ..areas.examples() })
        })
    }

    /// The cleaned training rows, and the fold's own rows, abnormal ones too.
    pub fn rows(&self, areas: &Areas) -> (Vec<u32>, Vec<u32>) {
        let (training, own) = areas.split(self.fold);
        (without(&training, &self.noise), own)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Prepare(pub u8);

impl Task for Prepare {
    const NAME: &'static str = "prepare";
    type Input = Areas;
    type Output = Plan;

    fn run(self, areas: &Areas) -> Plan {
        let (settings, seed) = (&areas.settings, areas.seed_for("prepare", self.0.into()));
        let mut plan = Plan::new(self.0, (0..areas.features.len()).collect(), Derivation::default());
        if settings.cleaning {
            let (training, _) = areas.split(self.0);
            let cleaning = Cleaning::of(areas, &training, derive(seed, "clean", 0));
            plan.noise = if cleaning.leaves_enough(areas, &training) { cleaning.noise } else { Vec::new() };
        }
        if settings.selection {
            (plan.features, plan.trials) = select(areas, &plan.rows(areas).0, seed);
        } else if settings.per_class || areas.features.len() > MOST_FEATURES {
            plan.features = ranking(&importances(
                &areas.examples(),
                &sample(&plan.rows(areas).0, SAMPLE_ROWS, seed),
                seed,
            ));
            plan.features.truncate(MOST_FEATURES);
        }
        if settings.derived {
            plan.derivation =
                Derivation::choose(areas, &plan.features, &plan.rows(areas).0, derive(seed, "derive", 0));
        }
        plan
    }
}

/// Filters, then keeps the count of top-ranked features with the least error on an inner hold-out.
fn select(areas: &Areas, training: &[u32], seed: u64) -> (Vec<usize>, Vec<(usize, f64)>) {
    let rows = folds::sample_across_groups(&areas.rows.areas, training, TRIAL_ROWS, seed);
    let assignment = folds::assign(&areas.rows.areas, &rows, SELECTION_FOLDS, derive(seed, "select", 0));
    let (fitted, held_out) = folds::split(&rows, &assignment, 0);
    let ranking = Ranking::of(areas, &fitted, seed);
    let mut features = ranking.order();
    let top = features[0];
    features.retain(|&feature| feature == top || !ranking.is_low_on_both(feature, &areas.settings));
    features.truncate(MOST_FEATURES);
    let counts = (1..=features.len())
        .filter(|&count| count <= EVERY_COUNT_UP_TO || count % 4 == 0 || count == features.len());
    let trial = |count: usize| {
        (
            count,
            Model::Gbdt.mse(
                &areas.examples().only(&features[..count]),
                [&fitted, &held_out],
                &areas.settings,
                seed,
            ),
        )
    };
    let trials: Vec<(usize, f64)> = counts.map(trial).collect();
    features.truncate(trials.iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |best| best.0));
    (features, trials)
}

/// The features that at least half of the folds use, and the top one, in the ranking's order.
pub fn chosen_features(ranking: &Ranking, plans: &[Plan]) -> Vec<usize> {
    let by_most = |feature: &usize| {
        2 * plans.iter().filter(|plan| plan.features.contains(feature)).count() >= plans.len()
    };
    ranking
        .order()
        .into_iter()
        .enumerate()
        .filter(|(rank, feature)| *rank == 0 || by_most(feature))
        .map(|pair| pair.1)
        .collect()
}

/// The folds' selections together.
#[derive(Debug, Serialize, Deserialize)]
pub struct Selection {
    /// The inner MSE of each count of features that every fold tried, as a mean over the folds.
    pub mse_by_count: Vec<(usize, f64)>,
    /// How many features each fold kept.
    pub counts: Vec<usize>,
}

impl Selection {
    /// `None` where selection was off.
    pub fn of(plans: &[Plan]) -> Option<Self> {
        let over_folds = |&(count, _): &(usize, f64)| {
            let errors = plans
                .iter()
                .map(|plan| plan.trials.iter().find(|trial| trial.0 == count).map(|trial| trial.1));
            Some((count, mean(errors.collect::<Option<Vec<f64>>>()?)))
        };
        let mse_by_count: Vec<_> = plans.first()?.trials.iter().filter_map(over_folds).collect();
        (!mse_by_count.is_empty())
            .then(|| Self { mse_by_count, counts: plans.iter().map(|plan| plan.features.len()).collect() })
    }
}
