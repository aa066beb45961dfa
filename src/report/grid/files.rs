//! The grid study's files: its results, its samples as CSV and its case. `docs/grid-files.md` describes them.

use super::system_file;
use crate::grid::case::Case;
use crate::grid::matpower;
use crate::report::export::ExportError;
use crate::report::spreadsheet::{self, inert};
use crate::run::Task;
use crate::study::fields::{Choice, Settings};
use crate::study::grid::result::{GridResult, StudiedSystem};
use crate::study::grid::trace::System;
use crate::study::grid::train::Trained;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Serialize)]
struct CurvePoint {
    lambda: f64,
    branch: &'static str,
    weakest_voltage_pu: f64,
    slack_p_mw: f64,
    slack_q_mvar: f64,
    p_loss_mw: f64,
    q_loss_mvar: f64,
    predicted_p_loss_mw: f64,
    predicted_q_loss_mvar: f64,
    set: &'static str,
}

fn branch(past_critical: bool) -> &'static str {
    if past_critical { "lower" } else { "upper" }
}

fn curve(system: &StudiedSystem) -> impl Iterator<Item = CurvePoint> {
    system.samples().enumerate().map(|(index, (sample, predicted))| CurvePoint {
        lambda: sample.lambda,
        branch: branch(index > system.solved.curve.critical),
        weakest_voltage_pu: sample.voltage,
        slack_p_mw: sample.totals.slack_p_mw,
        slack_q_mvar: sample.totals.slack_q_mvar,
        p_loss_mw: sample.totals.p_loss_mw,
        q_loss_mvar: sample.totals.q_loss_mvar,
        predicted_p_loss_mw: predicted.p_loss_mw,
        predicted_q_loss_mvar: predicted.q_loss_mvar,
        set: if predicted.validation { "validation" } else { "training" },
    })
}

fn system(system: &StudiedSystem) -> Value {
    let (solved, traced) = (&system.solved, &system.solved.curve);
    let (critical, predicted) = (traced.critical_sample(), system.predicted[traced.critical]);
    let events = (traced.events.iter())
        .map(|event| json!({ "lambda": event.lambda, "bus": event.bus, "kind": event.kind, "branch": branch(event.past_critical) }));
    let [outages, generator_outages] = system_file::outages(&solved.case, system.outages.as_ref());
    json!({
        "name": solved.name,
        "buses": solved.buses(),
        "base_mva": solved.case.base_mva,
        "import": system_file::import(solved),
        "base": traced.base,
        "critical": {
            "lambda": critical.lambda,
            "margin_mw": traced.added_mw(critical.lambda),
            "margin_percent": 100.0 * (critical.lambda - 1.0),
            "p_loss_mw": critical.totals.p_loss_mw,
            "q_loss_mvar": critical.totals.q_loss_mvar,
            "q_loss_series_mvar": critical.totals.q_loss_series_mvar,
            "predicted_p_loss_mw": predicted.p_loss_mw,
            "predicted_q_loss_mvar": predicted.q_loss_mvar,
            "weakest_bus": traced.weakest_bus,
            "weakest_voltage_pu": critical.voltage,
            "ends_by": traced.collapse,
        },
        "unedited_lambda": solved.unedited.as_ref().map(|curve| curve.critical_sample().lambda),
        "headroom": system_file::headroom(solved),
        "curve_ends_by": traced.end,
        "events": events.collect::<Value>(),
        "outages": outages,
        "generator_outages": generator_outages,
        "curve": curve(system).collect::<Vec<_>>(),
        "bus_results": system_file::buses(solved),
        "branch_results": system_file::branches(solved),
    })
}

pub fn json(result: &GridResult, total_ms: f64) -> Result<Vec<u8>, ExportError> {
    let critical_ms: f64 = result.systems.iter().map(|system| system.solved.curve.critical_ms).sum();
    let mut timings =
        json!({ "total": total_ms, "critical": critical_ms, "training": result.network.milliseconds });
    if let Some(plain) = &result.backpropagation {
        timings["backpropagation"] = plain.milliseconds.into();
    }
    Ok(serde_json::to_vec(&json!({
        "study": "grid",
        "method": result.settings.method.word(),
        "seed": result.settings.seed,
        "settings": result.settings.texts().into_iter().collect::<Value>(),
        "network": network(&result.network),
        "backpropagation": result.backpropagation.as_ref().map(network),
        "checks": result.checks,
        "timings_ms": timings,
        "systems": result.systems.iter().map(system).collect::<Value>(),
    }))?)
}

fn network(trained: &Trained) -> Value {
    let network = &trained.network;
    let [hidden, output] = network.layers().map(|layer| {
        layer.column_iter().map(|unit| unit.iter().copied().collect::<Value>()).collect::<Value>()
    });
    json!({
        "training": trained.training,
        "validation": trained.validation,
        "epochs": trained.epochs(),
        "stopped_by": trained.stop,
        "weights": {
            "input_centres": network.input_centres,
            "input_sds": network.input_sds,
            "hidden": hidden,
            "output": output,
            "output_centres": network.output_centres,
            "output_scale": network.output_scale,
        },
    })
}

pub fn csv(result: &GridResult) -> Result<Vec<u8>, ExportError> {
    #[derive(Serialize)]
    struct Name {
        system: String,
    }
    let mut writer = spreadsheet::writer();
    for system in &result.systems {
        curve(system)
            .try_for_each(|point| writer.serialize((Name { system: inert(&system.solved.name) }, point)))?;
    }
    Ok(writer.into_inner()?)
}

/// Writes a case, with its edits made, as a MATPOWER file.
#[derive(Serialize, Deserialize)]
pub struct WriteCase {
    /// MATLAB wants the file to have the function's name.
    pub function: String,
    comment: String,
}

impl WriteCase {
    pub fn of(system: &System) -> Self {
        let stem: String =
            system.name.chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        let start = if stem.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "case_" };
        let (end, edits) = match system.edits.0.is_empty() {
            true => ("losslab", String::new()),
            false => ("edited", format!(", with the edits {}", system.edits)),
        };
        Self {
            function: format!("{start}{stem}_{end}"),
            comment: format!("Written by LossLab from {}{edits}.", system.name),
        }
    }
}

impl Task for WriteCase {
    const NAME: &'static str = "write case";
    type Input = Case;
    type Output = String;

    fn run(self, case: &Case) -> String {
        matpower::write(case, &self.function, &self.comment)
    }
}
