//! Every single outage of each system, shared out among the workers.

use super::trace::System;
use crate::grid::case::Case;
use crate::grid::limits::QLimits;
use crate::grid::outages::{Outage, Outcome};
use crate::numeric::order::sorted_by;
use crate::run::{Packed, RunError, Runner, Stage, Task};
use serde::{Deserialize, Serialize};

/// A task holds as many outages as make this many buses, so that it outweighs its messages.
const BUSES_PER_TASK: usize = 1_000;

/// The gravest first.
pub type Ranking = Vec<(Outage, Outcome)>;

#[derive(Serialize, Deserialize)]
pub struct Sweep {
    system: usize,
    outages: Vec<Outage>,
    limits: QLimits,
}

impl Task for Sweep {
    const NAME: &'static str = "outages";
    type Input = Vec<Case>;
    type Output = (usize, Ranking);

    fn run(self, cases: &Vec<Case>) -> Self::Output {
        let study = |outage: Outage| (outage, outage.study(&cases[self.system], self.limits));
        (self.system, self.outages.iter().copied().map(study).collect())
    }
}

pub(super) async fn run(
    runner: &impl Runner,
    systems: &[System],
    limits: QLimits,
) -> Result<Vec<Ranking>, RunError> {
    let (mut cases, mut tasks) = (Vec::new(), Vec::new());
    for (index, system) in systems.iter().enumerate() {
        let mut case = Case::clone(&system.case);
        system.curve.states[0].save_in(&mut case);
        let outages = Outage::all(&case);
        let shares = outages.chunks(BUSES_PER_TASK.div_ceil(case.buses.len()));
        tasks.extend(shares.map(|outages| Sweep { system: index, outages: outages.into(), limits }));
        cases.push(case);
    }
    let mut rankings = vec![Ranking::new(); systems.len()];
    for (system, outcomes) in runner.map(Stage::Outages, &Packed::new(&cases)?, tasks).await? {
        rankings[system].extend(outcomes);
    }
    let by_gravity = |ranking: Ranking| {
        sorted_by(ranking, |a, b| {
            let (a, b) = (a.1.gravity(), b.1.gravity());
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        })
    };
    Ok(rankings.into_iter().map(by_gravity).collect())
}
