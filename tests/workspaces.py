"""Small random fleets, and workspaces that real dbt builds."""

from pathlib import Path

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

from wearhouse.pipeline import running
from wearhouse.workspace import DBT_PROJECT, Workspace

SHARED = Path(__file__).parents[2] / "shared" / "data"
needs_shared_data = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the public data sets are not in ../shared/data"
)
COUNTERS = ["hours", "starts"]
SIGNALS = [*COUNTERS, "heat"]


def random_fleet(seed, assets=120, prefix="a", gap_share=0.15):
    """Readouts, outcomes and attributes with gaps, resets, very short lives and a real signal."""
    random = np.random.default_rng(seed)
    histories, outcomes = [], []
    for number in range(assets):
        count = 1 + number if number < 4 else random.integers(5, 60)
        times = (random.integers(1, 30, count).cumsum() * 0.2).round(1)
        end = round(times[-1] + 0.2 * random.integers(0, 20), 1)
        repaired = random.random() < 0.5
        history = pd.DataFrame(
            {
                "hours": random.integers(0, 90, count).cumsum() + 3e10 * (number % 7 == 0),
                "starts": random.integers(0, 3, count).cumsum() % 25.0,
                "heat": random.normal(70 + repaired * 9 * np.exp((times - end) / 30), 1).round(2),
            }
        ).mask(random.random((count, 3)) < gap_share * (number % 3))
        if number % 11 == 5:
            history["starts"] = np.nan
        history.insert(0, "time_step", times)
        history.insert(0, "vehicle_id", f"{prefix}{number:03}")
        histories.append(history)
        outcomes.append((f"{prefix}{number:03}", end, int(repaired)))
    outcomes = pd.DataFrame(
        outcomes, columns=["vehicle_id", "length_of_study_time_step", "in_study_repair"]
    )
    attributes = outcomes[["vehicle_id"]].assign(depot=random.choice(["NA", "south"], assets))
    return pd.concat(histories, ignore_index=True), outcomes, attributes


def make_workspace(root, readouts, outcomes, attributes=None, *, top=None, **fleet):
    """A table among the values of a split, such as `test={"readouts": table}`, becomes a file."""
    root.mkdir(parents=True, exist_ok=True)
    train = {"readouts": readouts, "outcomes": outcomes, "attributes": attributes}
    fleet = {"train": train, "counters": COUNTERS} | fleet
    for split in {"train", "validation", "test"} & fleet.keys():
        fleet[split] = dict(fleet[split])
        for role, table in fleet[split].items():
            if isinstance(table, pd.DataFrame):
                table.to_csv(root / f"{split}_{role}.csv", index=False)
                fleet[split][role] = f"{split}_{role}.csv"
    (root / "wearhouse.yml").write_text(yaml.safe_dump({"fleet": fleet} | (top or {})))
    return Workspace(root)


def built(*arguments, **keywords):
    workspace = make_workspace(*arguments, **keywords)
    running.build(workspace)
    return workspace


def published(workspace, query):
    return _query(workspace.results, query)


def in_warehouse(workspace, query):
    return _query(workspace.private / "warehouse.duckdb", query)


def _query(database, query):
    with duckdb.connect(database, read_only=True) as session:
        return session.sql(query if " " in query else f"from {query} order by all").df()


def assert_grains_hold(workspace):
    """What the dbt test `every_grain_holds` would find, without another parse of the project."""
    documents = (yaml.safe_load(file.read_text()) for file in DBT_PROJECT.glob("models/**/*.yml"))
    models = [model for document in documents for model in document.get("models", [])]
    with duckdb.connect(workspace.warehouse, read_only=True) as session:
        built = {name for (name,) in session.sql("show tables").fetchall()}
        keys = {
            own["name"]: own["config"]["meta"]["grain"] for own in models if own["name"] in built
        }
        repeats = "select {} count(*) from {} group by all having count(*) > 1"
        broken = [
            name
            for name, key in keys.items()
            if session.sql(repeats.format("".join(f"{c}, " for c in key), name)).fetchall()
        ]
    assert keys
    assert broken == []


def analysis(workspace, name):
    query = (DBT_PROJECT / "analyses" / f"{name}.sql").read_text()
    return published(workspace, jinja2.Template(query).render(ref=str))


def assert_metrics_equal_scikit_learn(workspace):
    prices = published(workspace, "cost_matrix")["cost"].to_numpy().reshape(5, 5)
    costs = published(workspace, "model_costs").set_index("model")
    cells = published(workspace, "confusion_matrix")
    assert {"always_0", "always_4"} < set(costs.index)
    for model, rows in published(workspace, "predictions").groupby("model"):
        pair = rows["actual_class"], rows["predicted_class"]
        counts = confusion_matrix(*pair, labels=range(5))
        row = costs.loc[model]
        assert list(cells[cells["model"] == model]["assets"]) == list(counts.ravel())
        assert row["total_cost"] == (counts * prices).sum() == rows["cost"].sum()
        assert row["accuracy"] == pytest.approx(accuracy_score(*pair))
        assert row["macro_f1"] == pytest.approx(f1_score(*pair, average="macro", zero_division=0))
