//! What the area study found. Lists of rows are in the file's order.

use super::classify::Classes;
use super::clean::Cleaning;
use super::compare::Model;
use super::derived::DerivedUse;
use super::explain::{LearningCurve, PictureNode};
use super::groups::Groups;
use super::lists::Lists;
use super::model::FoldModel;
use super::prepare::Selection;
use super::read::Areas;
use super::search::Search;
use super::settings::AreaSettings;
use super::verdict::{Limits, Verdict};
use crate::learn::metrics::Errors;
use crate::learn::range::{Forecast, Prediction, Scale};
use crate::learn::regressor::RangeRule;
use crate::numeric::shared::Shared;
use crate::run::Packed;
use crate::table::header::Quantity;
use crate::table::target::Energy;
use crate::table::{Reading, RowLabels};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct AreaResult {
    pub settings: AreaSettings,
    pub target_name: String,
    pub rows: RowLabels,
    pub area_count: usize,
    /// NaN where missing.
    pub measured: Shared<f64>,
    pub supplied: Option<Energy>,
    /// Each from models that never saw that area.
    pub forecasts: Shared<Forecast>,
    pub scale: Scale,
    pub fold_of_row: Shared<u8>,
    /// `None` for a target that is not a loss rate.
    pub assessment: Option<Assessment>,
    /// The most important first.
    pub features: Vec<RankedFeature>,
    pub ranked_rows: usize,
    pub cleaning: Option<Cleaning>,
    pub selection: Option<Selection>,
    pub classes: Classes,
    pub accuracy: Accuracy,
    /// The boosted model, and then its rivals if they were asked for.
    pub models: Vec<ModelScore>,
    /// The rows of one fold that [`ModelScore::shown`] is for.
    pub shown_rows: Vec<u32>,
    /// Rows that have a rate and are not abnormal: all of them, or a sample that is enough to plot.
    pub plotted_rows: Vec<u32>,
    /// Every row, by its verdict. Of the flagged ones, the greatest excess leads.
    pub by_urgency: Shared<u32>,
    /// See [`crate::study::record::digest`].
    pub digest: u32,
    pub tree: Option<Vec<PictureNode>>,
    pub curves: Vec<LearningCurve>,
    pub searches: Vec<Search>,
    pub derived: Option<DerivedUse>,
    pub reading: Reading,
    /// Whether the models came from a file.
    pub has_saved_model: bool,
    /// It stays on the page, since no export needs it.
    #[serde(skip)]
    pub kept: Option<Kept>,
}

/// What later tasks on a finished study need.
#[derive(Clone, Debug)]
pub struct Kept {
    pub areas: Packed<Areas>,
    /// One for each fold, or none.
    pub models: Vec<Packed<FoldModel>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Assessment {
    pub limits: Limits,
    /// For each row, an index into [`Verdict::ALL`].
    pub(super) verdicts: Shared<u8>,
    /// In the order of that list.
    pub(super) counts: [usize; Verdict::ALL.len()],
    pub lists: Lists,
    pub groups: Groups,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RankedFeature {
    /// Among the table's features.
    pub index: usize,
    pub name: String,
    pub quantity: Option<Quantity>,
    pub importance: f64,
    pub spearman: Option<f64>,
    /// Used by the models of at least half of the folds.
    pub selected: bool,
    /// Low on both scores, where selection is on.
    pub filtered_out: bool,
}

/// Out of fold, over the rows that are not abnormal.
#[derive(Debug, Serialize, Deserialize)]
pub struct Accuracy {
    pub rows: usize,
    pub median_absolute_error: f64,
    /// Of predicting the training rows' mean.
    pub baseline_mse: f64,
    /// The share of rows inside their range.
    pub coverage: f64,
    /// In one model, on average.
    pub trees: usize,
    /// The most that a fold had to train on.
    pub training_rows: usize,
    /// Rows that were predicted by the model of their class.
    pub by_class: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ModelScore {
    pub model: Model,
    /// Out of fold, over the rows that are not abnormal.
    pub errors: Errors,
    /// Its predictions for [`AreaResult::shown_rows`].
    pub shown: Vec<f64>,
}

impl AreaResult {
    /// Of the boosted model.
    pub fn errors(&self) -> Errors {
        self.models[0].errors
    }

    pub fn verdict(&self, row: usize) -> Option<Verdict> {
        self.assessment.as_ref().map(|assessment| Verdict::ALL[usize::from(assessment.verdicts[row])])
    }

    pub fn prediction(&self, row: usize) -> Prediction {
        let (forecast, judging) = (self.forecasts[row], self.settings.judging);
        match self.settings.model.rule {
            RangeRule::Calibrated => forecast.range(judging.width, self.scale),
            RangeRule::Relative => forecast.within(judging.tolerance / 100.0),
        }
    }

    pub fn supplied_at(&self, row: usize) -> Option<f64> {
        Some(self.supplied.as_ref()?.values[row]).filter(|&energy| energy > 0.0)
    }

    /// Lost beyond the expected, for a row above its range.
    pub fn excess_energy(&self, row: usize) -> Option<f64> {
        let supplied = self.supplied_at(row).filter(|_| self.verdict(row) == Some(Verdict::AboveExpected))?;
        Some((self.measured[row] - self.forecasts[row].expected) / 100.0 * supplied)
    }

    /// Whether any feature is known to measure an area's lines, without which a long feeder looks like theft.
    pub fn knows_the_lines(&self) -> bool {
        let is_of_lines =
            |quantity| matches!(quantity, Quantity::Length | Quantity::Radius | Quantity::Section);
        self.features.iter().filter_map(|feature| feature.quantity).any(is_of_lines)
    }

    pub fn is_in_kwh(&self) -> bool {
        self.supplied.as_ref().is_some_and(|energy| energy.in_kwh)
    }

    pub fn period_count(&self) -> usize {
        self.rows.periods.as_ref().map_or(0, |periods| periods.labels.iter().len())
    }
}

impl Assessment {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.counts[verdict as usize]
    }
}
