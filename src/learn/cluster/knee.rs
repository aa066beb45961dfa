//! DBSCAN's radius, from the knee of the k-distance curve.

use super::kd_tree::KdTree;

/// The share of the curve that is looked at. A few remote points would pull the knee to its end.
const KEPT_SHARE: f64 = 0.99;

/// Each point's distance to its `k`th nearest point, itself included, in ascending order.
pub fn k_distances(points: &[f32], dimensions: usize, k: usize) -> Vec<f32> {
    let tree = KdTree::new(points, dimensions);
    let mut distances: Vec<f32> =
        points.chunks(dimensions).map(|point| tree.kth_distance(point, k).sqrt()).collect();
    distances.sort_unstable_by(f32::total_cmp);
    distances
}

/// The value at which an ascending curve lies farthest below the chord between its ends.
pub fn knee(curve: &[f32]) -> f32 {
    let curve = &curve[..(curve.len() as f64 * KEPT_SHARE).ceil() as usize];
    let (Some(first), Some(last)) = (curve.first(), curve.last()) else { return 0.0 };
    let slope = (last - first) / curve.len() as f32;
    let sag = |&(index, value): &(usize, &f32)| first + slope * index as f32 - value;
    curve.iter().enumerate().max_by(|a, b| sag(a).total_cmp(&sag(b))).map_or(0.0, |(_, &value)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_knee_is_where_the_curve_bends_despite_an_outlier() {
        let gentle = (0..=800).map(|index| index as f32 / 800.0);
        let curve: Vec<f32> =
            gentle.chain((1..200).map(|index| 1.0 + index as f32 / 20.0)).chain([1e6]).collect();
        assert_eq!(knee(&curve), 1.0);
    }
}
