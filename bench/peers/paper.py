"""The line-loss paper's method in scikit-learn, with the steps that the page takes in each fold."""

import models
import numpy as np
from common import FOLDS, Figures, deal, rmse, timed, usable_rows
from joblib import Parallel, cpu_count, delayed
from scipy.stats import spearmanr
from sklearn.cluster import DBSCAN
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

CLASS_FEATURES = 4
LEAST_CLASS_AREAS = 50


def cluster(points: np.ndarray) -> DBSCAN:
    """With the radius at the knee of the k-distance curve."""
    least = max(4, 2 * points.shape[1])
    distances = NearestNeighbors(n_neighbors=least).fit(points).kneighbors(points)[0][:, -1]
    curve = np.sort(distances)[: int(np.ceil(0.99 * len(points)))]
    radius = curve[np.argmax(np.linspace(curve[0], curve[-1], len(curve)) - curve)]
    return DBSCAN(max(radius, 1e-6), min_samples=least).fit(points)


def clean(features: np.ndarray, rate: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    kept = cluster(StandardScaler().fit_transform(np.c_[features, rate])).labels_ >= 0
    return features[kept], rate[kept]


def rank(features: np.ndarray, rate: np.ndarray) -> list[int]:
    """The most important first, without those that are low on both scores."""
    model = GradientBoostingRegressor(
        n_estimators=60, learning_rate=0.15, subsample=0.75, max_leaf_nodes=8, random_state=1
    )
    importance = model.fit(features, rate).feature_importances_
    correlation = np.abs(spearmanr(features, rate)[0][-1, :-1])
    is_kept = (importance >= 0.1 * importance.max()) | (correlation >= 0.15)
    return [int(index) for index in np.argsort(-importance) if is_kept[index]]


def select(features: np.ndarray, rate: np.ndarray) -> list[int]:
    """The count of top-ranked features with the least error on an inner hold-out."""
    fitted = deal(len(rate), 5) > 0
    order = rank(features[fitted], rate[fitted])

    def error(columns: list[int]) -> float:
        model = models.gbdt().fit(features[fitted][:, columns], rate[fitted])
        return rmse(model.predict(features[~fitted][:, columns]) - rate[~fitted])

    return min((order[: count + 1] for count in range(len(order))), key=error)


def classes(training: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A test row goes with its nearest core point. Noise is -1."""
    scaler = StandardScaler().fit(training)
    found = cluster(scaler.transform(training))
    cores = NearestNeighbors(n_neighbors=1).fit(found.components_)
    distances, nearest = (part[:, 0] for part in cores.kneighbors(scaler.transform(test)))
    of_core = found.labels_[found.core_sample_indices_]
    return found.labels_, np.where(distances <= found.eps, of_core[nearest], -1)


def predict_fold(features: np.ndarray, rate: np.ndarray, test: np.ndarray) -> np.ndarray:
    """A column each for the boosted trees, the forest and SVR."""
    features, rate = clean(features, rate)
    chosen = select(features, rate)
    features, test = features[:, chosen], test[:, chosen]
    rivals = [models.gbdt(), models.forest(min(2, len(chosen))), models.svr()]
    predicted = np.column_stack([model.fit(features, rate).predict(test) for model in rivals])
    of_training, of_test = classes(features[:, :CLASS_FEATURES], test[:, :CLASS_FEATURES])
    for name in set(of_test) - {-1}:
        members, own = of_training == name, of_test == name
        if members.sum() >= LEAST_CLASS_AREAS:
            model = models.gbdt().fit(features[members], rate[members])
            predicted[own, 0] = model.predict(test[own])
    return predicted


def study(path: str) -> Figures:
    """On every core, with the processes already started. The check is the trees' RMSE."""

    def work(parallel: Parallel) -> float:
        matrix = usable_rows(path).to_numpy(float)
        features, rate, folds = matrix[:, :-1], matrix[:, -1], deal(len(matrix), FOLDS)
        # What the page shows of the whole table.
        cleaned = clean(features, rate)
        cluster(StandardScaler().fit_transform(cleaned[0][:, rank(*cleaned)[:CLASS_FEATURES]]))
        owns = [folds == fold for fold in range(FOLDS)]
        tasks = (delayed(predict_fold)(features[~own], rate[~own], features[own]) for own in owns)
        by_fold = zip(parallel(tasks), owns, strict=True)
        return rmse(np.concatenate([predicted[:, 0] - rate[own] for predicted, own in by_fold]))

    with Parallel(cpu_count()) as parallel:
        parallel(delayed(cluster)(np.eye(2).repeat(4, axis=0)) for _ in range(4 * cpu_count()))
        ms, error = timed(lambda: work(parallel))
    return {"ms": ms, "check": error, "name": models.NAME}
