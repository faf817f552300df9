"""A simulated plant, as its historian and its maintenance system would export it.

Each pump has several lives. Bearing wear builds up with running hours and shows in vibration and
temperature, until the pump breaks down or its bearing is replaced in time.
"""

from pathlib import Path

import numpy as np
import pandas as pd

READOUTS, LOG = "readouts.csv", "repair_log.csv"
_START = pd.Timestamp("2024-01-01 06:00")
_SITES = ("Nord", "Süd", "Hafen")
_HOURS_OF_LIFE = {"KP-40": 2600.0, "KP-65": 3600.0}
_INSPECTIONS_A_DAY = 1 / 180


def simulate_plant(
    folder: Path, *, pumps: int = 80, days: int = 540, seed: int = 0, planned_share: float = 0.25
) -> None:
    """Write daily readouts and a repair log. `planned_share` of the lives end in time."""
    histories, events = zip(
        *(
            _pump(f"{n:04}", days, planned_share, np.random.default_rng([seed, n]))
            for n in range(1, pumps + 1)
        ),
        strict=True,
    )
    folder.mkdir(parents=True, exist_ok=True)
    readouts = pd.concat(histories).sort_values(["timestamp", "pump"])
    readouts.to_csv(folder / READOUTS, index=False, lineterminator="\n")
    log = pd.concat(events).sort_values(["Date", "Equipment"])
    log.insert(0, "Work order", [f"WO-{number}" for number in range(1001, 1001 + len(log))])
    log.to_csv(
        folder / LOG, index=False, sep=";", date_format="%d.%m.%Y %H:%M", lineterminator="\n"
    )


def _pump(
    pump: str, days: int, planned_share: float, random: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    model = random.choice(list(_HOURS_OF_LIFE))
    hours = np.clip(random.normal(random.uniform(12, 20), 3, days), 0, 24)
    wear, work = _wear_out(hours, _HOURS_OF_LIFE[model], planned_share, random)
    work += [
        (int(day), "Inspection") for day in np.flatnonzero(random.random(days) < _INSPECTIONS_A_DAY)
    ]
    damage = wear**6
    history = pd.DataFrame(
        {
            "timestamp": _START + pd.to_timedelta(np.arange(days), "D"),
            "pump": pump,
            "site": random.choice(_SITES),
            "model": model,
            "running_hours": (random.uniform(0, 9000) + hours.cumsum()).round(1),
            "starts": random.poisson(3, days).cumsum(),
            "vibration_mm_s": random.normal(random.uniform(1.8, 2.8) + 2.5 * damage, 0.35).round(2),
            "bearing_temp_c": random.normal(48 + 0.5 * hours + 9 * damage, 2.5).round(1),
            "pressure_bar": random.normal(6, 0.3, days).round(2),
        }
    )
    events = pd.DataFrame(
        {
            "Equipment": pump,
            "Date": pd.DatetimeIndex(
                [_START + pd.Timedelta(days=day, hours=random.integers(1, 12)) for day, _ in work]
            ),
            "Type": [kind for _, kind in work],
        }
    )
    return history[random.random(days) > 0.02], events


def _wear_out(
    hours: np.ndarray, typical_life: float, planned_share: float, random: np.random.Generator
) -> tuple[np.ndarray, list[tuple[int, str]]]:
    """The share of the bearing's life that is used up each day, and the days that end a life."""
    wear = np.zeros(len(hours))
    work: list[tuple[int, str]] = []
    start = 0
    while start < len(hours):
        used = 0.0 if work else random.uniform(0, 0.5)
        wear[start:] = used + hours[start:].cumsum() / (typical_life * random.weibull(4))
        is_planned = random.random() < planned_share
        end = start + int(
            np.searchsorted(wear[start:], random.uniform(0.6, 0.9) if is_planned else 1)
        )
        if end < len(hours):
            work.append((end, "Preventive" if is_planned else "Breakdown"))
        start = end + 1
    return np.minimum(wear, 1), work
