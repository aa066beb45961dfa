//! What the area study found. Lists of rows are in the file's order.

use super::classify::Classes;
use super::clean::Cleaning;
use super::compare::Model;
use super::explain::{LearningCurve, PictureNode};
use super::prepare::Selection;
use super::search::Search;
use super::settings::AreaSettings;
use super::verdict::{Limits, Verdict};
use crate::learn::metrics::Errors;
use crate::learn::range::Prediction;
use crate::table::notes::Note;
use crate::table::texts::Texts;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct AreaResult {
    pub settings: AreaSettings,
    pub target_name: String,
    pub id_column: Option<String>,
    pub area_count: usize,
    pub ids: Texts,
    pub periods: Option<Texts>,
    /// NaN where missing.
    pub measured: Vec<f64>,
    /// Each from models that never saw that area.
    pub predictions: Vec<Prediction>,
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
    pub tree: Option<Vec<PictureNode>>,
    pub curves: Vec<LearningCurve>,
    pub searches: Vec<Search>,
    pub notes: Vec<Note>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Assessment {
    pub limits: Limits,
    pub verdicts: Vec<Verdict>,
    /// Energy lost beyond the expected, for rows above their range, where the energy supplied is known.
    /// NaN for other rows.
    pub excess_kwh: Option<Vec<f64>>,
    /// The first to visit first.
    pub crew_list: Vec<Visit>,
}

/// An area with at least one row above its range. The excesses are summed over those rows.
#[derive(Debug, Serialize, Deserialize)]
pub struct Visit {
    /// The first such row.
    pub row: usize,
    pub excess_points: f64,
    pub excess_kwh: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RankedFeature {
    pub name: String,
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
        self.assessment.as_ref().map(|assessment| assessment.verdicts[row])
    }

    pub fn excess_kwh(&self, row: usize) -> Option<f64> {
        Some(self.assessment.as_ref()?.excess_kwh.as_ref()?[row]).filter(|excess| !excess.is_nan())
    }
}

impl Assessment {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.iter().filter(|&&found| found == verdict).count()
    }
}
