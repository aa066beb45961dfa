//! A root of a function between two points of opposite sign, by the Illinois form of false position.

const MAX_EVALUATIONS: usize = 50;

/// Returns the by-product of `evaluate` at a point where its value is within `tolerance` of zero.
/// Each end of the bracket is `(x, f(x))`. `None` if an evaluation fails or no root is reached.
pub fn false_position<T>(
    mut kept: (f64, f64),
    mut latest: (f64, f64),
    tolerance: f64,
    mut evaluate: impl FnMut(f64) -> Option<(f64, T)>,
) -> Option<T> {
    for _ in 0..MAX_EVALUATIONS {
        let x = (kept.0 * latest.1 - latest.0 * kept.1) / (latest.1 - kept.1);
        let (value, by_product) = evaluate(x)?;
        if value.abs() <= tolerance {
            return Some(by_product);
        }
        if value * latest.1 < 0.0 {
            kept = latest;
        } else {
            // Without this, one end never moves and convergence is only linear.
            kept.1 /= 2.0;
        }
        latest = (x, value);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_cube_root_in_few_evaluations() {
        let mut evaluations = 0;
        let root = false_position((0.0, -2.0), (3.0, 25.0), 1e-13, |x| {
            evaluations += 1;
            Some((x * x * x - 2.0, x))
        });
        assert!((root.unwrap() - 2f64.cbrt()).abs() < 1e-12);
        assert!(evaluations <= 14, "{evaluations} evaluations");
    }

    #[test]
    fn a_jump_is_not_a_root() {
        assert_eq!(false_position((0.0, -1.0), (1.0, 1.0), 1e-9, |x| Some(((x - 0.3).signum(), x))), None);
    }
}
