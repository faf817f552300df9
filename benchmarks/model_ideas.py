"""What each idea adds: the out-of-fold costs with it left out. No test label is read."""

import sys
import tempfile
from pathlib import Path

from harness import change_settings, fleet_workspace, print_row, query, wearhouse

ANY_FLEET = ["levels", "windows", "drift", "changes", "asset_weights", "calibration"]
# Only the ideas that a fleet's data gives any play to.
IDEAS = {
    "drives": [*ANY_FLEET, "lifetime_rates", "cadence", "attributes", "censored_tails"],
    "FD002": [*ANY_FLEET, "conditions"],
}
COSTS = """
    select cost_per_asset, own.cost_rate / untended.cost_rate
    from cross_validation, backtest as own, backtest as untended
    where own.policy = 'model' and untended.policy = 'run_to_failure'
"""


def main() -> None:
    """The arguments, if any, are a fleet and some of its ideas."""
    name, *ideas = sys.argv[1:] or [None]
    print_row("data", "left out", "one-shot cost for an asset", "share of running to failure")
    with tempfile.TemporaryDirectory() as folder:
        for fleet in [name] if name else IDEAS:
            for idea in ["nothing", *(ideas or IDEAS[fleet])]:
                # A workspace of its own, so that no trial can refuse the model.
                workspace = fleet_workspace(fleet, Path(folder, idea))
                change_settings(workspace, {"fleet.leave_out": [idea] * (idea != "nothing")})
                wearhouse("build", workspace)
                ((one_shot, share),) = query(workspace, COSTS)
                print_row(fleet, idea, f"{one_shot:.3f}", f"{share:.3f}")


if __name__ == "__main__":
    main()
