"""Time, memory and test costs of the full `wearhouse compare`, with default settings."""

import sys
import tempfile
from pathlib import Path

from harness import FLEETS, change_settings, fleet_workspace, print_row, query, wearhouse

COSTS = "select model, total_cost from model_costs where split = 'test' order by model"
FLATTERY = Path(__file__).parents[1] / "dbt_project" / "analyses" / "protocol_flattery.sql"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or FLEETS:
            workspace = fleet_workspace(name, Path(folder))
            print_row(name, wearhouse("compare", workspace))
            for row in query(workspace, COSTS):
                print_row(name, *row)
            # The fits by asset are kept, so this adds only the paper's folds for one strategy.
            change_settings(
                workspace, {"protocol": "both", "fleet.comparison.strategies": ["downsample"]}
            )
            wearhouse("compare", workspace)
            for row in query(workspace, compiled(FLATTERY)):
                print_row(name, *map(str, row))


def compiled(analysis: Path) -> str:
    return analysis.read_text().replace("{{ ref('", "").replace("') }}", "")


if __name__ == "__main__":
    main()
