//! The area study: which transformer areas lose more than they should.

pub mod choices;
pub mod classify;
pub mod clean;
pub mod compare;
pub mod cross_validate;
mod density;
pub mod derived;
pub mod explain;
pub mod groups;
mod history;
pub mod inspect;
pub mod judge;
pub mod lists;
pub mod model;
pub mod prepare;
pub mod rank;
pub mod read;
pub mod rehearsal;
pub mod result;
pub mod saved;
pub mod search;
pub mod settings;
pub mod verdict;
pub mod what_if;

use super::error::StudyError;
use super::input::TableSource;
use crate::run::host::Handler;
use crate::run::{Packed, Runner, Stage};
use futures::future::{try_join, try_join3};
use result::{AreaResult, Kept};
use settings::AreaSettings;

/// The tasks that a worker runs for this study.
pub const HANDLERS: &[Handler] = &[
    Handler::of::<read::Read>(),
    Handler::of::<clean::Clean>(),
    Handler::of::<rank::Rank>(),
    Handler::of::<prepare::Prepare>(),
    Handler::of::<classify::Classify>(),
    Handler::of::<cross_validate::Fold>(),
    Handler::of::<compare::Rival>(),
    Handler::of::<judge::Judge>(),
    Handler::of::<judge::Rejudge>(),
    Handler::of::<inspect::Inspect>(),
    Handler::of::<saved::Save>(),
    Handler::of::<explain::Picture>(),
    Handler::of::<explain::Curve>(),
    Handler::of::<search::Trial>(),
    Handler::of::<rehearsal::Rehearse>(),
];

/// The stages that [`run`] goes through with these settings.
pub fn stages(settings: &AreaSettings) -> Vec<Stage> {
    let stages = [
        (Stage::Read, true),
        (Stage::Clean, settings.cleaning),
        (Stage::Rank, true),
        (Stage::Select, settings.selection),
        (Stage::Classify, true),
        (Stage::CrossValidate, true),
        (Stage::Compare, settings.compare),
        (Stage::Judge, true),
        (Stage::Picture, settings.tree),
        (Stage::Curves, settings.curves),
        (Stage::Search, settings.search),
    ];
    stages.into_iter().filter_map(|(stage, runs)| runs.then_some(stage)).collect()
}

/// The cleaning, ranking and classes that are shown describe the whole table. They have seen every
/// rate, so no model uses them: each fold works out its own from its training rows.
pub async fn run(
    runner: &impl Runner,
    source: &Packed<TableSource>,
    settings: &AreaSettings,
) -> Result<AreaResult, StudyError> {
    let (areas, saved) = runner.one(Stage::Read, source, read::Read(settings.clone())).await??;
    let has_saved_model = saved.is_some();
    let (saved_plans, saved): (Vec<_>, Vec<_>) = saved.into_iter().flatten().unzip();
    // A lone task runs beside the folds' tasks, which do not need it, so that no core waits.
    let describe = async {
        let cleaning = runner
            .maybe(Stage::Clean, &areas, settings.cleaning.then_some(clean::Clean))
            .await?
            .transpose()?;
        let ranking = runner.one(Stage::Rank, &areas, rank::Rank::after(cleaning.as_ref())).await?;
        Ok::<_, StudyError>((cleaning, ranking))
    };
    let prepare = async {
        let selecting = if settings.selection { Stage::Select } else { Stage::Rank };
        let tasks = (0..settings.folds).filter(|_| !has_saved_model).map(prepare::Prepare);
        Ok(runner.map(selecting, &areas, tasks.collect()).await?)
    };
    let ((cleaning, ranking), new_plans) = try_join(describe, prepare).await?;
    let plans = if has_saved_model { saved_plans } else { new_plans };

    let chosen = prepare::chosen_features(&ranking, &plans);
    let folds = plans
        .iter()
        .enumerate()
        .map(|(fold, plan)| cross_validate::Fold { plan: plan.clone(), saved: saved.get(fold).cloned() });
    let (classes, folds, rivals) = try_join3(
        runner.one(Stage::Classify, &areas, classify::Classify(chosen.clone())),
        runner.map(Stage::CrossValidate, &areas, folds.collect()),
        runner.map(Stage::Compare, &areas, compare::Rival::all(settings, &plans)),
    )
    .await?;
    let (folds, models): (Vec<_>, Vec<_>) = folds.into_iter().collect::<Result<_, _>>()?;

    let judge = judge::Judge {
        cleaning,
        ranking,
        chosen: chosen.clone(),
        selection: prepare::Selection::of(&plans),
        derived: derived::DerivedUse::of(&plans.iter().map(|plan| &plan.derivation).collect::<Vec<_>>()),
        classes,
        folds,
        rivals,
    };
    let mut result = runner.one(Stage::Judge, &areas, judge).await?;
    result.tree =
        runner.maybe(Stage::Picture, &areas, settings.tree.then_some(explain::Picture(chosen))).await?;
    result.curves = runner.map(Stage::Curves, &areas, explain::Curve::all(settings, &plans[0])).await?;
    if settings.search {
        result.searches = search::run(runner, &areas, &plans[0]).await?;
    }
    Ok(AreaResult {
        has_saved_model,
        kept: Some(Kept { areas, models: models.into_iter().flatten().collect() }),
        ..result
    })
}
