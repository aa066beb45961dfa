"""Writes a simulated table of transformer areas, and beside it each row's technical rate.

The population is drawn here, apart from the page's sample table, so that nothing is measured
on data that the method was developed on. Losses are I²R in the main line plus the meters' own
consumption, with a phase imbalance and a load shape that the table does not show.
"""

from pathlib import Path

import numpy as np
import pandas as pd

HOURS_PER_YEAR = 8760
LINE_VOLTAGE_KV = 0.4
ALUMINIUM_OHM_MM2_PER_M = 0.0283
METER_KW = 0.0015
THEFT_SHARE = 0.04
FAULT_SHARE = 0.01
EARLY_SHARE = 0.006


def simulate(rows: int, features: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Returns the table as a utility would have it, and the truth about each row."""
    random = np.random.default_rng(seed)
    size = random.choice(7, rows, p=[0.1, 0.17, 0.2, 0.2, 0.15, 0.12, 0.06])
    rating_kva = np.array([50, 100, 160, 250, 315, 400, 630])[size]
    conductor = np.clip(size + random.integers(-1, 2, rows), 0, 6)
    section_mm2 = np.array([35, 50, 70, 95, 120, 150, 185])[conductor]
    length_m = 130 * np.sqrt(rating_kva) * random.lognormal(0, 0.5, rows)
    meters = np.ceil(0.55 * rating_kva * random.lognormal(0, 0.45, rows))
    load = 0.1 + 0.65 * random.beta(3, 4, rows)
    power_factor = 0.99 - 0.25 * random.beta(2, 5, rows)

    supplied_kw = rating_kva * load * power_factor
    outgoing_lines = 1 + np.floor(rating_kva / 130)
    # Load spread along a line loses a third of what it would at the end.
    ohms = ALUMINIUM_OHM_MM2_PER_M * length_m / section_mm2 / outgoing_lines**2 / 3
    hidden = 1.3 * random.lognormal(0, 0.17, rows)
    line_kw = hidden * ohms * (rating_kva * load / LINE_VOLTAGE_KV) ** 2 / 1000
    technical = 100 * (line_kw + METER_KW * meters) / supplied_kw + 0.4

    theft = random.random(rows) < THEFT_SHARE
    rate = technical + random.normal(0, 0.15, rows) + theft * random.uniform(3, 12, rows)
    faulty = random.random(rows) < FAULT_SHARE
    rate = np.where(faulty, random.choice([np.nan, -3.0, 85.0], rows), rate)
    table = pd.DataFrame({
        "Area ID": [f"T{row:07d}" for row in range(rows)],
        "Power factor": power_factor.round(2),
        "Number of meters": meters.astype(int),
        "Total line length (m)": length_m.round().astype(int),
        "Average load rate (%)": (100 * load * random.lognormal(0, 0.1, rows)).round(1),
        "Main line cross-section (mm2)": section_mm2,
        "Power supply (MWh)": (supplied_kw * HOURS_PER_YEAR / 1000).round(2),
        **{f"Noise {n + 1}": random.normal(size=rows).round(3) for n in range(features - 6)},
        "Line loss rate (%)": rate.round(2),
    })
    fault = np.select([faulty, theft], ["record", "theft"], "none")
    return table, pd.DataFrame({"technical_rate": technical.round(3), "fault": fault})


def over_months(
    table: pd.DataFrame, truth: pd.DataFrame, months: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each area and month, with energies in place of a rate.

    A theft starts in any month but the last, and lasts. An early reading moves energy from one
    month's sales to the next month's.
    """
    random = np.random.default_rng(seed)
    shape, month = (len(table), months), np.arange(months)
    peak = random.choice([0, 6], (len(table), 1))
    season = (1 + 0.2 * np.cos(2 * np.pi * (month - peak) / 12)) * random.lognormal(0, 0.06, shape)
    supplied = table[["Power supply (MWh)"]].to_numpy() * 1000 / 12 * season
    technical = truth[["technical_rate"]].to_numpy() * season * random.lognormal(0, 0.04, shape)
    start = random.integers(0, months - 1, (len(table), 1))
    theft = (truth[["fault"]].to_numpy() == "theft") & (month >= start)
    stolen = theft * random.uniform(3, 12, start.shape) * random.lognormal(0, 0.2, shape)
    sold = supplied * (1 - (technical + stolen + random.normal(0, 0.25, shape)) / 100)
    early = (random.random(shape) < EARLY_SHARE) & (month < months - 1)
    moved = early * sold * random.uniform(0.03, 0.12, shape)
    sold += np.roll(moved, 1, axis=1) - moved

    rows = table.iloc[np.repeat(np.arange(len(table)), months), :-2].copy()
    rows["Average load rate (%)"] = (rows["Average load rate (%)"] * season.ravel()).round(1)
    rows["Month"] = np.tile([f"{2025 + m // 12}-{m % 12 + 1:02d}" for m in month], len(table))
    rows["Energy supplied (kWh)"] = supplied.ravel().round()
    rows["Energy sold (kWh)"] = sold.ravel().round()
    fault = np.where(theft, "theft", "none").ravel()
    return rows, pd.DataFrame({"technical_rate": technical.ravel().round(3), "fault": fault})


def with_categories(table: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each column of noise becomes a category of 200 levels, and the IDs are shuffled."""
    random = np.random.default_rng(seed)
    names = np.array([f"Kind {level}" for level in range(200)])
    noise = {name: random.choice(names, len(table)) for name in table if name.startswith("Noise")}
    return table.assign(**noise, **{"Area ID": random.permutation(table["Area ID"])})


def write(path: str, rows: int, features: int, seed: int, months: int, categories: bool) -> None:
    """The path ends in .csv or .xlsx."""
    table, truth = simulate(rows, features, seed)
    if categories:
        table = with_categories(table, seed)
    if months > 1:
        table, truth = over_months(table, truth, months, seed)
    (table.to_excel if path.endswith(".xlsx") else table.to_csv)(path, index=False)
    truth.to_csv(Path(path).with_suffix(".truth.csv"), index=False)
