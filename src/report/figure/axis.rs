//! Where values fall on an axis, and how they are labelled.

use super::{Axis, AxisKind};
use crate::numeric::stats::extremes;
use crate::report::format;
use std::ops::Range;

/// Room beyond the outermost values, as a share of their span.
const PADDING: f64 = 0.04;

impl Axis {
    /// Not finite where the axis cannot show the value.
    pub(super) fn position(&self, value: f64) -> f64 {
        if self.kind == AxisKind::Logarithmic { value.log10() } else { value }
    }

    /// Always finite and not empty, since plotters panics otherwise.
    pub(super) fn range(&self, positions: impl Iterator<Item = f64>) -> Range<f64> {
        let (low, high) = Some(extremes(positions)).filter(|(low, high)| low <= high).unwrap_or((0.0, 1.0));
        if self.kind == AxisKind::Logarithmic {
            return low.floor()..high.ceil().max(low.floor() + 1.0);
        }
        let margin =
            if high - low > 1e-9 * high.abs() { PADDING * (high - low) } else { 0.5 * high.abs().max(1.0) };
        // Values that are never negative get no negative axis.
        (if low >= 0.0 { (low - margin).max(0.0) } else { low - margin })..high + margin
    }

    /// At most this many ticks fit. Unless the axis is linear, they must fall on whole positions.
    pub(super) fn tick_count(&self, range: &Range<f64>, room: usize) -> usize {
        let whole_positions = (range.end.floor() - range.start.ceil()) as usize + 1;
        let room = if self.names.is_empty() { room } else { (2 * room / 3).max(2) };
        if self.kind == AxisKind::Linear { room } else { room.min(whole_positions) }
    }

    pub(super) fn tick_label(&self, position: f64, range: &Range<f64>) -> String {
        if self.kind == AxisKind::Logarithmic {
            return format::power_of_ten(position.round() as i32);
        }
        if !self.names.is_empty() {
            return self.name_at(position).into();
        }
        let label = format::fixed(position, format::decimals_for(range.end - range.start, 3));
        if label.contains('.') { label.trim_end_matches('0').trim_end_matches('.').into() } else { label }
    }

    fn name_at(&self, position: f64) -> &str {
        (position as usize)
            .checked_sub(1)
            .filter(|_| position.fract() == 0.0)
            .and_then(|index| self.names.get(index))
            .map_or("", String::as_str)
    }

    pub(super) fn describe(&self, value: f64) -> String {
        if !self.names.is_empty() {
            return trf!("{}: {}", self.label, self.name_at(value));
        }
        let decimals = if value.fract() == 0.0 { 0 } else { format::decimals_for(value, 4) };
        trf!(
            "{}: {}",
            self.label,
            if self.kind == AxisKind::Logarithmic {
                format::scientific(value)
            } else {
                format::fixed(value, decimals)
            }
        )
    }
}
