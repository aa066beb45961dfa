//! Which buses have a path to a slack bus.

use super::case::{BusKind, Case};
use super::error::GridError;

pub struct Supply {
    /// For each bus of the case.
    pub live: Vec<bool>,
}

impl Supply {
    pub fn of(case: &Case) -> Self {
        let conducting = case.branches.iter().filter(|branch| case.conducts(branch));
        let neighbours = neighbours(case.buses.len(), conducting.map(|branch| branch.ends()));
        let mut pending: Vec<usize> = case.running_generators().map(|generator| generator.bus).collect();
        pending.retain(|&bus| case.buses[bus].kind == BusKind::Slack);
        let mut live = vec![false; case.buses.len()];
        while let Some(bus) = pending.pop() {
            if !std::mem::replace(&mut live[bus], true) {
                pending.extend(&neighbours[bus]);
            }
        }
        Self { live }
    }

    /// The real buses that are in service and have no supply.
    pub fn cut_off<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = usize> + Clone + 'a {
        let in_service = |&bus: &usize| case.buses[bus].kind != BusKind::Isolated && !case.buses[bus].is_star;
        (0..self.live.len()).filter(|&bus| !self.live[bus]).filter(in_service)
    }

    /// Refuses a network of which the smaller part has the slack bus, since a study of that part would mislead.
    pub fn checked(self, case: &Case) -> Result<Self, GridError> {
        if !self.live.contains(&true) {
            return Err(GridError::NoSlack);
        }
        let load = |bus: usize| case.buses[bus].p_load.abs() + case.buses[bus].q_load.abs();
        let served: f64 = (0..self.live.len()).filter(|&bus| self.live[bus]).map(load).sum();
        let largest = self.cut_off(case).max_by(|&a, &b| load(a).total_cmp(&load(b)));
        match largest.filter(|_| self.cut_off(case).map(load).sum::<f64>() > served) {
            Some(bus) => Err(GridError::Island { bus: case.buses[bus].number }),
            None => Ok(self),
        }
    }
}

pub fn neighbours(buses: usize, links: impl IntoIterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); buses];
    for [from, to] in links {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    neighbours
}

/// Up to `most` buses, nearest to `start` first, each with the number of branches on the way to it.
pub fn nearest(neighbours: &[Vec<usize>], start: usize, most: usize) -> Vec<(usize, u32)> {
    let (mut found, mut seen) = (vec![(start, 0)], vec![false; neighbours.len()]);
    seen[start] = true;
    for index in 0.. {
        let Some(&(bus, hops)) = found.get(index).filter(|_| found.len() < most) else { break };
        let unseen = neighbours[bus].iter().filter(|&&next| !std::mem::replace(&mut seen[next], true));
        found.extend(unseen.map(|&next| (next, hops + 1)));
    }
    found.truncate(most);
    found
}
