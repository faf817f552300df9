"""What each idea adds: the cross-validated cost with it left out. No test label is read."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa

from harness import change_settings, fleet_workspace, print_row, wearhouse
from wearhouse.arrays import matrix
from wearhouse.fleet.calibration import Prior
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.model import Model, score, train
from wearhouse.warehouse.batches import batch_reader
from wearhouse.warehouse.context import settings_from
from wearhouse.warehouse.running import run_dbt
from wearhouse.workspace import Workspace

ANY_FLEET = ["levels", "windows", "drift", "asset_weights", "calibration"]
CENSORED = [*ANY_FLEET, "lifetime_rates", "cadence", "attributes", "censored_tails"]
# Only the ideas that a fleet's data gives any play to.
IDEAS = {
    "drives": CENSORED,
    "FD002": [*ANY_FLEET, "conditions"],
    "simulated": CENSORED,
}
SIMULATED_VEHICLES = 10_000
WEIGHTED_IN_SQL = {"asset_weights", "censored_tails"}
PREPARE = ["+int_training_moments", "+int_validation_moments", "+int_readouts_prepared"]


def costs(workspace: Path, leave_out: list[str]) -> list[str]:
    """Cost per asset out of fold; with nothing left out, also on folds of the validation set."""
    with duckdb.connect(workspace / ".wearhouse" / "warehouse.duckdb") as session:
        session.sql("set enable_progress_bar = false")

        def table(query: str) -> pa.Table:
            return session.sql(f"from {query} order by all").to_arrow_table()

        settings = settings_from(session.table("settings"))
        changed = settings.fleet.model_copy(update={"leave_out": leave_out})
        fleet = Fleet(
            settings.model_copy(update={"fleet": changed}),
            batch_reader(session, session.table("int_readouts_prepared")),
            table("int_assets"),
            table("stg_input_columns"),
        )
        moments = table("int_training_moments where share_of_asset > 0")
        validation = table("int_validation_moments")
        trained = train(fleet, moments, validation.slice(0, 0))
        scores = trained["held_out"].sort_by(
            [(key, "ascending") for key in moments.column_names[:2]]
        )
        classes = moments["actual_class"].fill_null(-1).to_numpy()
        weights = moments["share_of_asset"].to_numpy() * (classes >= 0)
        found = [cost(matrix(scores["probabilities"]), classes, fleet, weights)]
        if not leave_out and len(validation):
            found += prior_costs(fleet, validation, trained["model"])
    return found


def prior_costs(fleet: Fleet, validation: pa.Table, stored: pa.Table) -> list[str]:
    uncorrected = replace(Model.from_table(stored), prior=None).as_table()
    before = matrix(score(fleet, validation, uncorrected)["probabilities"])
    ages, classes = (validation[name].to_numpy() for name in ("age", "actual_class"))
    after = np.empty_like(before)
    for fold in range(5):
        own = np.arange(len(ages)) % 5 == fold
        after[own] = Prior.fit(before[~own], ages[~own], classes[~own]).correct(
            before[own], ages[own]
        )
    return [
        f"validation without prior {cost(before, classes, fleet)}",
        f"with {cost(after, classes, fleet)}",
    ]


def cost(
    probabilities: np.ndarray, classes: np.ndarray, fleet: Fleet, weights: np.ndarray | None = None
) -> str:
    prices = np.array(fleet.settings.fleet.prices)
    return f"{np.average(prices[classes, (probabilities @ prices).argmin(1)], weights=weights):.3f}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        wearhouse("simulate", scratch / "simulated_files", "--vehicles", SIMULATED_VEHICLES)
        for name in sys.argv[1:] or IDEAS:
            workspace = fleet_workspace(name, scratch)
            for idea in [None, *sorted(IDEAS[name], key=WEIGHTED_IN_SQL.__contains__)]:
                leave_out = [idea] if idea else []
                if idea is None or idea in WEIGHTED_IN_SQL:
                    change_settings(workspace, {"fleet.leave_out": leave_out})
                    run_dbt(Workspace(workspace), ["run", "--select", *PREPARE])
                print_row(name, f"without {idea}" if idea else "all", *costs(workspace, leave_out))


if __name__ == "__main__":
    main()
