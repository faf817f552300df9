"""Write a simulated fleet as the nine files of SCANIA Component X."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
from pyarrow import csv

from wearhouse.errors import WearhouseError
from wearhouse.simulation.parameters import SPLITS, TICKS_PER_STEP, Profile, Split
from wearhouse.simulation.readouts import draw_readouts
from wearhouse.simulation.risks import true_risks
from wearhouse.simulation.sample import SAMPLE, SAMPLE_SEED, SAMPLE_VEHICLES
from wearhouse.simulation.scania import SCANIA
from wearhouse.simulation.vehicles import Vehicles, draw_vehicles

__all__ = ["SAMPLE_SEED", "SAMPLE_VEHICLES", "simulate_fleet", "true_risks"]

_PROFILES = {"scania": SCANIA, "sample": SAMPLE}
# Each batch has its own random stream, so changing this changes the readouts of a seed.
_VEHICLES_PER_BATCH = 500


def simulate_fleet(
    directory: Path,
    *,
    vehicles: int,
    seed: int,
    profile: Literal["scania", "sample"] = "scania",
    on_progress: Callable[[int], None] | None = None,
) -> list[Path]:
    """Write the nine files into `directory`, replacing any of the same name, and list them.

    `on_progress` is called with the number of vehicles just finished.
    """
    parameters = _PROFILES[profile]
    fleet = draw_vehicles(parameters, vehicles, seed)
    paths = []
    for split in SPLITS:
        contents: dict[str, Iterable[pa.Table]] = {
            "operational_readouts": _readout_batches(parameters, fleet, split, seed, on_progress),
            "tte" if split == "train" else "labels": [_outcomes(fleet, split)],
            "specifications": [_specifications(parameters, fleet, split)],
        }
        for kind, tables in contents.items():
            paths.append(directory / f"{split}_{kind}.csv")
            _write_csv(paths[-1], tables)
    return paths


def _readout_batches(
    profile: Profile,
    fleet: Vehicles,
    split: Split,
    seed: int,
    on_progress: Callable[[int], None] | None,
) -> Iterator[pa.Table]:
    ids = fleet.ids_in(split)
    for start in range(0, len(ids), _VEHICLES_PER_BATCH):
        batch = ids[start : start + _VEHICLES_PER_BATCH]
        random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[int(batch[0])]))
        yield draw_readouts(profile, fleet, split, batch, random)
        if on_progress is not None:
            on_progress(len(batch))


def _outcomes(fleet: Vehicles, split: Split) -> pa.Table:
    if split == "train":
        columns = {
            "length_of_study_time_step": fleet.end_tick / TICKS_PER_STEP,
            "in_study_repair": fleet.repaired.astype(np.int64),
        }
    else:
        columns = {"class_label": fleet.class_label}
    ids = fleet.ids_in(split)
    return pa.table({"vehicle_id": ids} | {name: column[ids] for name, column in columns.items()})


def _specifications(profile: Profile, fleet: Vehicles, split: Split) -> pa.Table:
    ids = fleet.ids_in(split)
    columns = {
        attribute.name: np.array(list(attribute.categories))[fleet.categories[attribute.name][ids]]
        for attribute in profile.attributes
    }
    return pa.table({"vehicle_id": ids} | columns)


def _write_csv(path: Path, tables: Iterable[pa.Table]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            for index, table in enumerate(tables):
                options = csv.WriteOptions(
                    include_header=index == 0, quoting_style="none", quoting_header="none"
                )
                csv.write_csv(table, file, options)
    except OSError as error:
        raise WearhouseError(f"Cannot write {path}: {error.strerror or error}.") from error
