//! A study's models as a file, to judge a later table with. `docs/formats.md` gives the format.

use super::derived::Derivation;
use super::model::FoldModel;
use super::prepare::Plan;
use super::read::Areas;
use super::settings::AreaSettings;
use crate::learn::range::Scale;
use crate::numeric::shared::Shared;
use crate::numeric::stats::{extremes, median};
use crate::run::{Packed, RunError, Task, decode, encode};
use crate::study::envelope::{Envelope, Unopened};
use crate::table::RowLabels;
use crate::table::features::{FeatureColumn, FeatureInfo};
use crate::table::target::Target;
use crate::table::texts::{Texts, key, loose_key};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Any change to a type that [`SavedModel`] holds needs a new version, and a migration.
const ENVELOPE: Envelope = Envelope { signature: b"LossLab model\0", version: 1 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ModelError {
    Unopened(Unopened),
    /// Without IDs, the areas that it was trained on cannot be known.
    NoIds,
    /// It predicts this column, and the table's target is another.
    OtherTarget(String),
    MissingColumns(Vec<String>),
    /// This column is probably in another unit.
    OtherScale(String),
}

#[derive(Serialize, Deserialize)]
pub struct SavedModel {
    /// `None` for a loss rate.
    target: Option<String>,
    logarithms: bool,
    features: Vec<FeatureInfo>,
    /// Each area that it knows, and the fold whose model never saw it.
    ids: Texts,
    fold_of_id: Vec<u8>,
    /// Each a [`FoldModel`], encoded.
    models: Vec<Shared<u8>>,
}

pub type SavedFold = (Plan, Packed<FoldModel>);

pub fn is_model(bytes: &[u8]) -> bool {
    bytes.starts_with(ENVELOPE.signature)
}

impl SavedModel {
    pub fn open(bytes: &[u8]) -> Result<Self, ModelError> {
        ENVELOPE
            .open(bytes)
            .and_then(|body| decode(body).map_err(|_| Unopened::Damaged))
            .map_err(ModelError::Unopened)
    }

    pub fn folds(&self) -> u8 {
        self.models.len() as u8
    }

    /// Returns the table's features as the models know them. Puts each known area in the fold that
    /// never saw it, and makes the settings those that the models need.
    pub fn adopt(
        &self,
        features: Vec<FeatureColumn>,
        rows: &RowLabels,
        target: &Target,
        fold_of_row: &mut [u8],
        settings: &mut AreaSettings,
    ) -> Result<Vec<FeatureColumn>, ModelError> {
        if self.target.as_deref().map(key) != (!target.is_rate).then(|| key(&target.name)) {
            return Err(ModelError::OtherTarget(self.target.clone().unwrap_or_else(|| "Loss rate".into())));
        }
        rows.id_column.as_ref().ok_or(ModelError::NoIds)?;
        let known = self.ids.iter().zip(self.fold_of_id.iter().copied());
        let [exact, loose] = [key, loose_key]
            .map(|spell| known.clone().map(|(id, fold)| (spell(id), fold)).collect::<HashMap<_, _>>());
        for (id, fold) in rows.ids.iter().zip(fold_of_row) {
            *fold = *exact.get(&key(id)).or_else(|| loose.get(&loose_key(id))).unwrap_or(fold);
        }
        (settings.folds, settings.logarithms, settings.per_class, settings.model.exact) =
            (self.folds(), self.logarithms, false, false);
        let aligned: Vec<Option<FeatureColumn>> = self
            .features
            .iter()
            .map(|info| features.iter().find_map(|column| as_known(info, column)))
            .collect();
        let missing: Vec<String> = self
            .features
            .iter()
            .zip(&aligned)
            .filter(|pair| pair.1.is_none())
            .map(|pair| pair.0.name.clone())
            .collect();
        if !missing.is_empty() {
            return Err(ModelError::MissingColumns(missing));
        }
        let aligned: Vec<FeatureColumn> = aligned.into_iter().flatten().collect();
        let models: Vec<FoldModel> = self.models.iter().filter_map(|model| decode(model).ok()).collect();
        let filled = |values: &[f32]| {
            values.iter().filter(|value| !value.is_nan()).map(|&value| f64::from(value)).collect::<Vec<_>>()
        };
        let is_outside = |&(index, column): &(usize, &FeatureColumn)| {
            let (least, most) =
                extremes(models.iter().flat_map(|model| filled(&model.background[index].values)));
            let (usual, room) = (median(filled(&column.values)), 0.25 * (most - least));
            column.info.levels.is_none()
                && least < most
                && (usual > most + room || usual < (least - room).max(least.min(least / 2.0)))
        };
        match aligned.iter().enumerate().find(is_outside) {
            Some((_, column)) => Err(ModelError::OtherScale(column.info.name.clone())),
            None => Ok(aligned),
        }
    }

    pub fn into_folds(self) -> Result<Vec<SavedFold>, RunError> {
        let with_plan = |(packed, fold): (Packed<FoldModel>, u8)| {
            let FoldModel { features, recipes, .. } = packed.unpack()?;
            Ok((Plan::new(fold, features, Derivation { chosen: recipes, ..Derivation::default() }), packed))
        };
        self.models.into_iter().map(Packed::of_body).zip(0..).map(with_plan).collect()
    }
}

/// In the model's unit, or with its numbers for the levels. A new level counts as missing.
fn as_known(known: &FeatureInfo, FeatureColumn { info, values }: &FeatureColumn) -> Option<FeatureColumn> {
    let values = match (&known.levels, &info.levels) {
        _ if known.key != info.key => return None,
        (Some(old), Some(new)) => {
            let numbers: HashMap<_, f32> =
                old.iter().enumerate().map(|(number, level)| (key(level), number as f32)).collect();
            let renumbered: Vec<f32> =
                new.iter().map(|level| numbers.get(&key(level)).copied().unwrap_or(f32::NAN)).collect();
            values
                .iter()
                .map(|&level| if level.is_nan() { level } else { renumbered[level as usize] })
                .collect()
        }
        (None, None) => {
            let factor = info.unit.as_ref().zip(known.unit.as_ref()).map_or(1.0, |(from, to)| from.1 / to.1);
            values.iter().map(|&value| (f64::from(value) * factor) as f32).collect()
        }
        _ => return None,
    };
    Some(FeatureColumn { info: known.clone(), values })
}

#[derive(Serialize, Deserialize)]
pub struct Save(pub Vec<Packed<FoldModel>>);

impl Task for Save {
    const NAME: &'static str = "save model";
    type Input = Areas;
    type Output = Result<Shared<u8>, RunError>;

    fn run(self, areas: &Areas) -> Self::Output {
        let ids: Texts = areas.rows.ids.iter().collect();
        let first_rows = ids.levels().first_rows;
        let body = encode(&SavedModel {
            target: (!areas.target.is_rate).then(|| areas.target.name.clone()),
            logarithms: areas.examples().scale == Scale::Logarithmic,
            features: areas.infos.clone(),
            ids: ids.gather(&first_rows),
            fold_of_id: first_rows.iter().map(|&row| areas.fold_of_row[row as usize]).collect(),
            models: self.0.into_iter().map(|model| model.parcel.body).collect(),
        })?;
        Ok(ENVELOPE.seal(&body).into())
    }
}
