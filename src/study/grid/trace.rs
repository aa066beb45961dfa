//! Reads one system, edits it and traces its curve.

use super::curve::Curve;
use super::settings::GridSettings;
use crate::grid::builtin::Builtin;
use crate::grid::case::{Branch, Case};
use crate::grid::edits::Edits;
use crate::grid::error::GridError;
use crate::grid::formats::{self, Format};
use crate::grid::import::Imported;
use crate::grid::import::steps::Steps;
use crate::grid::layout;
use crate::grid::state::Departure;
use crate::run::{Packed, Runner, Stage, Task};
use crate::study::error::StudyError;
use crate::study::fields::Choice;
use crate::study::input::{NetworkSources, Source};
use crate::table::text::to_text;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct System {
    pub name: String,
    pub builtin: Option<Builtin>,
    pub format: Format,
    pub import_steps: Steps,
    /// Of the unedited base case, from the voltages that its file had saved.
    pub departure: Option<Departure>,
    pub edits: Edits,
    /// With the edits made.
    pub case: Arc<Case>,
    pub curve: Arc<Curve>,
    /// Where there are edits, and the network has a curve without them.
    pub unedited: Option<Arc<Curve>>,
    /// Where each bus is drawn. Edits do not move it.
    pub places: Arc<Vec<[f32; 2]>>,
}

impl System {
    /// Those of the file, without the star points of transformers.
    pub fn buses(&self) -> usize {
        self.case.buses.iter().filter(|bus| !bus.is_star).count()
    }

    /// All the load that has a supply, at λ = 1.
    pub fn load_mw(&self) -> f64 {
        let base = &self.curve.states[0];
        let supplied = (0..self.case.buses.len()).filter(|&bus| base.voltage(bus).is_some());
        supplied.map(|bus| base.load(&self.case, bus).re).sum()
    }

    /// The bus whose voltage falls most from the base case to the critical point.
    pub fn falling_most(&self) -> Option<usize> {
        let [base, critical] = self.curve.base_and_critical();
        let buses = (0..self.case.buses.len()).filter(|&bus| !self.case.buses[bus].is_star);
        let falls = buses.filter_map(|bus| Some((bus, base.voltage(bus)? - critical.voltage(bus)?)));
        falls.max_by(|a, b| a.1.total_cmp(&b.1)).map(|fall| fall.0)
    }

    /// This system with other edits, of which `traced` is the result.
    pub fn with_edits(&self, edits: Edits, traced: Traced) -> Self {
        let unedited = if self.edits.0.is_empty() { Some(&self.curve) } else { self.unedited.as_ref() };
        Self {
            unedited: unedited.filter(|_| !edits.0.is_empty()).cloned(),
            edits,
            case: Arc::new(traced.imported.case),
            curve: Arc::new(traced.curve),
            ..self.clone()
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Traced {
    name: String,
    builtin: Option<Builtin>,
    imported: Imported,
    curve: Curve,
}

/// The parts of one system's study that can run side by side.
#[derive(Serialize, Deserialize)]
pub enum TracePart {
    Curve { index: usize, settings: Box<GridSettings> },
    Layout { index: usize },
}

#[derive(Serialize, Deserialize)]
pub enum Part {
    Curve(Box<Traced>),
    Layout(Vec<[f32; 2]>),
}

impl Part {
    pub fn into_curve(self) -> Option<Traced> {
        if let Self::Curve(traced) = self { Some(*traced) } else { None }
    }
}

impl Task for TracePart {
    const NAME: &'static str = "trace";
    type Input = NetworkSources;
    type Output = Result<Part, StudyError>;

    fn run(self, sources: &NetworkSources) -> Self::Output {
        let (Self::Curve { index, .. } | Self::Layout { index }) = self;
        let (file, builtin, text) = match &sources[index] {
            Source::Builtin(case) => (case.word(), Some(*case), case.matpower_text().into()),
            Source::File { name, bytes } => (name.as_str(), None, to_text(bytes)),
        };
        let name = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let part = formats::read(file, &text).and_then(|mut imported| match self {
            Self::Curve { settings, .. } => {
                let curve = edit_and_trace(&mut imported.case, builtin, &settings)?;
                Ok(Part::Curve(Box::new(Traced { name: name.into(), builtin, imported, curve })))
            }
            Self::Layout { .. } => {
                let links: Vec<_> = imported.case.branches.iter().map(Branch::ends).collect();
                Ok(Part::Layout(layout::place(imported.case.buses.len(), &links)))
            }
        });
        part.map_err(|error| StudyError::Grid { system: name.into(), error })
    }
}

fn edit_and_trace(
    case: &mut Case,
    builtin: Option<Builtin>,
    settings: &GridSettings,
) -> Result<Curve, GridError> {
    settings.edits.apply(case)?;
    let curve = Curve::trace(
        case,
        settings.q_limits,
        settings.samples_for(builtin),
        [settings.v_min, settings.v_max],
    );
    curve
        .map_err(|error| if settings.edits.0.is_empty() { error } else { GridError::Edited(Box::new(error)) })
}

/// The edits are the first system's.
pub(super) async fn all(
    runner: &impl Runner,
    sources: &Packed<NetworkSources>,
    count: usize,
    settings: &GridSettings,
) -> Result<Vec<System>, StudyError> {
    let unedited = GridSettings { edits: Edits::default(), ..settings.clone() };
    let curve =
        |index, settings: &GridSettings| TracePart::Curve { index, settings: Box::new(settings.clone()) };
    let is_edited = !settings.edits.0.is_empty();
    let tasks = (0..count).map(|index| curve(index, if index == 0 { settings } else { &unedited }));
    let tasks = tasks
        .chain(is_edited.then(|| curve(0, &unedited)))
        .chain((0..count).map(|index| TracePart::Layout { index }));
    let mut parts = runner.map(Stage::Trace, sources, tasks.collect()).await?;
    // An edit may be what makes the network solve, so it is no fault if it fails without.
    let mut before = is_edited.then(|| parts.remove(count).ok()?.into_curve()).flatten();
    let layouts = parts.split_off(count);
    let mut systems = Vec::new();
    for (curve, layout) in parts.into_iter().zip(layouts) {
        let (Part::Curve(traced), Part::Layout(places)) = (curve?, layout?) else { continue };
        let edits = if systems.is_empty() { settings.edits.clone() } else { Edits::default() };
        let before = before.take();
        let as_saved = if edits.0.is_empty() { Some(&*traced) } else { before.as_ref() };
        let departure =
            as_saved.and_then(|saved| Departure::of(&saved.curve.states[0], &saved.imported.case));
        let Traced { name, builtin, imported: Imported { case, format, steps }, curve } = *traced;
        systems.push(System {
            name,
            builtin,
            format,
            import_steps: steps,
            departure,
            edits,
            case: Arc::new(case),
            curve: Arc::new(curve),
            unedited: before.map(|before| Arc::new(before.curve)),
            places: Arc::new(places),
        });
    }
    Ok(systems)
}
