//! A k-d tree for Euclidean neighbours. Distances are squared throughout.

use crate::numeric::stats::mean_and_sd;
use bytemuck::cast;
use std::ops::Range;
use wide::f32x4;

/// A leaf's distances are taken all at once, which costs less than the cuts that would avoid some.
const LEAF_POINTS: usize = 32;
/// Keeps rounding from ruling out a point that is just within reach.
const BOUND_MARGIN: f32 = 0.9999;

/// One value for each point of a leaf.
type Lanes = [f32x4; LEAF_POINTS / 4];

#[derive(Clone, Copy, Default)]
struct Cut {
    axis: usize,
    value: f32,
    /// The nearest cuts above it on the same axis, which bound its node on either side.
    bounds: [f32; 2],
}

/// A node is a range of leaves, and its children are the two halves of that range.
#[derive(Clone)]
pub struct KdTree {
    dimensions: usize,
    /// Leaf by leaf, and then axis by axis. An empty place lies at infinity.
    coordinates: Vec<Lanes>,
    /// The number that the point at each place had in the input.
    numbers: Vec<u32>,
    /// Each inner node's cut, stored at the first leaf of its upper half.
    cuts: Vec<Cut>,
}

impl KdTree {
    /// `points` holds `dimensions` finite coordinates for each point.
    pub fn new(points: &[f32], dimensions: usize) -> Self {
        let mut numbers: Vec<u32> = (0..(points.len() / dimensions) as u32).collect();
        let mut cuts = vec![Cut::default(); numbers.len().div_ceil(LEAF_POINTS)];
        arrange(points, &mut numbers, &mut cuts, &mut vec![[f32::MIN, f32::MAX]; dimensions]);
        let lanes = |leaf: &[u32], axis: usize| -> Lanes {
            let at = |place| {
                leaf.get(place)
                    .map_or(f32::INFINITY, |&number: &u32| points[number as usize * dimensions + axis])
            };
            cast(std::array::from_fn::<f32, LEAF_POINTS, _>(at))
        };
        let leaves =
            numbers.chunks(LEAF_POINTS).flat_map(|leaf| (0..dimensions).map(move |axis| lanes(leaf, axis)));
        Self { dimensions, coordinates: leaves.collect(), numbers, cuts }
    }

    /// Whether at least `count` points are at most `reach` from `query`.
    pub fn has_within(&self, query: &[f32], reach: f32, count: usize) -> bool {
        let mut found = 0;
        self.search(query, reach, |_, _, reach| {
            found += 1;
            if found >= count {
                *reach = -1.0;
            }
        });
        found >= count
    }

    /// Removes each point at most `reach` from `query`, and adds its number to `taken`.
    pub fn take_within(&mut self, query: &[f32], reach: f32, taken: &mut Vec<u32>) {
        let first = taken.len();
        self.search(query, reach, |place, _, _| taken.push(place as u32));
        for entry in &mut taken[first..] {
            let place = *entry as usize;
            let lanes: &mut [f32; LEAF_POINTS] =
                bytemuck::cast_mut(&mut self.coordinates[place / LEAF_POINTS * self.dimensions]);
            (lanes[place % LEAF_POINTS], *entry) = (f32::INFINITY, self.numbers[place]);
        }
    }

    /// The nearest point at most `reach` from `query`.
    pub fn nearest(&self, query: &[f32], reach: f32) -> Option<u32> {
        let mut nearest = None;
        self.search(query, reach, |place, distance, reach| {
            (nearest, *reach) = (Some(place), distance.next_down())
        });
        nearest.map(|place| self.numbers[place])
    }

    /// The distance to the `k`th nearest point, or infinity if there are fewer.
    pub fn kth_distance(&self, query: &[f32], k: usize) -> f32 {
        let mut closest = vec![f32::INFINITY; k];
        self.search(query, f32::INFINITY, |_, mut distance, reach| {
            // The bits of a non-negative float order as it does, so this insertion has no branch.
            for held in &mut closest {
                let [a, b] = [held.to_bits(), distance.to_bits()];
                (*held, distance) = (f32::from_bits(a.min(b)), f32::from_bits(a.max(b)));
            }
            *reach = closest[k - 1].next_down();
        });
        closest[k - 1]
    }

