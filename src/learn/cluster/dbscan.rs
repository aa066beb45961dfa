//! DBSCAN in memory linear in the points: neighbours are looked up when needed, and never stored.

use super::kd_tree::KdTree;

pub struct Dbscan {
    pub cluster_count: usize,
    reach: f32,
    cores: KdTree,
    cluster_of_core: Vec<u32>,
}

impl Dbscan {
    /// A core point has at least `min_points` points, itself included, at most `radius` away.
    pub fn fit(points: &[f32], dimensions: usize, radius: f32, min_points: usize) -> Self {
        // The radius is often one of the distances, which rounding must not push outside it.
        let reach = radius * radius * (1.0 + 4.0 * f32::EPSILON);
        let all = KdTree::new(points, dimensions);
        let is_core = |point: &&[f32]| all.has_within(point, reach, min_points);
        let core_points: Vec<&[f32]> = points.chunks(dimensions).filter(is_core).collect();
        let cores = KdTree::new(&core_points.concat(), dimensions);
        let (mut clusters, mut cluster_count) = (vec![None; core_points.len()], 0);
        let mut unreached = cores.clone();
        for first in 0..core_points.len() {
            if clusters[first].is_some() {
                continue;
            }
            let mut pending = vec![first as u32];
            while let Some(core) = pending.pop() {
                clusters[core as usize] = Some(cluster_count);
                unreached.take_within(core_points[core as usize], reach, &mut pending);
            }
            cluster_count += 1;
        }
        Self {
            cluster_count: cluster_count as usize,
            reach,
            cores,
            cluster_of_core: clusters.into_iter().flatten().collect(),
        }
    }

    /// The cluster of the nearest core point within the radius, for a fitted point or a new one.
    pub fn cluster_of(&self, point: &[f32]) -> Option<usize> {
        self.cores.nearest(point, self.reach).map(|core| self.cluster_of_core[core as usize] as usize)
    }
}
