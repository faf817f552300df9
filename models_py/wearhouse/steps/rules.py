"""The steps that search for short rules, and keep what they find in the registry."""

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyRelation

from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.helpers.digests import digest
from wearhouse.helpers.sql_text import identifier
from wearhouse.rules import schemas
from wearhouse.rules.fleet_rule import apply_rule, train_rule
from wearhouse.rules.learning import learn_rules
from wearhouse.rules.snapshots import Snapshots
from wearhouse.steps.cache_keys import rules_settings_key
from wearhouse.steps.fleet import collected, in_order
from wearhouse.steps.retraining import OTHER_COLUMNS, reason_to_train
from wearhouse.steps.run import Run
from wearhouse.steps.scoring import benchmarked_model


def snapshot_rules(
    run: Run,
    *,
    snapshots: DuckDBPyRelation,
    columns: DuckDBPyRelation,
    variables: DuckDBPyRelation,
    targets: DuckDBPyRelation,
    counts: DuckDBPyRelation,
    summaries: DuckDBPyRelation,
) -> pa.Table:
    """Return the deployed rules, searched for anew if that is due."""
    if not run["has_snapshots"]:
        return schemas.TABLES["rules"].empty_table()
    registry, keys = (
        run.registry("snapshots"),
        (rules_settings_key(run.settings), run["snapshot_inputs_key"]),
    )
    present = in_order(columns.filter("role = 'input'").select("published_name, is_number"))
    deployed, by_input = registry.deployed, summaries.order("number").to_arrow_table()
    is_usable = deployed and present == registry.part(deployed, "columns")
    ((failures,),) = counts.aggregate("coalesce(sum(positives), 0)").fetchall()
    if reason := reason_to_train(
        registry,
        run.settings.retrain if run["mode"] == "refresh" else None,
        keys,
        unfitness=None if is_usable else OTHER_COLUMNS,
        failures=failures,
        summaries=by_input.filter(pc.field("loads") == "latest"),
    ):
        parts = learn_rules(_read_snapshots(snapshots, columns, variables, targets), run.settings)
        parts |= {"columns": present, "signals": by_input.filter(pc.field("loads") == "all")}
        registry.add(reason, keys, failures, parts)
    if (last := registry.all[-1]).status == "candidate":
        registry.settle(last, "deployed")
    return registry.deployed_part("rules")


def part_of_rules(run: Run, name: str) -> pa.Table:
    """Return a table that was stored with the deployed rules."""
    if not run["has_snapshots"]:
        return schemas.TABLES[name].empty_table()
    return run.registry("snapshots").deployed_part(name)


def _read_snapshots(
    snapshots: DuckDBPyRelation,
    columns: DuckDBPyRelation,
    variables: DuckDBPyRelation,
    targets: DuckDBPyRelation,
) -> Snapshots:
    """Return the targets and the files' inputs: no id, no other target and no derived column."""
    inputs = columns.filter("role = 'input'").order("variable")
    names = dict(inputs.select("column_name, published_name").fetchall())
    rows = (
        snapshots.join(variables, "snapshot_id")
        .order("draw, variables")
        .select(", ".join(["draw", "variables", *map(identifier, names)]))
        .to_arrow_table()
    )
    classes = targets.order("variable, code, target").select("target, variable, code").fetchall()
    labels = {
        target: pc.equal(pc.list_element(rows["variables"], variable - 1), code)
        for target, variable, code in classes
    }
    inputs = rows.select(list(names)).rename_columns(list(names.values()))
    return Snapshots.of(inputs, pa.table(labels), rows["draw"])


def fleet_rules(run: Run, fleet: Fleet, points: DuckDBPyRelation) -> pa.Table:
    """Return the short rules that stand in for the deployed model, searching for them once."""
    if not run["has_fleet"]:
        return schemas.FLEET_RULES.empty_table()
    registry, name = run.registry("fleet"), fleet_rules_part(run, holds_out=fleet.holds_out)
    if (deployed := registry.deployed) and registry.part(deployed, name) is None:
        held_out = fleet.assets.filter(fleet.assets["is_held_out"])["asset_id"]
        is_learned = (pc.field("cutoff") == 0) & ~pc.field("asset_id").isin(
            held_out.combine_chunks()
        )
        learned = collected(run, points).filter(is_learned)
        registry.keep_part(
            deployed, name, train_rule(fleet, learned, benchmarked_model(run, fleet))
        )
    return registry.deployed_part(name)


def fleet_rules_part(run: Run, *, holds_out: bool) -> str:
    """Return the name that the rules are kept under. Unlike the model, they depend on prices."""
    return f"rules {digest(run.settings.fleet.prices, holds_out)}"


def rule_decisions(
    run: Run, fleet: Fleet, rules: DuckDBPyRelation, scored: DuckDBPyRelation
) -> pa.Table:
    """Return the chosen rule's class at each scoring point."""
    if not len(points := in_order(scored.select("asset_id, readout_number"))):
        return schemas.RULE_DECISIONS.empty_table()
    stored, front = benchmarked_model(run, fleet), rules.to_arrow_table()

    def decide(part: Fleet, own: pa.Table) -> pa.Table:
        return apply_rule(front, stored.trees, own, stored.inputs_and_measures(part, own)[0])

    return fleet.apply(decide, points)
