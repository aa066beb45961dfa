//! Places buses for a one-line diagram, so that distances on paper follow the number of branches between.

use super::case::{BusKind, Case};
use crate::numeric::random::generator;
use num_complex::Complex64;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The work grows with the square of the buses, and a larger diagram could not be read.
pub const MOST_BUSES: usize = 150;
const ATTEMPTS: u64 = 8;
const SWEEPS: i32 = 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OneLine {
    pub buses: Vec<PlacedBus>,
    pub branches: Vec<PlacedBranch>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacedBus {
    pub number: u32,
    /// In units of about one branch's length. The diagram is widest along the first axis.
    pub at: [f64; 2],
    pub is_slack: bool,
    pub has_generator: bool,
    pub load_mw: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacedBranch {
    /// Indices into [`OneLine::buses`].
    pub ends: [usize; 2],
    pub is_transformer: bool,
}

/// `None` past [`MOST_BUSES`].
pub fn one_line(case: &Case) -> Option<OneLine> {
    let count = Some(case.buses.len()).filter(|&count| count <= MOST_BUSES)?;
    let branches: Vec<PlacedBranch> = (case.branches.iter().filter(|branch| branch.in_service))
        .map(|branch| PlacedBranch {
            ends: [branch.from, branch.to],
            is_transformer: branch.tap != 1.0 || branch.shift_degrees != 0.0 || branch.resistance == 0.0,
        })
        .collect();
    let pairs = hop_counts(count, &branches);
    let places = (0..ATTEMPTS)
        .map(|seed| relax(count, pairs.clone(), seed))
        .min_by_key(|places| crossings(places, &branches))?;
    let buses = case.buses.iter().zip(level(places)).enumerate().map(|(index, (bus, place))| PlacedBus {
        number: bus.number,
        at: [place.re, place.im],
        is_slack: bus.kind == BusKind::Slack,
        has_generator: case.generators.iter().any(|generator| generator.bus == index && generator.in_service),
        load_mw: bus.p_load,
    });
    Some(OneLine { buses: buses.collect(), branches })
}

/// Each pair of buses with the branches between them. Islands are set a few branches apart.
fn hop_counts(count: usize, branches: &[PlacedBranch]) -> Vec<(usize, usize, f64)> {
    let mut neighbours = vec![Vec::new(); count];
    for &PlacedBranch { ends: [from, to], .. } in branches {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let from = |first: usize| {
        let (mut hops, mut queue) = (vec![None; count], VecDeque::from([(first, 0.0)]));
        while let Some((bus, distance)) = queue.pop_front() {
            if hops[bus].is_none() {
                hops[bus] = Some(distance);
                queue.extend(neighbours[bus].iter().map(|&next| (next, distance + 1.0)));
            }
        }
        (0..first).map(move |second| (first, second, hops[second].unwrap_or((count as f64).sqrt())))
    };
    (0..count).flat_map(from).collect()
}

/// Stress minimisation by stochastic gradient descent: each pair in turn moves towards its distance.
fn relax(count: usize, mut pairs: Vec<(usize, usize, f64)>, seed: u64) -> Vec<Complex64> {
    let mut random = generator(seed);
    let mut places: Vec<Complex64> =
        (0..count).map(|_| Complex64::new(random.random(), random.random())).collect();
    let first_rate = pairs.iter().map(|pair| pair.2 * pair.2).fold(1.0, f64::max);
    pairs.shuffle(&mut random);
    for sweep in 0..SWEEPS {
        let rate = first_rate * (0.02 / first_rate).powf(f64::from(sweep) / f64::from(SWEEPS - 1));
        for &(a, b, wanted) in &pairs {
            let gap = places[a] - places[b];
            let shift = gap
                * ((rate / (wanted * wanted)).min(1.0) * (1.0 - wanted / gap.norm_sqr().sqrt().max(1e-9))
                    / 2.0);
            places[a] -= shift;
            places[b] += shift;
        }
    }
    places
}

fn crossings(places: &[Complex64], branches: &[PlacedBranch]) -> usize {
    let parts = |line: &PlacedBranch, other: &PlacedBranch| {
        let [from, to] = line.ends.map(|bus| places[bus]);
        other.ends.iter().map(|&bus| ((to - from).conj() * (places[bus] - from)).im).product::<f64>() < -1e-12
    };
    let crossed = |(index, a): (usize, &PlacedBranch)| {
        branches[..index].iter().filter(|b| parts(a, b) && parts(b, a)).count()
    };
    branches.iter().enumerate().map(crossed).sum()
}

/// Turns the places so that their widest spread is horizontal.
fn level(places: Vec<Complex64>) -> impl Iterator<Item = Complex64> {
    let centre = places.iter().sum::<Complex64>() / places.len() as f64;
    let turn =
        Complex64::cis(-places.iter().map(|place| (place - centre).powi(2)).sum::<Complex64>().arg() / 2.0);
    places.into_iter().map(move |place| (place - centre) * turn)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{builtin::Builtin, matpower};

    #[test]
    fn the_ieee_systems_have_room_between_buses_and_few_crossings() {
        for (builtin, most_crossings) in Builtin::ALL.into_iter().zip([2, 6, 14]) {
            let diagram = one_line(&matpower::parse(builtin.matpower_text()).unwrap()).unwrap();
            let places: Vec<Complex64> =
                diagram.buses.iter().map(|bus| Complex64::new(bus.at[0], bus.at[1])).collect();
            let gaps = (0..places.len())
                .flat_map(|a| (0..a).map(move |b| (a, b)))
                .map(|(a, b)| (places[a] - places[b]).norm());
            let (closest, found) = (gaps.fold(f64::MAX, f64::min), crossings(&places, &diagram.branches));
            assert!(closest > 0.3 && found <= most_crossings, "{builtin:?}: {closest}, {found}");
        }
    }
}
