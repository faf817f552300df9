"""What following the work list costs over time, and whether its curves come true.

Give the parts to run: turbofans, drives, cuts, applied. All use default model settings.
"""

import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from harness import SHARED, change_settings, fleet_workspace, print_row, wearhouse
from wearhouse.simulation.plant import LOG, READOUTS, simulate_plant

SEEDS = range(3)
CUTS = ["2024-09-01 06:00", "2024-12-01 06:00", "2025-03-01 06:00"]
HORIZONS = [7, 14, 30]
CAP = 75
TEN_TO_ONE = {"fleet.costs": {"failure": 10, "planned": 1}}
DAY = pd.Timedelta(days=1)


def table(workspace: Path, name: str) -> pd.DataFrame:
    with duckdb.connect(workspace / "results.duckdb", read_only=True) as results:
        return results.table(name).df()


def turbofans(scratch: Path) -> None:
    print_row("data", "prices", "above perfect foresight", "by seed", "missed", "best fixed age")
    for name in ("FD001", "FD002"):
        workspaces = [fleet_workspace(name, scratch, seed) for seed in SEEDS]
        for ratio in (10, 3, 50):
            runs = []
            for workspace in workspaces:
                prices = {"failure": ratio, "planned": 1}
                change_settings(workspace, {"fleet.costs": prices, "fleet.review_every": 10})
                wearhouse("build", workspace)
                rows = table(workspace, "backtest").set_index("policy")
                above = rows["cost_rate"] / rows.loc["perfect_foresight", "cost_rate"] - 1
                runs.append(
                    (above["model"], rows.loc["model", "failures_missed"], above["age_only"])
                )
            own, missed, by_age = zip(*runs, strict=True)
            each = ", ".join(f"{value:.1%}" for value in own)
            print_row(name, ratio, f"{np.mean(own):.1%}", each, sum(missed), f"{by_age[0]:.0%}")


def drives(scratch: Path) -> None:
    workspace = scratch / "dated"
    wearhouse("init", workspace, "--data", SHARED / "drives_dated")
    print_row("seed", "share of running to failure", "caught", "of", "replaced", "usage")
    for seed in SEEDS:
        change_settings(workspace, TEN_TO_ONE | {"fleet.review_every": "7 days", "seed": seed})
        usage = wearhouse("replay", workspace, "--from", "2015-07-01")
        rows = table(workspace, "replay_costs").set_index("policy")
        share = rows.loc["model", "total_cost"] / rows.loc["run_to_failure", "total_cost"]
        counts = rows.loc["model", ["failures_caught", "failures", "planned_replacements"]]
        print_row(seed, f"{share:.3f}", *counts, usage)


