use crate::support::seeded;
use losslab::learn::cluster::dbscan::Dbscan;
use losslab::learn::cluster::knee::k_distances;
use losslab::numeric::random::generator;
use proptest::prelude::*;
use rand::RngExt;

/// On a coarse lattice, so that there are ties and duplicates.
fn lattice_points(seed: u64, count: usize, dimensions: usize) -> Vec<f32> {
    let mut random = generator(seed);
    (0..count * dimensions).map(|_| f32::from(random.random_range(0..24u8))).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn k_distances_match_a_full_sort(seed: u64, count in 9..200usize, dimensions in 1..5usize, k in 1..9usize) {
        let points = lattice_points(seed, count, dimensions);
        let kth = |point: &[f32]| {
            let mut all: Vec<f32> = points.chunks(dimensions).map(|other| squared_distance(point, other)).collect();
            all.sort_by(f32::total_cmp);
            all[k - 1].sqrt()
        };
        let mut expected: Vec<f32> = points.chunks(dimensions).map(kth).collect();
        expected.sort_by(f32::total_cmp);
        prop_assert_eq!(k_distances(&points, dimensions, k), expected);
    }

    #[test]
    fn dbscan_matches_its_definition(seed: u64, count in 1..200usize, dimensions in 1..4usize, reach in 0..12u8, min_points in 1..7usize) {
        let flat = lattice_points(seed, count, dimensions);
        let points: Vec<&[f32]> = flat.chunks(dimensions).collect();
        let near = |a: usize| (0..count).filter(|&b| squared_distance(points[a], points[b]) <= f32::from(reach)).collect::<Vec<_>>();
        let neighbours: Vec<Vec<usize>> = (0..count).map(near).collect();
        let is_core = |point: &usize| neighbours[*point].len() >= min_points;
        // Each core point takes the least number that it is connected to.
        let mut components: Vec<usize> = (0..count).collect();
        for point in std::iter::repeat_n(0..count, count).flatten().filter(is_core) {
            components[point] = neighbours[point].iter().copied().filter(is_core).map(|other| components[other]).min().unwrap();
        }

        let dbscan = Dbscan::fit(&flat, dimensions, f32::from(reach).sqrt(), min_points);
        let found: Vec<Option<usize>> = points.iter().map(|point| dbscan.cluster_of(point)).collect();
        for a in 0..count {
            let mut cores = neighbours[a].iter().copied().filter(is_core).peekable();
            prop_assert_eq!(found[a].is_some(), cores.peek().is_some());
            prop_assert!(found[a].is_none() || cores.any(|core| found[core] == found[a]));
            for b in (0..a).filter(|b| is_core(&a) && is_core(b)) {
                prop_assert_eq!(found[a] == found[b], components[a] == components[b]);
            }
        }
    }
}

fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
