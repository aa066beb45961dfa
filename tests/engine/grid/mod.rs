mod case_files;
mod cdf_files;
mod continuation;
mod edits;
mod figures;
mod headroom;
mod network_paper;
mod outages;
mod properties;
mod raw_devices;
mod raw_files;
mod references;
mod study;

use losslab::grid::case::Case;
use losslab::grid::error::GridError;
use losslab::grid::formats;
use losslab::grid::limits::{self, QLimits};
use losslab::grid::network::Network;
use losslab::grid::newton::Solver;
use losslab::grid::state::State;
use losslab::study::grid::curve::Curve;
use losslab::study::grid::result::GridResult;
use losslab::study::job::StudyResult;
use std::sync::Arc;

fn parse(text: &str) -> Result<Case, GridError> {
    formats::read("case.m", text).map(|imported| imported.case)
}

fn trace_case(case: &Case, limits: QLimits) -> Result<Curve, GridError> {
    Curve::trace(case, limits, 200, [None; 2])
}

fn trace(text: &str, limits: QLimits) -> Result<Curve, GridError> {
    trace_case(&parse(text)?, limits)
}

fn critical_lambda(case: &Case) -> f64 {
    trace_case(case, QLimits::On).unwrap().critical_sample().lambda
}

/// A plain power flow of the case with its loads and generators scaled, with no continuation.
fn state_at(case: &Case, lambda: f64) -> State {
    let mut case = case.clone();
    case.buses
        .iter_mut()
        .for_each(|bus| (bus.p_load, bus.q_load) = (lambda * bus.p_load, lambda * bus.q_load));
    case.generators.iter_mut().for_each(|generator| generator.p *= lambda);
    let network = Network::new(&case).unwrap();
    let mut solver = Solver::new(&network);
    let unlimited = limits::solve_unlimited(&mut solver, 1.0).unwrap();
    let point = limits::enforce(QLimits::On, &mut solver, unlimited).unwrap();
    State::of(&solver, &point, case.buses.len())
}

fn grid_study(address: &str, file: Option<&str>) -> Arc<GridResult> {
    let StudyResult::Grid(result) = crate::support::study(address, file.map(str::as_bytes)).unwrap() else {
        panic!("{address} is no grid study");
    };
    result
}

/// A slack bus feeding a load through a lossless line of reactance 0.2 pu.
fn two_buses(p_mw: f64, q_mvar: f64) -> String {
    format!(
        "function mpc = two\nmpc.baseMVA = 100;\n\
         mpc.bus = [\n1 3 0 0 0 0 1 1 0 230;\n2 1 {p_mw} {q_mvar} 0 0 1 1 0 230;\n];\n\
         mpc.gen = [1 0 0 99 -99 1 100 1];\n\
         mpc.branch = [\n1 2 0 0.2 0 0 0 0 0 0 1;\n];\n"
    )
}
