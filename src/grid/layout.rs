//! Places buses for a one-line diagram, so that distances on paper follow the number of branches between.
//!
//! This is stress minimisation by stochastic gradient descent (Zheng, Pawar and Goodman, 2018): each
//! pair of buses in turn moves towards its distance. A large network uses only the pairs that are
//! near each other, and those of each bus with a few far-flung pivots.

use super::topology::{nearest, neighbours};
use crate::numeric::random::generator;
use num_complex::Complex64;
use rand::RngExt;
use rand::seq::SliceRandom;

/// Up to this many buses, every pair counts.
const ALL_PAIRS: usize = 330;
/// Up to this many, the best of several attempts is kept.
const SEVERAL_ATTEMPTS: usize = 130;
const ATTEMPTS: u64 = 8;
const SPREADING_SWEEPS: usize = 12;
/// How far a bus keeps from another, and from a branch, in branch lengths.
const BUS_ROOM: f64 = 0.85;
const BRANCH_ROOM: f64 = 0.35;
const PIVOTS: usize = 16;
const SIBLINGS: usize = 3;

/// Two buses and their distance in branches.
#[derive(Clone, Copy)]
struct Pair {
    ends: [u32; 2],
    distance: f32,
    /// The second end is a pivot, which stands for this many buses and is not moved.
    pivot_weight: Option<f32>,
}

/// In units of about one branch's length. The diagram is widest along the first axis.
pub fn place(buses: usize, links: &[[usize; 2]]) -> Vec<[f32; 2]> {
    // Parallel circuits run together.
    let mut links: Vec<[usize; 2]> = links.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    links.sort_unstable();
    links.dedup();
    let links = &links[..];
    let neighbours = joined(neighbours(buses, links.iter().copied()));
    let places = match buses {
        _ if buses <= SEVERAL_ATTEMPTS => {
            let pairs = all_pairs(&neighbours);
            let attempts = (0..ATTEMPTS).map(|seed| relax(buses, pairs.clone(), 30, seed));
            spread(attempts.min_by_key(|places| crossings(places, links)).unwrap_or_default(), links)
        }
        _ if buses <= ALL_PAIRS => relax(buses, all_pairs(&neighbours), 20, 0),
        _ => relax(buses, sparse_pairs(&neighbours), 15, 0),
    };
    level(places).map(|place| [place.re as f32, place.im as f32]).collect()
}

/// Ties each island to one bus at the edge of the first, so that they are drawn beside it.
fn joined(mut neighbours: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let (mut seen, mut edge) = (vec![false; neighbours.len()], None);
    for first in 0..neighbours.len() {
        if !seen[first] {
            let island = nearest(&neighbours, first, usize::MAX);
            island.iter().for_each(|&(bus, _)| seen[bus] = true);
            let outermost = *edge.get_or_insert(island[island.len() - 1].0);
            if first > 0 {
                neighbours[first].push(outermost);
                neighbours[outermost].push(first);
            }
        }
    }
    neighbours
}

fn pair(a: usize, b: usize, hops: u32) -> Pair {
    Pair { ends: [a as u32, b as u32], distance: hops as f32, pivot_weight: None }
}

fn all_pairs(neighbours: &[Vec<usize>]) -> Vec<Pair> {
    let from = |first: usize| {
        let earlier = nearest(neighbours, first, usize::MAX).into_iter().filter(move |found| found.0 < first);
        earlier.map(move |(second, hops)| pair(first, second, hops))
    };
    (0..neighbours.len()).flat_map(from).collect()
}

fn sparse_pairs(neighbours: &[Vec<usize>]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (bus, around) in neighbours.iter().enumerate() {
        pairs.extend(around.iter().filter(|&&other| other < bus).map(|&other| pair(bus, other, 1)));
        for (index, &first) in around.iter().enumerate() {
            let siblings = around[index + 1..].iter().take(SIBLINGS).filter(|&&second| second != first);
            pairs.extend(siblings.map(|&second| pair(first, second, 2)));
        }
    }
    let (mut to_pivots, mut pivot) = (vec![u32::MAX; neighbours.len()], 0);
    let pivot_weight = Some((neighbours.len() / PIVOTS) as f32 / 20.0);
    for _ in 0..PIVOTS {
        for (bus, hops) in nearest(neighbours, pivot, usize::MAX) {
            to_pivots[bus] = to_pivots[bus].min(hops);
            pairs.extend((hops > 1).then_some(Pair { pivot_weight, ..pair(bus, pivot, hops) }));
        }
        pivot = (0..neighbours.len()).max_by_key(|&bus| to_pivots[bus]).unwrap_or(0);
    }
    pairs
}

