//! Ordinary least squares with an intercept.

use nalgebra::DMatrix;

/// Keeps the normal equations solvable where inputs are collinear, and is otherwise too small to matter.
const RIDGE: f64 = 1e-12;

/// Samples are rows. `None` where the inputs are not finite.
pub fn fit_and_predict(
    inputs: &DMatrix<f64>,
    outputs: &DMatrix<f64>,
    test: &DMatrix<f64>,
) -> Option<DMatrix<f64>> {
    let design = inputs.clone().insert_column(0, 1.0);
    let mut normal = design.tr_mul(&design);
    normal.set_diagonal(&normal.diagonal().add_scalar(RIDGE * normal.trace()));
    Some(test.clone().insert_column(0, 1.0) * normal.cholesky()?.solve(&design.tr_mul(outputs)))
}
