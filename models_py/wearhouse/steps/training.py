"""The steps that train a candidate model, try it against the champion, and deploy the better."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyRelation

from wearhouse.checks.unit_changes import rescaled_gauges
from wearhouse.errors import WearhouseError
from wearhouse.hazard import schemas
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.steps.cache_keys import model_settings_key, scoring_key
from wearhouse.steps.fleet import collected, in_order
from wearhouse.steps.registry import SCORING_PART, Registry
from wearhouse.steps.retraining import OTHER_COLUMNS, TRAINING_IS_DUE, reason_to_train
from wearhouse.steps.rules import fleet_rules_part
from wearhouse.steps.run import Run

_PARTS = {
    "held_out": schemas.HELD_OUT,
    "reviews": schemas.REVIEWS,
    "importance": schemas.IMPORTANCE,
}
_DUE = pa.schema({"reason": pa.string(), "unfitness": pa.string(), "failures": pa.int64()})
_FEWEST_ASSETS_FOR_A_TRIAL = 25


def find_training_due(
    run: Run,
    assets: DuckDBPyRelation,
    columns: DuckDBPyRelation,
    summaries: DuckDBPyRelation,
    levels: DuckDBPyRelation,
) -> pa.Table:
    """Return one row, with the reason to train if there is one. Stop a run that cannot train."""
    if not run["has_fleet"]:
        return _DUE.empty_table()
    registry = run.registry("fleet")
    ((failures, holds_out),) = assets.aggregate("sum(repairs), bool_or(is_held_out)").fetchall()
    unfitness = _unfitness(run, registry, assets, in_order(columns), _first_values(levels))
    reason = reason_to_train(
        registry,
        run.settings.retrain if run["mode"] == "refresh" else None,
        _keys(run),
        unfitness=unfitness,
        failures=failures or 0,
        summaries=_in_service(summaries),
    )
    if run["skips_training"]:
        deployed, rules = registry.deployed, fleet_rules_part(run, holds_out=bool(holds_out))
        if reason or not deployed or registry.part(deployed, rules) is None:
            raise WearhouseError(TRAINING_IS_DUE)
    return pa.table([[reason], [unfitness], [failures or 0]], schema=_DUE)


def train_candidate(
    run: Run,
    fleet: Fleet,
    *,
    due: DuckDBPyRelation,
    points: DuckDBPyRelation,
    validation: DuckDBPyRelation,
    reviews: DuckDBPyRelation,
    summaries: DuckDBPyRelation,
    levels: DuckDBPyRelation,
) -> pa.Table:
    """Train a version if that is due. Return the rows of its trial against the champion."""
    if not run["has_fleet"]:
        return schemas.TRIAL.empty_table()
    from wearhouse.hazard.version import train_version, trial_reviews

    registry, ((reason, unfitness, failures),) = run.registry("fleet"), due.fetchall()
    if reason:
        tables = collected(run, points), in_order(reviews), in_order(validation)
        model, parts = train_version(fleet, *tables)
        parts |= {
            SCORING_PART["fleet"]: model,
            "input_columns": fleet.input_columns,
            "signals": _in_service(summaries),
            "firsts": _first_values(levels),
        }
        registry.add(reason, _keys(run), failures, parts)
    candidate, champion = registry.all[-1], registry.deployed
    is_small = pc.sum(fleet.assets["is_learned_from"]).as_py() < _FEWEST_ASSETS_FOR_A_TRIAL
    if candidate.status != "candidate" or not champion or unfitness or is_small:
        return schemas.TRIAL.empty_table()
    own, holdout = registry.part(candidate, "reviews"), registry.part(champion, "holdout_model")
    if own is None or holdout is None:
        return schemas.TRIAL.empty_table()
    return trial_reviews(fleet, own, registry.deployed_part("reviews"), holdout)


def deploy(run: Run, trial: DuckDBPyRelation) -> pa.Table:
    """Return the deployed model. A candidate takes its place unless it cost more in the trial."""
    if not run["has_fleet"]:
        return schemas.DEPLOYED.empty_table()
    registry = run.registry("fleet")
    for stale in (v for v in registry.all[:-1] if v.status == "candidate"):
        registry.settle(stale, "refused")
    if (candidate := registry.all[-1]).status == "candidate":
        costs = dict(trial.select("is_champion, cost").fetchall())
        tried = replace(candidate, trial_cost=costs.get(False), champion_trial_cost=costs.get(True))
        is_worse = len(costs) == 2 and costs[False] > costs[True]
        is_wanted = candidate.settings_key == model_settings_key(run.settings)
        registry.settle(tried, "deployed" if is_wanted and not is_worse else "refused")
    stored = registry.deployed_part(SCORING_PART["fleet"])
    number = next(version.version for version in registry.all if version.status == "deployed")
    key = f"{number} {scoring_key()}"
    return pa.table([*stored.columns, [number], [key]], schema=schemas.DEPLOYED)


def part_of_model(run: Run, name: str) -> pa.Table:
    """Return a table that was stored with the deployed model."""
    if not run["has_fleet"]:
        return _PARTS[name].empty_table()
    return run.registry("fleet").deployed_part(name)


def _keys(run: Run) -> tuple[str, str]:
    return model_settings_key(run.settings), run["fleet_inputs_key"]


def _in_service(summaries: DuckDBPyRelation) -> pa.Table:
    return summaries.filter("assets = 'in_service'").order("number").to_arrow_table()


def _first_values(levels: DuckDBPyRelation) -> pa.Table:
    return levels.select("columns('^(asset_id|first_.*)$')").distinct().to_arrow_table()


def _unfitness(
    run: Run, registry: Registry, assets: DuckDBPyRelation, columns: pa.Table, firsts: pa.Table
) -> str | None:
    """Return why the deployed version cannot score this fleet, if it cannot."""
    if not (deployed := registry.deployed):
        return None
    if not registry.can_score(deployed):
        return f"version {deployed.version} is of an earlier release, and can no longer score"
    if deployed.settings_key != model_settings_key(run.settings):
        return "settings changed"
    # A model that has learned from today's test assets would flatter itself on them.
    tested = assets.filter("not is_learned_from").select("asset_id").to_arrow_table()["asset_id"]
    if pc.any(pc.is_in(registry.deployed_part("held_out")["asset_id"], tested)).as_py():
        return OTHER_COLUMNS
    known = _without_positions(registry.deployed_part("input_columns"))
    if known != _without_positions(columns):
        return OTHER_COLUMNS
    then = registry.part(deployed, "firsts")
    moved = rescaled_gauges(then.to_pandas(), firsts.to_pandas()) if then else []
    names = [row["name"] for row in known if row["kind"] == "gauge" and row["number"] in moved]
    return f"{names[0]} changed in scale" if names else None


def _without_positions(columns: pa.Table) -> list[dict[str, object]]:
    return columns.select(["kind", "number", "name", "is_number"]).to_pylist()
