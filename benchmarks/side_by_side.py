"""`make bench`: peers and product in turn on the full-size simulation. Rewrites the docs' table."""

import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import as_row, fleet_workspace, run

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs" / "benchmarks.md"
# A whole `wearhouse build`, which also says how long its checks took, their imports included.
BUILD = """
import sys
from pathlib import Path
from wearhouse.cli.app import app
from harness import timing_checks
checks = timing_checks()
app(["build", sys.argv[1]], standalone_mode=False)
Path(sys.argv[1], "checks").write_text(str(sum(checks)))
"""


def figures_of(script: str, *arguments: object) -> dict[str, Any]:
    command = [sys.executable, HERE / script, *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        workspace = fleet_workspace("simulated", Path(folder))
        files = Path(folder) / "simulated_files"
        paper, expert = (figures_of("peers.py", name, files) for name in ("paper", "expert"))
        ours = figures_of("stages.py", workspace)
        shutil.rmtree(workspace / ".wearhouse")
        (workspace / "results.duckdb").unlink(missing_ok=True)
        build = run(sys.executable, "-c", BUILD, workspace, cwd=HERE)
        checks = float((workspace / "checks").read_text())
    if not (
        paper["windows"] == expert["windows"] == ours["windows"]
        and math.isclose(expert["increments"], ours["increments"], rel_tol=1e-9)
    ):
        sys.exit(f"They did not do the same work: {paper}, {expert}, {ours}")

    def against(work: str, own: float, peer: str, seconds: float) -> str:
        return as_row(work, f"{own:.1f} s", peer, f"{seconds:,.1f} s", f"{seconds / own:,.2f}x")

    prepared, featured = ours["preparation"], ours["features"]
    ratios = ", ".join(f"{ratio:.2f}x" for ratio in ours["ratios"])
    table = [
        as_row("from CSV files to", "Wearhouse", "peer", "its time", "speed-up"),
        as_row("---", "---:", "---", "---:", "---:"),
        against("filled increments", prepared, "pandas", paper["preparation"]),
        against("filled increments", prepared, "Polars", expert["preparation"]),
        against("window features", featured, "pandas, tsfresh (scaled)", paper["features"]),
        against("window features", featured, "Polars, tsfresh-rs", expert["features"]),
        against("published work list", build.seconds, "pandas' increments", paper["preparation"]),
        "",
        f"The build peaks at {build.gigabytes:.1f} GB, and its checks take {checks:.1f} s "
        f"({checks / build.seconds:.0%}). From the warehouse to the {ours['windows']:,.0f}\n"
        f"windows' features, two cores give {ratios} one, in three pairs of passes after a first.",
    ]
    print("\n".join(table))
    marked = r"(?s)(?<=<!-- make bench -->\n).*?(?=<!-- end -->)"
    PAGE.write_text(re.sub(marked, "\n".join(table) + "\n", PAGE.read_text()))


if __name__ == "__main__":
    main()