def plant(folder: Path, **options: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A simulated plant's readouts, and the entries of its log that end a life."""
    simulate_plant(folder, **options)
    readouts = pd.read_csv(folder / READOUTS, dtype={"pump": str}, parse_dates=["timestamp"])
    log = pd.read_csv(folder / LOG, sep=";", dtype=str)
    log["Date"] = pd.to_datetime(log["Date"], dayfirst=True)
    return readouts, log[log["Type"] != "Inspection"]


def plant_workspace(folder: Path, readouts: pd.DataFrame, log: pd.DataFrame) -> Path:
    folder.mkdir()
    readouts.to_csv(folder / READOUTS, index=False)
    log.to_csv(folder / LOG, index=False)
    horizons = [part for days in HORIZONS for part in ("--horizon", f"{days} days")]
    wearhouse("init", folder, "--data", folder, *horizons)
    change_settings(folder, TEN_TO_ONE)
    return folder


def with_outcomes(rows: pd.DataFrame, log: pd.DataFrame) -> pd.DataFrame:
    """Each row beside the next end of its asset's life, and the days until then."""
    ends = log.rename(columns={"Equipment": "asset_id"}).sort_values("Date")
    rows = rows.astype({"reviewed_at": ends["Date"].dtype}).sort_values("reviewed_at")
    rows = pd.merge_asof(
        rows, ends, left_on="reviewed_at", right_on="Date", by="asset_id", direction="forward"
    )
    return rows.assign(days=((rows["Date"] - rows["reviewed_at"]) / DAY).fillna(np.inf))


def cuts(scratch: Path) -> None:
    """Build on files cut at a date, and hold the list to what the log shows later."""
    lists = []
    for seed in SEEDS:
        readouts, log = plant(scratch / f"plant_{seed}", seed=seed)
        for number, cut in enumerate(CUTS):
            known = readouts[readouts["timestamp"] <= cut], log[log["Date"] <= cut]
            workspace = plant_workspace(scratch / f"cut_{seed}_{number}", *known)
            wearhouse("build", workspace)
            lists.append(with_outcomes(table(workspace, "work_list"), log).assign(cut=cut))
    rows = pd.concat(lists, ignore_index=True)
    # A bearing that was replaced in time never showed how long it would have lasted.
    urgent = rows.query("failure_risk > 0.5 and Type != 'Preventive'")
    print_row("cut", "pumps over 50%", "mean life", "true", "coverage")
    for cut, own in [*urgent.groupby("cut"), ("all", urgent)]:
        truth = own["days"].clip(upper=CAP)
        covered = truth.between(own["remaining_life_low"], own["remaining_life_high"]).mean()
        lives = (f"{life.mean():.1f}" for life in (own["remaining_life"], truth))
        print_row(cut, len(own), *lives, f"{covered:.0%}")
    print_row("within days", "band of risk", "pumps", "failures expected", "seen")
    for days in HORIZONS:
        known = rows[(rows["Type"] != "Preventive") | (rows["days"] > days)]
        risk = known[f"risk_within_{days}_days"]
        for band, own in known.groupby(pd.cut(risk, [-1, 0.1, 0.5, 0.9, 1]), observed=True):
            expected = f"{risk[own.index].sum():.1f}"
            print_row(days, band, len(own), expected, (own["days"] <= days).sum())


def applied(scratch: Path) -> None:
    """Hold a build's estimate to what its policy costs on 600 new lives that nobody else touches.

    A renewal makes a bearing as good as new, so each life simply ends at its first call.
    """
    print_row("seed", "estimated cost a year", "interval", "true", "error")
    for seed in SEEDS:
        readouts, log = plant(scratch / f"past_{seed}", seed=seed)
        past = plant_workspace(scratch / f"estimate_{seed}", readouts, log)
        wearhouse("build", past)
        estimate = table(past, "backtest").set_index("policy").loc["model"]

        options = {"seed": 100 + seed, "pumps": 200, "days": 1400, "planned_share": 0}
        new, new_log = plant(scratch / f"new_{seed}", **options)
        start = readouts["timestamp"].max()
        shift = start + DAY - new["timestamp"].min()
        new = new.assign(pump="new " + new["pump"], timestamp=new["timestamp"] + shift)
        new_log = new_log.assign(
            Equipment="new " + new_log["Equipment"], Date=new_log["Date"] + shift
        )
        both = pd.concat([readouts, new]), pd.concat([log, new_log])
        later = plant_workspace(scratch / f"applied_{seed}", *both)
        wearhouse("replay", later, "--from", start)

        by_pump = new_log.sort_values("Date").groupby("Equipment")
        lives = new_log.assign(began=by_pump["Date"].shift())[by_pump.cumcount().between(1, 3)]
        calls = with_outcomes(table(later, "replay_decisions").query("is_due"), new_log)
        first_calls = calls.groupby(["asset_id", "Date"])["reviewed_at"].min()
        lives = lives.join(first_calls, on=["Equipment", "Date"])
        cost = np.where(lives["reviewed_at"].isna(), 10, 1).sum()
        days = (lives["reviewed_at"].fillna(lives["Date"]) - lives["began"]).sum() / DAY
        truth, own = 365.25 * cost / days, estimate["cost_per_asset_year"]
        low, high = estimate[["cost_per_asset_year_low", "cost_per_asset_year_high"]]
        interval = f"{low:.2f} to {high:.2f}"
        print_row(seed, f"{own:.2f}", interval, f"{truth:.2f}", f"{own / truth - 1:+.1%}")


def main() -> None:
    parts = {part.__name__: part for part in (turbofans, drives, cuts, applied)}
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
