//! A k-d tree for Euclidean neighbours. Distances are squared throughout.

const LEAF_POINTS: usize = 12;

#[derive(Clone, Copy, Default)]
struct Cut {
    axis: usize,
    value: f32,
}

/// A node is a range of places, and its children are the two halves of that range.
pub struct KdTree {
    dimensions: usize,
    /// Point by point, in the order of the places.
    coordinates: Vec<f32>,
    /// The number that the point at each place had in the input.
    numbers: Vec<u32>,
    /// Each inner node's cut, stored at the first place of its upper half.
    cuts: Vec<Cut>,
}

impl KdTree {
    /// `points` holds `dimensions` finite coordinates for each point.
    pub fn new(points: &[f32], dimensions: usize) -> Self {
        let count = points.len() / dimensions;
        let (mut numbers, mut cuts) = ((0..count as u32).collect::<Vec<_>>(), vec![Cut::default(); count]);
        arrange(points, dimensions, &mut numbers, &mut cuts);
        let coordinates =
            numbers.iter().flat_map(|&number| &points[number as usize * dimensions..][..dimensions]);
        Self { dimensions, coordinates: coordinates.copied().collect(), numbers, cuts }
    }

    /// Calls `visit` with each point at most `reach` from `query`.
    pub fn within(&self, query: &[f32], mut reach: f32, mut visit: impl FnMut(u32)) {
        self.search(0..self.numbers.len(), query, &mut reach, &mut |number, _, _| visit(number));
    }

    /// The nearest point at most `reach` from `query`.
    pub fn nearest(&self, query: &[f32], mut reach: f32) -> Option<u32> {
        let mut nearest = None;
        self.search(0..self.numbers.len(), query, &mut reach, &mut |number, distance, reach| {
            (nearest, *reach) = (Some(number), distance.next_down());
        });
        nearest
    }

    /// The distance to the `k`th nearest point, or infinity if there are fewer.
    pub fn kth_distance(&self, query: &[f32], k: usize) -> f32 {
        let (mut closest, mut reach) = (vec![f32::INFINITY; k], f32::INFINITY);
        self.search(0..self.numbers.len(), query, &mut reach, &mut |_, distance, reach| {
            closest.pop();
            closest.insert(closest.partition_point(|&other| other <= distance), distance);
            *reach = closest[k - 1].next_down();
        });
        closest[k - 1]
    }

    /// `visit` gets a point's number and distance, and may shorten the reach.
    fn search(
        &self,
        places: std::ops::Range<usize>,
        query: &[f32],
        reach: &mut f32,
        visit: &mut impl FnMut(u32, f32, &mut f32),
    ) {
        if places.len() <= LEAF_POINTS {
            let points = self.coordinates[places.start * self.dimensions..].chunks_exact(self.dimensions);
            for (&number, point) in self.numbers[places].iter().zip(points) {
                let distance = squared_distance(point, query);
                if distance <= *reach {
                    visit(number, distance, reach);
                }
            }
            return;
        }
        let middle = places.start + places.len() / 2;
        let (lower, upper) = (places.start..middle, middle..places.end);
        let gap = query[self.cuts[middle].axis] - self.cuts[middle].value;
        let (near, far) = if gap < 0.0 { (lower, upper) } else { (upper, lower) };
        self.search(near, query, reach, visit);
        if gap * gap <= *reach {
            self.search(far, query, reach, visit);
        }
    }
}

#[inline]
pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// Halves the points along their widest axis, again and again.
fn arrange(points: &[f32], dimensions: usize, numbers: &mut [u32], cuts: &mut [Cut]) {
    if numbers.len() <= LEAF_POINTS {
        return;
    }
    let at = |number: u32, axis: usize| points[number as usize * dimensions + axis];
    let width = |axis: usize| {
        let values = numbers.iter().map(|&number| at(number, axis));
        values.clone().fold(f32::MIN, f32::max) - values.fold(f32::MAX, f32::min)
    };
    let widths = (0..dimensions).map(|axis| (axis, width(axis)));
    let axis = widths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |widest| widest.0);
    let middle = numbers.len() / 2;
    numbers.select_nth_unstable_by(middle, |&a, &b| at(a, axis).total_cmp(&at(b, axis)));
    cuts[middle] = Cut { axis, value: at(numbers[middle], axis) };
    let ((lower, upper), (lower_cuts, upper_cuts)) =
        (numbers.split_at_mut(middle), cuts.split_at_mut(middle));
    arrange(points, dimensions, lower, lower_cuts);
    arrange(points, dimensions, upper, upper_cuts);
}
