"""Run Wearhouse as a user does, and measure it."""

import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import psutil
import yaml

SHARED = Path(__file__).parents[2] / "shared" / "data"
PUBLIC_FLEETS = {
    "drives": SHARED / "drives",
    "FD001": SHARED / "turbofan" / "FD001",
    "FD002": SHARED / "turbofan" / "FD002",
}
FLEETS = [*PUBLIC_FLEETS, "simulated"]
FULL_SIZE = 33_641


@dataclass(frozen=True)
class Usage:
    seconds: float
    gigabytes: float
    """Peak memory of the command and its workers together, sampled ten times a second."""

    def __str__(self) -> str:
        return f"{self.seconds:.{int(self.seconds < 20)}f} s, {self.gigabytes:.1f} GB"


def wearhouse(*arguments: object) -> Usage:
    return run(sys.executable, "-m", "wearhouse", *arguments)


def run(*arguments: object, **options: Any) -> Usage:
    started = time.perf_counter()
    command = list(map(str, arguments))
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} failed")
    return Usage(time.perf_counter() - started, peak / 1e9)


def timing_checks() -> list[float]:
    """Gets the seconds of each run of expectations in this process."""
    from wearhouse.ingest import file_checks

    seconds, run = [], file_checks.run_checks

    def timed(*arguments: Any) -> Any:
        began = time.perf_counter()
        findings = run(*arguments)
        seconds.append(time.perf_counter() - began)
        return findings

    file_checks.run_checks = timed
    return seconds


def fleet_workspace(name: str, scratch: Path, seed: int = 0) -> Path:
    """A fresh workspace with default settings on a public fleet, or on the full-size simulation."""
    data = PUBLIC_FLEETS.get(name, scratch / "simulated_files")
    if name == "simulated" and not data.exists():
        wearhouse("simulate", data, "--vehicles", FULL_SIZE)
    workspace = scratch / f"{name}_{seed}"
    wearhouse("init", workspace, "--data", data, "--force")
    change_settings(workspace, {"seed": seed})
    return workspace


def change_settings(workspace: Path, changes: dict[str, Any]) -> None:
    """`changes` has dotted keys, such as `fleet.stride`."""
    path = workspace / "wearhouse.yml"
    settings = yaml.safe_load(path.read_text())
    for key, value in changes.items():
        *sections, name = key.split(".")
        section = settings
        for part in sections:
            section = section.setdefault(part, {})
        section[name] = value
    path.write_text(yaml.safe_dump(settings))


def query(workspace: Path, sql: str) -> list[tuple[Any, ...]]:
    with duckdb.connect(workspace / "results.duckdb", read_only=True) as results:
        return results.sql(sql).fetchall()


def as_row(*cells: object) -> str:
    texts = (f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in cells)
    return "| " + " | ".join(texts) + " |"


def print_row(*cells: object) -> None:
    print(as_row(*cells), flush=True)
