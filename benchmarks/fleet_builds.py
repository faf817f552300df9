"""Time, memory and test cost of `wearhouse build` with default settings."""

import sys
import tempfile
from pathlib import Path

from harness import FLEETS, fleet_workspace, print_row, query, wearhouse

COSTS = """
    select max(total_cost) filter (is_deployed), max(total_cost) filter (model = 'always_0'),
        max(total_cost) filter (model = 'always_4')
    from model_costs where split = 'test'
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        print_row("data", "build", "test cost", "always 0", "always 4")
        print_row("demo", wearhouse("demo", scratch / "demo"), *query(scratch / "demo", COSTS)[0])
        for name in sys.argv[1:] or FLEETS:
            workspace = fleet_workspace(name, scratch)
            print_row(name, wearhouse("build", workspace), *query(workspace, COSTS)[0])


if __name__ == "__main__":
    main()