fn relax(count: usize, mut pairs: Vec<Pair>, sweeps: i32, seed: u64) -> Vec<Complex64> {
    let mut random = generator(seed);
    let mut places: Vec<Complex64> =
        (0..count).map(|_| Complex64::new(random.random(), random.random())).collect();
    let first_rate = f64::from(pairs.iter().map(|pair| pair.distance.powi(2)).fold(1.0, f32::max));
    pairs.shuffle(&mut random);
    for sweep in 0..sweeps {
        let rate = first_rate * libm::pow(0.02 / first_rate, f64::from(sweep) / f64::from(sweeps - 1));
        for &Pair { ends, distance, pivot_weight } in &pairs {
            let ([a, b], wanted) = (ends.map(|end| end as usize), f64::from(distance));
            let (gap, pull) =
                (places[a] - places[b], rate * f64::from(pivot_weight.unwrap_or(1.0)) / (wanted * wanted));
            let shift = gap * (pull.min(1.0) * (1.0 - wanted / gap.norm_sqr().sqrt().max(1e-9)) / 2.0);
            places[a] -= shift;
            if pivot_weight.is_none() {
                places[b] += shift;
            }
        }
    }
    places
}

/// Pushes buses out of each other's way and off branches that are not theirs, to make room for symbols.
fn spread(mut places: Vec<Complex64>, links: &[[usize; 2]]) -> Vec<Complex64> {
    let push = |gap: Complex64, room: f64| match gap.norm_sqr() {
        squared if squared < room * room => gap * (0.3 * (room / squared.sqrt().max(1e-9) - 1.0)),
        _ => Complex64::ZERO,
    };
    for _ in 0..SPREADING_SWEEPS {
        for bus in 0..places.len() {
            for other in 0..bus {
                let shift = push(places[bus] - places[other], BUS_ROOM);
                places[bus] += shift;
                places[other] -= shift;
            }
            for &[from, to] in links.iter().filter(|link| !link.contains(&bus)) {
                let (line, offset) = (places[to] - places[from], places[bus] - places[from]);
                let along = (offset * line.conj()).re / line.norm_sqr();
                if (0.0..1.0).contains(&along) {
                    let shift = push(offset - line * along, BRANCH_ROOM);
                    places[bus] += shift;
                }
            }
        }
    }
    places
}

fn crossings(places: &[Complex64], links: &[[usize; 2]]) -> usize {
    let parts = |line: &[usize; 2], other: &[usize; 2]| {
        let [from, to] = line.map(|bus| places[bus]);
        other.iter().map(|&bus| ((to - from).conj() * (places[bus] - from)).im).product::<f64>() < -1e-12
    };
    let crossed = |(index, a)| links[..index].iter().filter(|b| parts(a, b) && parts(b, a)).count();
    links.iter().enumerate().map(crossed).sum()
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
    use crate::grid::case::Branch;
    use crate::grid::{builtin::Builtin, formats};

    fn placed(buses: usize, links: &[[usize; 2]]) -> Vec<Complex64> {
        place(buses, links).iter().map(|&[x, y]| Complex64::new(x.into(), y.into())).collect()
    }

    #[test]
    fn the_ieee_systems_have_room_between_buses_and_few_crossings() {
        for (builtin, most_crossings) in Builtin::IN_PAPER.into_iter().zip([2, 6, 14]) {
            let case = formats::read("", builtin.matpower_text()).unwrap().case;
            let mut links: Vec<_> = case.branches.iter().map(Branch::ends).collect();
            links.dedup();
            let places = placed(case.buses.len(), &links);
            let gaps = (0..places.len())
                .flat_map(|a| (0..a).map(move |b| (a, b)))
                .map(|(a, b)| (places[a] - places[b]).norm());
            let (closest, found) = (gaps.fold(f64::MAX, f64::min), crossings(&places, &links));
            assert!(closest > 0.6 && found <= most_crossings, "{builtin:?}: {closest}, {found}");
        }
    }

    #[test]
    fn a_large_lattice_unfolds() {
        const SIDE: usize = 30;
        let across = (0..SIDE * SIDE).filter(|bus| bus % SIDE > 0).map(|bus| [bus - 1, bus]);
        let links: Vec<_> = across.chain((SIDE..SIDE * SIDE).map(|bus| [bus - SIDE, bus])).collect();
        let places = placed(SIDE * SIDE, &links);
        assert!(crossings(&places, &links) < links.len() / 20);
        assert!((places[0] - places[SIDE * SIDE - 1]).norm() > SIDE as f64);
    }
}
