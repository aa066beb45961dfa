"""scikit-learn's models with the line-loss paper's settings, each on one thread."""

import numpy as np
from common import Figures, read_matrix, rmse, timed
from sklearn.base import BaseEstimator
from sklearn.cluster import DBSCAN
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

NAME = "scikit-learn"
SEARCH_FOLDS = 3


def gbdt() -> BaseEstimator:
    return GradientBoostingRegressor(
        n_estimators=120,
        subsample=0.8,
        max_depth=60,
        min_samples_leaf=3,
        min_samples_split=4,
        random_state=1,
    )


def forest(features: int = 2) -> BaseEstimator:
    return RandomForestRegressor(
        200,
        max_depth=80,
        min_samples_split=8,
        min_samples_leaf=5,
        max_features=features,
        random_state=1,
    )


def svr() -> BaseEstimator:
    return make_pipeline(StandardScaler(), SVR(C=4, epsilon=0))


def fit_model(path: str, rows: int, training_rows: int, model: str) -> Figures:
    """Fits, and predicts the other rows."""
    training, (test, truth) = read_matrix(path, rows, training_rows)
    estimator = {"rf": forest, "svr": svr}[model]()
    ms, predicted = timed(lambda: estimator.fit(*training).predict(test))
    return {"ms": ms, "check": rmse(predicted - truth), "name": NAME}


def find_clusters(path: str, rows: int, used_rows: int, radius: float, min_points: int) -> Figures:
    """The check is the number of points that are noise."""
    (features, _), _ = read_matrix(path, rows, used_rows)
    points = StandardScaler().fit_transform(features)
    ms, labels = timed(lambda: DBSCAN(radius, min_samples=min_points).fit_predict(points))
    return {"ms": ms, "check": int(np.sum(labels < 0)), "name": NAME}


def search_grids(path: str, rows: int, training_rows: int) -> Figures:
    """The page's three grids. The check is the least cross-validated RMSE."""
    training, _ = read_matrix(path, rows, training_rows)
    grids = [
        (gbdt(), {"max_depth": [2, 3, 5, 8, 60], "learning_rate": [0.02, 0.05, 0.1, 0.2]}),
        (forest(), {"min_samples_leaf": [1, 3, 5, 10, 20], "max_features": [1, 2, 3, 4]}),
        (svr(), {"svr__C": [0.25, 1, 4, 16, 64], "svr__epsilon": [0, 0.1, 0.5, 1]}),
    ]
    # Row i is in fold i mod 3 on both sides.
    order = np.argsort(np.arange(training_rows) % SEARCH_FOLDS, kind="stable")

    def least_mse(model: BaseEstimator, grid: dict) -> float:
        scoring, folds = "neg_mean_squared_error", KFold(SEARCH_FOLDS)
        search = GridSearchCV(model, grid, scoring=scoring, cv=folds, refit=False)
        return -search.fit(*(part[order] for part in training)).best_score_

    ms, mse = timed(lambda: min(least_mse(*grid) for grid in grids))
    return {"ms": ms, "check": mse**0.5, "name": NAME}
