//! DBSCAN on the z-scores of some columns, as cleaning and classes both use it.

use super::read::Areas;
use super::settings::Density;
use crate::learn::cluster::dbscan::Dbscan;
use crate::learn::cluster::knee::{k_distances, knee};
use crate::numeric::stats::mean_and_sd;
use serde::{Deserialize, Serialize};

const MIN_POINTS_PER_AXIS: usize = 2;
const LEAST_MIN_POINTS: usize = 4;
/// Enough to draw the k-distance curve.
const CURVE_POINTS: usize = 300;

#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub name: &'a str,
    pub values: &'a [f32],
    centre: f64,
    pub sd: f64,
}

impl<'a> Axis<'a> {
    /// `None` where the values are constant or mostly missing in `rows`.
    pub fn new(name: &'a str, values: &'a [f32], rows: &[u32]) -> Option<Self> {
        let filled = rows.iter().map(|&row| f64::from(values[row as usize])).filter(|value| !value.is_nan());
        let (centre, sd) = mean_and_sd(filled.clone());
        (sd > 0.0 && 2 * filled.count() > rows.len()).then_some(Self { name, values, centre, sd })
    }

    /// The first `most` of `features` that are numeric and can be an axis.
    pub fn of_features(areas: &'a Areas, features: &[usize], most: usize, rows: &[u32]) -> Vec<Self> {
        let numeric = features.iter().filter(|&&index| areas.features[index].levels.is_none());
        numeric
            .filter_map(|&index| Self::new(&areas.feature_names[index], &areas.features[index].values, rows))
            .take(most)
            .collect()
    }
}

/// How DBSCAN was run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    pub axes: Vec<String>,
    /// In standard deviations.
    pub radius: f32,
    pub min_points: usize,
    /// How many rows it ran on. Others go with their nearest core point.
    pub rows: usize,
    /// The distance to the MinPts-th nearest row, at evenly spaced ranks.
    pub k_distances: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Cluster(usize),
    Noise,
    /// The row misses a value.
    Unknown,
}

pub struct Clustering<'a> {
    pub axes: Vec<Axis<'a>>,
    pub scan: Scan,
    dbscan: Dbscan,
}

impl<'a> Clustering<'a> {
    /// `None` with no axis or no complete row.
    pub fn new(axes: &[Axis<'a>], rows: &[u32], density: Density) -> Option<Self> {
        let (mut points, mut point) = (Vec::new(), Vec::new());
        for &row in rows {
            if locate(axes, row, &mut point) {
                points.extend(&point);
            }
        }
        let rows = points.len().checked_div(axes.len()).filter(|&rows| rows > 0)?;
        let min_points =
            density.min_points.unwrap_or((MIN_POINTS_PER_AXIS * axes.len()).max(LEAST_MIN_POINTS)).min(rows);
        let curve = k_distances(&points, axes.len(), min_points);
        let radius = density.radius.map_or_else(|| knee(&curve), |radius| radius as f32);
        let shown = CURVE_POINTS.min(rows);
        let k_distances = (0..shown).map(|step| curve[step * (rows - 1) / (shown - 1).max(1)]).collect();
        let scan = Scan {
            axes: axes.iter().map(|axis| axis.name.into()).collect(),
            radius,
            min_points,
            rows,
            k_distances,
        };
        Some(Self { axes: axes.into(), scan, dbscan: Dbscan::fit(&points, axes.len(), radius, min_points) })
    }

    pub fn cluster_count(&self) -> usize {
        self.dbscan.cluster_count
    }

    /// Of any rows, whether it ran on them or not.
    pub fn places(&self, rows: &[u32]) -> Vec<Place> {
        let mut point = Vec::new();
        let place = |&row: &u32| match locate(&self.axes, row, &mut point) {
            true => self.dbscan.cluster_of(&point).map_or(Place::Noise, Place::Cluster),
            false => Place::Unknown,
        };
        rows.iter().map(place).collect()
    }
}

/// Writes the row's z-scores to `point`, and says whether it has them all.
fn locate(axes: &[Axis], row: u32, point: &mut Vec<f32>) -> bool {
    point.clear();
    point.extend(
        axes.iter().map(|axis| ((f64::from(axis.values[row as usize]) - axis.centre) / axis.sd) as f32),
    );
    point.iter().all(|z| z.is_finite())
}
