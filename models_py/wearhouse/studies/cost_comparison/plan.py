"""Which fits a run needs, and what their results depend on."""

import json
from collections.abc import Collection
from itertools import product
from typing import Any

import pyarrow as pa

from wearhouse.helpers.digests import digest
from wearhouse.settings.fleet import DEFAULT_MODEL
from wearhouse.settings.root import Settings
from wearhouse.studies.cost_comparison import schemas

_READ_BY_THE_STUDY = {
    *("train", "validation", "test", "held_out_share", "asset", "time", "outcome_time"),
    *("outcome_repaired", "label", "header", "counters", "ignore", "label_horizons", "horizons"),
    *("window_sizes", "stride", "feature_engine", "attributes"),
}


def plan_fits(settings: Settings, is_comparing: bool, current_models: Collection[str]) -> pa.Table:
    """One row for each grid point. A plain build plans only what a deployed model lacks."""
    comparison, deploy = settings.fleet.comparison, settings.fleet.deploy
    combinations: list[tuple[Any, ...]] = []
    if not settings.fleet.train:
        return schemas.PLAN.empty_table()
    if is_comparing:
        combinations += product(settings.protocols, comparison.strategies, comparison.models)
    elif deploy != DEFAULT_MODEL and deploy not in current_models:
        strategy = deploy.partition("/")[0]
        combinations += product(["held_out"], [strategy], comparison.members_of(deploy))
    rows = []
    for protocol, strategy, algorithm in combinations:
        grid = comparison.grid(algorithm)
        for number, values in enumerate(product(*grid.values()), 1):
            parameters = json.dumps(dict(zip(grid, values, strict=True)))
            row = protocol, strategy, algorithm, number, parameters, comparison.row_cap(algorithm)
            rows.append(dict(zip(schemas.PLAN.names, row, strict=True)))
    return pa.Table.from_pylist(rows, schemas.PLAN)


def fits_fingerprint(inputs: str, settings: Settings) -> str:
    """Fits outlive a change of prices, or of which fits are wanted."""
    fleet = settings.fleet
    shared = fleet.comparison.model_dump(exclude={"models", "strategies", "grids", "max_rows"})
    return digest(inputs, settings.seed, fleet.model_dump(include=_READ_BY_THE_STUDY), shared)


def results_fingerprint(inputs: str, settings: Settings) -> str:
    choices = settings.fleet.comparison.model_dump(), settings.fleet.prices
    return digest(fits_fingerprint(inputs, settings), settings.protocol, choices)
