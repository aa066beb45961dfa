"""LightGBM and XGBoost."""

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from common import FOLDS, Figures, deal, read_matrix, rmse, timed, usable_rows

# LightGBM's defaults, in XGBoost's words.
XGBOOST_SETTINGS = {
    "nthread": 1,
    "grow_policy": "lossguide",
    "max_leaves": 31,
    "max_depth": 0,
    "min_child_weight": 20,
    "eta": 0.1,
    "lambda": 0,
}


def fit_trees(path: str, rows: int, training_rows: int) -> Figures:
    """The quickest of XGBoost and LightGBM's two histogram layouts, on one thread."""
    training, (test, truth) = read_matrix(path, rows, training_rows)

    def by_lightgbm(layout: str) -> tuple[float, np.ndarray, str]:
        settings = {"num_threads": 1, "verbose": -1, layout: True}
        ms, model = timed(lambda: lightgbm.train(settings, lightgbm.Dataset(*training)))
        return ms, np.asarray(model.predict(test)), "LightGBM"

    def by_xgboost() -> tuple[float, np.ndarray, str]:
        ms, model = timed(
            lambda: xgboost.train(
                XGBOOST_SETTINGS, xgboost.QuantileDMatrix(*training, nthread=1), 100
            )
        )
        return ms, model.inplace_predict(test), "XGBoost"

    fits = [by_lightgbm("force_row_wise"), by_lightgbm("force_col_wise"), by_xgboost()]
    ms, predicted, name = min(fits, key=lambda fit: fit[0])
    return {"ms": ms, "check": rmse(predicted - truth), "name": name}


def cross_validate(path: str, truth: str) -> Figures:
    """Ten folds of LightGBM's defaults, scored against the technical rate where it is known."""

    def study() -> tuple[pd.Series, np.ndarray]:
        table = usable_rows(path)
        features, rate = table.iloc[:, :-1], table.iloc[:, -1]
        folds, expected = deal(len(table), FOLDS), np.zeros(len(table))
        for fold in range(FOLDS):
            rest = lightgbm.Dataset(features[folds != fold], rate[folds != fold])
            model = lightgbm.train({"verbose": -1}, rest)
            expected[folds == fold] = model.predict(features[folds == fold])
        return rate, expected

    ms, (rate, expected) = timed(study)
    reference = pd.read_csv(truth)["technical_rate"][rate.index] if truth else rate
    return {"ms": ms, "check": rmse(expected - reference.to_numpy()), "name": "pandas, LightGBM"}
