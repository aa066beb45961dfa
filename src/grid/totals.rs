//! A solved network's losses and the output of its slack bus.

use super::network::Control;
use super::newton::Solver;
use num_complex::Complex64;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub p_loss_mw: f64,
    /// Both ends of every branch, so net of line charging.
    pub q_loss_mvar: f64,
    /// I²X alone.
    pub q_loss_series_mvar: f64,
    pub slack_p_mw: f64,
    pub slack_q_mvar: f64,
}

impl Totals {
    /// At the point that `solver` last solved, whose loading is `lambda`.
    pub fn of(solver: &Solver, lambda: f64) -> Self {
        let (network, phasors) = (solver.network, solver.phasors());
        let (mut series, mut charging) = (Complex64::ZERO, 0.0);
        for line in &network.lines {
            let (from, to) = (phasors[line.from] * line.inverse_ratio, phasors[line.to]);
            series += line.series_admittance.conj() * (from - to).norm_sqr();
            charging += line.half_charging * (from.norm_sqr() + to.norm_sqr());
        }
        let slacks = (0..phasors.len()).filter(|&node| solver.controls[node] == Control::Slack);
        let slack: Complex64 = slacks.map(|node| solver.generation(node, lambda)).sum();
        let base = network.base_mva;
        Self {
            p_loss_mw: series.re * base,
            q_loss_mvar: (series.im - charging) * base,
            q_loss_series_mvar: series.im * base,
            slack_p_mw: slack.re * base,
            slack_q_mvar: slack.im * base,
        }
    }
}
