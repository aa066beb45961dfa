//! The area study: which transformer areas lose more than they should.

pub mod classify;
pub mod cross_validate;
pub mod judge;
pub mod rank;
pub mod read;
pub mod result;
pub mod verdict;

use super::address::DEFAULT_SEED;
use super::error::StudyError;
use super::input::TableSource;
use crate::run::{Packed, Runner, Stage};
use crate::table::target::TargetChoice;
use result::AreaResult;

#[derive(Clone, Debug, PartialEq)]
pub struct AreaSettings {
    pub target: TargetChoice,
    pub seed: u32,
}

impl Default for AreaSettings {
    fn default() -> Self {
        Self { target: TargetChoice::Find, seed: DEFAULT_SEED }
    }
}

/// The ranking and the classes describe the table. They see every rate, so no model uses them.
pub async fn run(
    runner: &impl Runner,
    source: &Packed<TableSource>,
    settings: &AreaSettings,
) -> Result<AreaResult, StudyError> {
    let seed = u64::from(settings.seed);
    let areas = runner.one(Stage::Read, source, read::Read { target: settings.target.clone() }).await??;
    let ranking = runner.one(Stage::Rank, &areas, rank::Rank { seed }).await?;
    let classes = runner.one(Stage::Classify, &areas, classify::Classify::on_top_of(&ranking, seed)).await?;
    let folds = runner.map(Stage::CrossValidate, &areas, cross_validate::Fold::all(seed)).await?;
    Ok(runner
        .one(Stage::Judge, &areas, judge::Judge { seed: settings.seed, ranking, classes, folds })
        .await?)
}
