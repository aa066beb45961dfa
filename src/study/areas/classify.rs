//! Finds classes of similar areas, by DBSCAN on the z-scores of the top-ranked numeric features.

use super::rank::Ranking;
use super::read::Areas;
use crate::learn::cluster::dbscan::Dbscan;
use crate::learn::cluster::knee::{k_distances, knee};
use crate::learn::importance::ranking;
use crate::numeric::stats::{mean, mean_and_sd, median};
use crate::run::Task;
use serde::{Deserialize, Serialize};

/// As in the line-loss paper. With more, distances even out and everything is one class.
const MOST_FEATURES: usize = 4;
const MIN_POINTS_PER_FEATURE: usize = 2;
const LEAST_MIN_POINTS: usize = 4;
/// A cluster with less than this share of the rows is noise.
const LEAST_CLASS_SHARE: f64 = 0.02;
/// One for each letter.
const MOST_CLASSES: usize = 26;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Classes {
    /// The names of the features that define them.
    pub features: Vec<String>,
    /// In standard deviations.
    pub radius: f32,
    pub min_points: usize,
    /// How many rows DBSCAN ran on. Others joined the class of their nearest core point.
    pub clustered_rows: usize,
    /// The largest first.
    pub classes: Vec<Class>,
    /// An index into `classes`. Noise and rows with a missing feature have none.
    pub of_row: Vec<Option<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub size: usize,
    /// The mean of each defining feature.
    pub centre: Vec<f64>,
    /// The median target of its usable rows.
    pub median: f64,
}

pub fn class_name(index: u8) -> char {
    char::from(b'A' + index)
}

#[derive(Serialize, Deserialize)]
pub struct Classify {
    ranked: Vec<usize>,
    seed: u64,
}

impl Classify {
    pub fn on_top_of(features: &Ranking, seed: u64) -> Self {
        Self { ranked: ranking(&features.importances), seed }
    }
}

impl Task for Classify {
    const NAME: &'static str = "classify";
    type Input = Areas;
    type Output = Classes;

    fn run(self, areas: &Areas) -> Classes {
        let rows = areas.described_rows(self.seed);
        let axes: Vec<Axis> = self
            .ranked
            .iter()
            .filter_map(|&feature| Axis::new(areas, feature, &rows))
            .take(MOST_FEATURES)
            .collect();
        let on_top = |count: usize| Clustering::new(&axes[..count], &rows);
        // One class says nothing, and fewer features may part the areas where more do not.
        let parted = (2..=axes.len()).rev().filter_map(on_top).find(|found| found.classes(&rows).len() > 1);
        match parted.or_else(|| on_top(axes.len())) {
            Some(clustering) => clustering.describe(areas),
            None => Classes { of_row: vec![None; areas.groups.len()], ..Classes::default() },
        }
    }
}

struct Axis<'a> {
    name: &'a str,
    values: &'a [f32],
    centre: f64,
    sd: f64,
}

impl<'a> Axis<'a> {
    /// `None` for a category, and for a feature that is constant or mostly missing.
    fn new(areas: &'a Areas, index: usize, rows: &[u32]) -> Option<Self> {
        let feature = &areas.features[index];
        let filled =
            rows.iter().map(|&row| f64::from(feature.values[row as usize])).filter(|value| !value.is_nan());
        let (centre, sd) = mean_and_sd(filled.clone());
        let usable = feature.levels.is_none() && sd > 0.0 && 2 * filled.count() > rows.len();
        usable.then_some(Self { name: &areas.feature_names[index], values: &feature.values, centre, sd })
    }
}

/// The row's z-scores, if it has them all.
fn point<'a>(axes: &[Axis], row: usize, buffer: &'a mut [f32; MOST_FEATURES]) -> Option<&'a [f32]> {
    for (z, axis) in buffer.iter_mut().zip(axes) {
        *z = ((f64::from(axis.values[row]) - axis.centre) / axis.sd) as f32;
    }
    Some(&buffer[..axes.len()]).filter(|point| point.iter().all(|z| z.is_finite()))
}

struct Clustering<'a> {
    axes: &'a [Axis<'a>],
    dbscan: Dbscan,
    radius: f32,
    min_points: usize,
    rows: usize,
}

impl<'a> Clustering<'a> {
    fn new(axes: &'a [Axis<'a>], rows: &[u32]) -> Option<Self> {
        let (mut points, mut buffer) = (Vec::new(), [0.0; MOST_FEATURES]);
        rows.iter()
            .for_each(|&row| points.extend(point(axes, row as usize, &mut buffer).unwrap_or_default()));
        let min_points = (MIN_POINTS_PER_FEATURE * axes.len()).max(LEAST_MIN_POINTS);
        let rows = points.len().checked_div(axes.len()).filter(|&rows| rows >= min_points)?;
        let radius = knee(&k_distances(&points, axes.len(), min_points));
        Some(Self {
            axes,
            dbscan: Dbscan::fit(&points, axes.len(), radius, min_points),
            radius,
            min_points,
            rows,
        })
    }

    /// The members of each class among `rows`, the largest class first.
    fn classes(&self, rows: &[u32]) -> Vec<Vec<usize>> {
        let (mut members, mut buffer) = (vec![Vec::new(); self.dbscan.cluster_count], [0.0; MOST_FEATURES]);
        for row in rows.iter().map(|&row| row as usize) {
            if let Some(cluster) =
                point(self.axes, row, &mut buffer).and_then(|point| self.dbscan.cluster_of(point))
            {
                members[cluster].push(row);
            }
        }
        members.retain(|class| class.len() as f64 >= LEAST_CLASS_SHARE * rows.len() as f64);
        members.sort_by_key(|class| std::cmp::Reverse(class.len()));
        members.truncate(MOST_CLASSES);
        members
    }

    fn describe(self, areas: &Areas) -> Classes {
        let (axes, rows) = (self.axes, areas.groups.len());
        let members = self.classes(&areas.all_rows());
        let mut of_row = vec![None; rows];
        for (class, index) in members.iter().zip(0..) {
            class.iter().for_each(|&row| of_row[row] = Some(index));
        }
        let classes = members.iter().zip(0..).map(|(class, index)| {
            let usable =
                areas.usable.iter().map(|&row| row as usize).filter(|&row| of_row[row] == Some(index));
            Class {
                size: class.len(),
                centre: axes
                    .iter()
                    .map(|axis| mean(class.iter().map(|&row| f64::from(axis.values[row]))))
                    .collect(),
                median: median(usable.map(|row| areas.target.values[row])),
            }
        });
        Classes {
            features: axes.iter().map(|axis| axis.name.into()).collect(),
            radius: self.radius,
            min_points: self.min_points,
            clustered_rows: self.rows,
            classes: classes.collect(),
            of_row,
        }
    }
}
