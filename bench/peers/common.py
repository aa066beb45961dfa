"""What the peers' jobs share: their tables, their clock and their error."""

import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

Figures = dict[str, float | str]
Rows = tuple[np.ndarray, np.ndarray]
Output = TypeVar("Output")

FOLDS = 10
ABNORMAL_ABOVE = 40


def timed(work: Callable[[], Output]) -> tuple[float, Output]:
    """Returns the milliseconds too."""
    start = time.perf_counter()
    output = work()
    return 1e3 * (time.perf_counter() - start), output


def rmse(errors: np.ndarray) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def deal(rows: int, folds: int) -> np.ndarray:
    """Each row's fold."""
    return np.random.default_rng(1).permutation(rows) % folds


def usable_rows(path: str) -> pd.DataFrame:
    """The table without its ID and its abnormal rates. The rate is the last column."""
    table = pd.read_csv(path).iloc[:, 1:]
    rate = table.iloc[:, -1]
    texts = table.select_dtypes(exclude="number").columns
    return table[(rate > 0) & (rate <= ABNORMAL_ABOVE)].astype(dict.fromkeys(texts, "category"))


def export_matrix(path: str, out: str) -> int:
    """Writes the usable rows as 32-bit floats, column by column, and returns their number."""
    matrix = usable_rows(path).to_numpy(np.float32)
    matrix.T.tofile(out)
    return len(matrix)


def read_matrix(path: str, rows: int, training_rows: int) -> list[Rows]:
    """The features and the target of the training rows, and then of the others."""
    matrix = np.fromfile(path, np.float32).reshape(-1, rows).T
    parts = np.split(matrix, [training_rows])
    return [(np.ascontiguousarray(part[:, :-1]), part[:, -1].copy()) for part in parts]