    /// `visit` gets the place and the distance of each point within reach, and may shorten the reach.
    fn search(&self, query: &[f32], reach: f32, mut visit: impl FnMut(usize, f32, &mut f32)) {
        if !self.cuts.is_empty() {
            self.descend(0..self.cuts.len(), query, 0.0, &mut reach.min(f32::MAX), &mut visit);
        }
    }

    /// No point of `leaves` is nearer than `bound`.
    fn descend(
        &self,
        leaves: Range<usize>,
        query: &[f32],
        bound: f32,
        reach: &mut f32,
        visit: &mut impl FnMut(usize, f32, &mut f32),
    ) {
        if leaves.len() == 1 {
            return self.scan(leaves.start, query, reach, visit);
        }
        let middle = leaves.start + leaves.len() / 2;
        let (lower, upper) = (leaves.start..middle, middle..leaves.end);
        let Cut { axis, value, bounds: [low, high] } = self.cuts[middle];
        let gap = query[axis] - value;
        let (near, far, outside) =
            if gap < 0.0 { (lower, upper, low - query[axis]) } else { (upper, lower, query[axis] - high) };
        self.descend(near, query, bound, reach, visit);
        let bound = bound + (gap * gap - if outside > 0.0 { outside * outside } else { 0.0 });
        if BOUND_MARGIN * bound <= *reach {
            self.descend(far, query, bound, reach, visit);
        }
    }

    fn scan(
        &self,
        leaf: usize,
        query: &[f32],
        reach: &mut f32,
        visit: &mut impl FnMut(usize, f32, &mut f32),
    ) {
        let mut sums = Lanes::default();
        for (lanes, &coordinate) in self.coordinates[leaf * self.dimensions..].iter().zip(query) {
            for (sum, &lane) in sums.iter_mut().zip(lanes) {
                *sum += (lane - coordinate) * (lane - coordinate);
            }
        }
        let mut within =
            sums.iter().rev().fold(0, |bits, sum| bits << 4 | sum.simd_le(f32x4::splat(*reach)).to_bitmask());
        let distances: [f32; LEAF_POINTS] = cast(sums);
        while within != 0 {
            let place = within.trailing_zeros() as usize;
            if distances[place] <= *reach {
                visit(leaf * LEAF_POINTS + place, distances[place], reach);
            }
            within &= within - 1;
        }
    }
}

/// Halves the leaves along their widest axis, again and again. `bounds` has the node's for each axis.
fn arrange(points: &[f32], numbers: &mut [u32], cuts: &mut [Cut], bounds: &mut [[f32; 2]]) {
    if cuts.len() <= 1 {
        return;
    }
    let dimensions = bounds.len();
    let at = |number: u32, axis: usize| points[number as usize * dimensions + axis];
    let spread = |axis: usize| {
        let values =
            numbers.iter().step_by(numbers.len() / LEAF_POINTS).map(|&number| f64::from(at(number, axis)));
        mean_and_sd(values).1
    };
    let spreads = (0..dimensions).map(|axis| (axis, spread(axis)));
    let axis = spreads.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |widest| widest.0);
    let (middle, own) = (cuts.len() / 2, bounds[axis]);
    let value = at(
        *numbers.select_nth_unstable_by(middle * LEAF_POINTS, |&a, &b| at(a, axis).total_cmp(&at(b, axis))).1,
        axis,
    );
    cuts[middle] = Cut { axis, value, bounds: own };
    let ((lower, upper), (lower_cuts, upper_cuts)) =
        (numbers.split_at_mut(middle * LEAF_POINTS), cuts.split_at_mut(middle));
    bounds[axis] = [own[0], value];
    arrange(points, lower, lower_cuts, bounds);
    bounds[axis] = [value, own[1]];
    arrange(points, upper, upper_cuts, bounds);
    bounds[axis] = own;
}
