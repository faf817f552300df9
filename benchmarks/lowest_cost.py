"""The deployed model's test figures with default settings, as the mean of three seeds."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from harness import FLEETS, FULL_SIZE, change_settings, fleet_workspace, print_row, query, wearhouse
from wearhouse.settings.costs import placeholder_prices
from wearhouse.simulation.fleet import true_risks

SEEDS = range(3)
COST = "select total_cost from model_costs where split = 'test' and model = '{}'"
RMSE = """
    select sqrt(avg((least(remaining_life, 125) - least(actual_remaining_life, 125)) ** 2))
    from predictions where model = 'hazard' and split = 'test'
"""
VOTERS = {
    "fleet.comparison.strategies": ["downsample"],
    "fleet.comparison.models": ["svm", "random_forest", "xgboost"],
}


def measure(name: str, workspace: Path, seed: int) -> dict[str, float]:
    def one(sql: str) -> float:
        return query(workspace, sql)[0][0]

    usage = wearhouse("build", workspace)
    figures = {"seconds": usage.seconds, "GB": usage.gigabytes}
    for model in ("hazard", "rule", "always_0", "always_4"):
        figures[model] = one(COST.format(model))
    if name.startswith("FD"):
        figures["RMSE"] = one(RMSE)
        figures["coverage"] = one("select interval_coverage from cross_validation")
    elif name == "drives":
        change_settings(workspace, VOTERS)
        wearhouse("compare", workspace)
        figures["downsample/voting"] = one(COST.format("downsample/voting"))
    elif seed == 0:
        figures["true risks"] = cost_of_true_risks(workspace)
        change_settings(workspace, {"fleet.correct_scales": False})
        wearhouse("build", workspace)
        figures["without the scale correction"] = one(COST.format("hazard"))
    return figures


def cost_of_true_risks(workspace: Path) -> float:
    risks, prices = true_risks(FULL_SIZE, 0, "test").to_pandas(), np.array(placeholder_prices(5))
    actual = dict(
        query(workspace, "select asset_id::int, actual_class from predictions where split = 'test'")
    )
    decided = (risks.drop(columns="vehicle_id").to_numpy() @ prices).argmin(axis=1)
    return float(prices[risks["vehicle_id"].map(actual), decided].sum())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or FLEETS:
            runs = [measure(name, fleet_workspace(name, Path(folder), s), s) for s in SEEDS]
            for figure in runs[0]:
                values = [run[figure] for run in runs if figure in run]
                each = ", ".join(f"{value:.5g}" for value in values)
                print_row(name, figure, f"{np.mean(values):.5g}", each)


if __name__ == "__main__":
    main()
