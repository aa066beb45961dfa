//! Finds classes of similar areas, by DBSCAN on the top-ranked numeric features.

use super::density::{Axis, Clustering, Place};
use super::read::{Areas, SAMPLE_ROWS};
use crate::learn::importance::ranking;
use crate::numeric::random::sample;
use crate::numeric::shared::Shared;
use crate::numeric::stats::{mean, mean_and_sd, median};
use crate::run::Task;
use serde::{Deserialize, Serialize};

pub use super::density::Scan;

/// A cluster with less than this share of the rows is noise.
const LEAST_CLASS_SHARE: f64 = 0.02;
/// One for each letter.
const MOST_CLASSES: usize = 26;
const PLOTTED_ROWS: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Classes {
    /// It has no axes where the table has no feature to cluster on.
    pub scan: Scan,
    /// The largest first.
    pub classes: Vec<Class>,
    /// An index into `classes`, or one past them.
    of_row: Shared<u8>,
    /// The two axes that part the classes best. One past the last stands for the target.
    pub plotted_axes: [usize; 2],
    /// Some rows, each with its values on those axes.
    pub plotted: Vec<(u32, [f32; 2])>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub size: usize,
    /// The mean along each axis.
    pub centre: Vec<f64>,
    /// The median target of its usable rows.
    pub median: f64,
}

impl Classes {
    /// An index into the classes. Noise and rows with a missing feature have none.
    pub fn of(&self, row: usize) -> Option<u8> {
        self.of_row.get(row).copied().filter(|&class| usize::from(class) < self.classes.len())
    }

    /// How many rows have a class.
    pub fn members(&self) -> usize {
        self.classes.iter().map(|class| class.size).sum()
    }
}

pub fn class_name(index: u8) -> char {
    char::from(b'A' + index)
}

pub(super) struct Classifier<'a> {
    clustering: Clustering<'a>,
    /// The clusters that are classes.
    clusters: Vec<usize>,
}

impl<'a> Classifier<'a> {
    /// `features` are in the order of their rank.
    pub fn fit(areas: &'a Areas, features: &[usize], rows: &[u32], seed: u64) -> Option<Self> {
        let (rows, density) = (sample(rows, SAMPLE_ROWS, seed), areas.settings.class_density);
        let axes = Axis::of_features(areas, features, areas.settings.class_features, &rows);
        let on_top = |count: usize| {
            let clustering = Clustering::new(&axes[..count], &rows, density)?;
            let mut sizes = vec![0usize; clustering.cluster_count()];
            for place in clustering.places(&rows) {
                if let Place::Cluster(cluster) = place {
                    sizes[cluster] += 1;
                }
            }
            let mut clusters: Vec<usize> = (0..sizes.len())
                .filter(|&cluster| sizes[cluster] as f64 >= LEAST_CLASS_SHARE * rows.len() as f64)
                .collect();
            clusters.sort_by_key(|&cluster| std::cmp::Reverse(sizes[cluster]));
            clusters.truncate(MOST_CLASSES);
            Some(Self { clustering, clusters })
        };
        let (all, is_parted) = (on_top(axes.len())?, |found: &Self| found.clusters.len() > 1);
        // One class says nothing, and fewer features may part the areas. A radius that the user set is for all of them.
        if is_parted(&all) || density.radius.is_some() {
            return Some(all);
        }
        (2..axes.len()).rev().filter_map(on_top).find(is_parted).or(Some(all))
    }

    /// The members of each class among `rows`.
    pub fn members(&self, rows: &[u32]) -> Vec<Vec<u32>> {
        let places = self.clustering.places(rows);
        let of = |&cluster: &usize| {
            rows.iter()
                .zip(&places)
                .filter(|pair| *pair.1 == Place::Cluster(cluster))
                .map(|pair| *pair.0)
                .collect()
        };
        self.clusters.iter().map(of).collect()
    }
}

/// Classifies the whole table on these ranked features, to show it.
#[derive(Serialize, Deserialize)]
pub struct Classify(pub Vec<usize>);

impl Task for Classify {
    const NAME: &'static str = "classify";
    type Input = Areas;
    type Output = Classes;

    fn run(self, areas: &Areas) -> Classes {
        let (mut of_row, seed) = (vec![u8::MAX; areas.rows.areas.len()], areas.seed_for("classify", 0));
        let Some(classifier) = Classifier::fit(areas, &self.0, &areas.usable, seed) else {
            return Classes::default();
        };
        let mut members = classifier.members(&areas.all_rows());
        members.sort_by_key(|class| std::cmp::Reverse(class.len()));
        let Clustering { axes, scan, .. } = classifier.clustering;
        let mut classes = Vec::new();
        for (class, index) in members.iter().zip(0..) {
            class.iter().for_each(|&row| of_row[row as usize] = index);
            classes.push(Class {
                size: class.len(),
                centre: axes
                    .iter()
                    .map(|axis| mean(class.iter().map(|&row| f64::from(axis.values[row as usize]))))
                    .collect(),
                median: median(areas.scored(class).into_iter().map(|row| areas.target.values[row as usize])),
            });
        }
        let value = |axis: usize, row: u32| {
            axes.get(axis).map_or(areas.target.values[row as usize] as f32, |axis| axis.values[row as usize])
        };
        let parting = |axis: usize| {
            let centres =
                classes.iter().flat_map(|class| std::iter::repeat_n(class.centre[axis], class.size));
            mean_and_sd(centres).1 / axes[axis].sd
        };
        let order = ranking(&(0..axes.len()).map(parting).collect::<Vec<_>>());
        let plotted_axes = [order[0], order.get(1).copied().unwrap_or(1)];
        let plotted = sample(&areas.usable, PLOTTED_ROWS, seed)
            .into_iter()
            .map(|row| (row, plotted_axes.map(|axis| value(axis, row))))
            .collect();
        Classes { scan, classes, of_row: of_row.into(), plotted_axes, plotted }
    }
}
