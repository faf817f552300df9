"""Time every command on simulated fleets of many sizes and shapes.

`python benchmarks/shapes.py [SHAPE ...]`. `refresh` follows one new readout for 1% of the assets.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import duckdb

from harness import FULL_SIZE, change_settings, print_row, query, run, wearhouse
from wearhouse.workspace import DBT_PROJECT

SIMULATED = {"small": 1000, "full": FULL_SIZE, "tenfold": 10 * FULL_SIZE}
# Assets, readouts of each, signals, share of cells missing, files.
GENERATED = {
    "million_assets": (1_000_000, 3, 10, 0, 1),
    "long_histories": (50, 200_000, 10, 0, 1),
    "wide": (2000, 50, 1000, 0, 1),
    "gappy": (10_000, 50, 100, 0.3, 1),
    "many_files": (10_000, 50, 100, 0, 2000),
}


def generate(
    folder: Path, assets: int, length: int, signals: int, missing: float, files: int
) -> None:
    """Half the signals are counters. A third of the assets fail, and the first gauge shows it."""
    folder.mkdir()

    def draw(*keys: object) -> str:
        return f"(hash({', '.join(map(str, keys))}) % 1000 / 1000)"

    def signal(number: int) -> str:
        value = f"{draw('asset', 'step', number)} * 10"
        if number % 2:
            value += f" + step * (10 + 20 * {draw('asset', number)})"
        elif not number:
            value += f" + if(asset % 3 = 0, 9 * exp((step - {length}) / 8), 0)"
        return f"if({draw('step', number, 'asset', 1)} >= {missing}, round({value}, 1), null)"

    columns = ", ".join(f"{signal(n)} as sensor{n}x" for n in range(signals))
    rows = (
        f"select asset as vehicle_id, 20 * step as time_step, {columns}, "
        f"asset * {files} // {assets} as part from (select range // {length} as asset, "
        f"range % {length} + 1 as step from range({assets * length}))"
    )
    name = "train_operational_readouts"
    if files == 1:
        duckdb.sql(f"select * exclude (part) from ({rows})").to_csv(str(folder / f"{name}.csv"))
    else:
        for part, own in duckdb.sql(rows).df().groupby("part"):
            suffix = f"_{part}" if part else ""
            own.drop(columns="part").to_csv(folder / f"{name}{suffix}.csv", index=False)
    duckdb.sql(
        f"select range as vehicle_id, {20 * length} + 1 + range % 30 as length_of_study_time_step, "
        f"(range % 3 = 0)::int as in_study_repair from range({assets})"
    ).to_csv(str(folder / "train_tte.csv"))


def land_readouts(files: Path, workspace: Path) -> None:
    path = files / "train_operational_readouts_9999.csv"
    with duckdb.connect(workspace / "results.duckdb", read_only=True) as results:
        results.sql(
            "select asset_id as vehicle_id, readout_time + 1 as time_step, "
            "columns('^(sensor|[0-9])') from readouts "
            "semi join (select asset_id, readouts as readout_number from assets "
            "where split = 'train' qualify row_number() over (order by hash(asset_id)) % 100 = 1) "
            "using (asset_id, readout_number)"
        ).to_csv(str(path))
    os.utime(path, (1e9, 1e9))


def measure(shape: str, scratch: Path) -> None:
    files, workspace = scratch / "files", scratch / "workspace"
    if shape in SIMULATED:
        wearhouse("simulate", files, "--vehicles", SIMULATED[shape])
    else:
        generate(files, *GENERATED[shape])
    times = [wearhouse("init", workspace, "--data", files)]
    if shape == "tenfold":
        change_settings(workspace, {"memory_limit": "6GB"})
    times.append(wearhouse("build", workspace))
    land_readouts(files, workspace)
    ((asset,),) = query(workspace, "select asset_id from work_list where priority = 1")
    times += [
        wearhouse("refresh", workspace),
        wearhouse("report", workspace),
        wearhouse("explain", workspace, asset),
        wearhouse("sql", workspace, "from work_list", "--csv"),
    ]
    print_row(shape, *times)
    if shape == "small":
        print_row("small, compare", "", wearhouse("compare", workspace))
        shutil.rmtree(workspace / ".wearhouse")
        (workspace / "results.duckdb").unlink()
        dbt = Path(sys.executable).with_name("dbt"), "build", "--target-path", scratch / "target"
        where = {"cwd": DBT_PROJECT, "env": os.environ | {"WEARHOUSE_WORKSPACE": str(workspace)}}
        print_row("small, by plain dbt", "", run(*dbt, "--log-path", scratch, **where))


if __name__ == "__main__":
    print_row("shape", "init", "build", "refresh", "report", "explain", "sql")
    for name in sys.argv[1:] or [*SIMULATED, *GENERATED]:
        with tempfile.TemporaryDirectory() as folder:
            measure(name, Path(folder))
