"""Scores and times of the rule search: `short_rules.py [ai4i] [steel] [laws] [drives] [rows]`."""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from harness import SHARED, change_settings, fleet_workspace, print_row, query, wearhouse

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from rules.planted import LAWS, follows, planted_table, with_noise

SCORES = """
    select rule.target, rule.f1, boosted.f1, rules.nodes, coalesce(rules.formula, rule.note)
    from rule_scores as rule
    inner join rule_scores as boosted
        on rule.target = boosted.target and boosted.method = 'lightgbm'
    left join rules on rule.target = rules.target and rules.is_deployed
    where rule.method = 'rule' order by rule.target
"""
LAW_ROWS, FRESH_ROWS, LABEL_NOISE = 4000, 20_000, 0.02


def built(workspace: Path, data: Path, targets: list[str], seed: int = 0) -> Path:
    wearhouse("init", workspace, "--data", data, *(f"--target={name}" for name in targets))
    change_settings(workspace, {"seed": seed})
    print_row(workspace.name, wearhouse("build", workspace))
    return workspace


def print_scores(workspace: Path) -> None:
    rows = query(workspace, SCORES)
    for target, f1, boosted, nodes, formula in rows:
        print_row(target, f"{f1:.3f}", f"{boosted:.3f}", nodes or "", f"`{formula}`")
    print_row("mean", *(f"{sum(row[n] for row in rows) / len(rows):.3f}" for n in (1, 2)))


def ai4i(scratch: Path) -> None:
    print_scores(built(scratch / "ai4i", SHARED / "ai4i" / "ai4i2020.csv", []))


def steel(scratch: Path) -> None:
    data = SHARED / "steel_plates" / "steel_plates_faults.csv"
    faults = list(pd.read_csv(data).columns[-7:])
    for seed in range(3):
        print_scores(built(scratch / f"steel_seed_{seed}", data, faults, seed))


def laws(scratch: Path) -> None:
    """Learned from noisy labels, and judged against the true law on rows that have no label."""
    table = planted_table(LAW_ROWS + FRESH_ROWS, seed=100)
    truth = pd.DataFrame({name: follows(table, name) for name in LAWS})
    labels = with_noise(truth.head(LAW_ROWS), LABEL_NOISE, seed=100).astype("Int64")
    table.join(labels).to_csv(scratch / "laws.csv", index=False)
    workspace = built(scratch / "laws", scratch / "laws.csv", list(LAWS))
    deployed = query(workspace, "select target, formula, formula_sql from rules where is_deployed")
    for name, formula, condition in deployed:
        fresh = f"select {condition} from snapshots where snapshot_id > {LAW_ROWS}"
        flagged = pd.Series(flag for (flag,) in query(workspace, f"{fresh} order by snapshot_id"))
        actual = truth[name].to_numpy()[LAW_ROWS:]
        f1 = 2 * (flagged & actual).sum() / (flagged.sum() + actual.sum())
        print_row(name, f"`{LAWS[name]}`", f"`{formula}`", f"{f1:.3f}")
    print_row("deployed", f"{len(deployed)} of {len(LAWS)}")


def drives(scratch: Path) -> None:
    workspace = fleet_workspace("drives", scratch)
    print_row("drives", wearhouse("build", workspace))
    for sql in (
        "select model, total_cost from model_costs where split = 'test'",
        "select nodes, formula from fleet_rules where is_chosen",
    ):
        for row in query(workspace, sql):
            print_row(*row)


def rows(scratch: Path) -> None:
    for count in (10_000, 100_000, 1_000_000):
        table = planted_table(count, seed=100, useless=0)
        labels = with_noise(pd.DataFrame({"failed": follows(table, "three_causes")}), 0.002, 100)
        table.join(labels.astype(int)).to_csv(scratch / "rows.csv", index=False)
        print_scores(built(scratch / f"{count}_rows", scratch / "rows.csv", ["failed"]))


def main() -> None:
    parts = {part.__name__: part for part in (ai4i, steel, laws, drives, rows)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
