"""Plan the fits that a run needs."""

import json
from collections.abc import Collection
from itertools import product
from typing import Any

import pyarrow as pa

from wearhouse.settings.fleet import DEFAULT_MODEL
from wearhouse.settings.root import Settings
from wearhouse.studies.cost_comparison import schemas


def plan_fits(settings: Settings, is_comparing: bool, current_models: Collection[str]) -> pa.Table:
    """Return a row for each grid point. A plain build plans only what a deployed model lacks."""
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
