"""What the screens say of clean public data, delivered a month at a time where it has dates.

Give the data sets to run, or none for all. Each delivery goes through dbt as far as the checks.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pandas as pd
import yaml

from harness import SHARED, fleet_workspace, print_row, wearhouse
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.workspace import Workspace

DATED = {
    "azure": (["PdM_telemetry.csv"], "PdM_failures.csv"),
    "devices": (["daily_telemetry.csv"], None),
    "drives_dated": (["readouts.csv.gz"], "events.csv"),
    "wind": (["scada_train.parquet", "scada_test.parquet"], "failures.csv"),
}
FINDINGS = """
    select summary from (from input_checks union all from prepared_checks)
    where table_name in ('findings', 'signal_shift') and status <> 'passed'
"""


def read(path: Path) -> pd.DataFrame:
    return pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path, dtype=str)


def check(folder: Path) -> tuple[list[str], list[str]]:
    """The findings of the new checks, and the assets' data warnings."""
    workspace = Workspace(folder)
    run_dbt(workspace, ["run", "--select", "+prepared_checks", "+int_data_warnings"])
    with duckdb.connect(workspace.warehouse, read_only=True) as session:
        queries = FINDINGS, "select asset_id || ': ' || data_warning from int_data_warnings"
        found, warned = ([row[0] for row in session.sql(query).fetchall()] for query in queries)
    return found, warned


def monthly(data: Path, readouts: list[str], log: str | None, folder: Path) -> Iterator[Path]:
    wearhouse("init", folder, "--data", data)
    settings = yaml.safe_load((folder / "wearhouse.yml").read_text())
    fleet = settings["fleet"]
    tables = {"readouts": (pd.concat(read(data / name) for name in readouts), fleet["time"])}
    if log:
        tables["events"] = read(data / log), fleet["event_time"]
    fleet["train"] |= {role: role for role in tables}
    settings["fleet"] = {key: fleet[key] for key in fleet.keys() - {"test", "validation"}}
    (folder / "wearhouse.yml").write_text(yaml.safe_dump(settings))
    months = {
        role: pd.to_datetime(table[time]).dt.strftime("%Y-%m")
        for role, (table, time) in tables.items()
    }
    for month in sorted(months["readouts"].unique()):
        for role, (table, _) in tables.items():
            (folder / role).mkdir(exist_ok=True)
            table[months[role] == month].to_csv(folder / role / f"{month}.csv", index=False)
        yield folder


def skab(scratch: Path) -> Path:
    """Each run as an asset, with its fault as a failure."""
    runs = {path.stem: pd.read_csv(path, sep=";") for path in (SHARED / "skab").glob("*.csv")}
    (scratch / "runs").mkdir()
    table = pd.concat(runs, names=["run"]).reset_index("run").drop(columns="changepoint")
    table.to_csv(scratch / "runs" / "runs.csv", index=False)
    return scratch / "runs"


def deliveries(name: str, scratch: Path) -> Iterator[Path]:
    if name in DATED:
        yield from monthly(SHARED / name, *DATED[name], scratch / name)
    elif name == "skab":
        flags = "--asset", "run", "--failure", "anomaly"
        wearhouse("init", scratch / name, "--data", skab(scratch), *flags)
        yield scratch / name
    else:
        yield fleet_workspace(name, scratch, 0)


if __name__ == "__main__":
    print_row("data", "deliveries", "with a finding", "different data warnings")
    for name in sys.argv[1:] or [*DATED, "skab", "drives", "FD001", "FD002"]:
        scratch = Path(tempfile.mkdtemp())
        found, warned = zip(*map(check, deliveries(name, scratch)), strict=True)
        findings, warnings = ({text for own in kind for text in own} for kind in (found, warned))
        print_row(name, len(found), sum(map(bool, found)), len(warnings))
        for text in [*sorted(findings)[:10], *sorted(warnings)[:5]]:
            print(f"  {text}")
        shutil.rmtree(scratch)
