"""Hand the rule searches their inputs, and keep what they find with the model's version."""

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.helpers.digests import digest
from wearhouse.helpers.sql_text import identifier
from wearhouse.ingest.engine import engine_of
from wearhouse.rules import schemas
from wearhouse.rules.fleet_rule import apply_rule, train_rule
from wearhouse.rules.learning import learn_rules
from wearhouse.rules.snapshots import Snapshots
from wearhouse.steps.cache_keys import snapshot_recipe
from wearhouse.steps.context import require_current_data, run_mode, settings_from
from wearhouse.steps.registry import Version, Versions
from wearhouse.steps.retraining import OTHER_COLUMNS, Situation, drift, version_due
from wearhouse.steps.scoring import benchmarked_model

_SUMMARY = """
    select variable as number, median(value) as median,
        quantile_cont(value, 0.75) - quantile_cont(value, 0.25) as spread
    from int_snapshot_values join stg_snapshots using (snapshot_id)
    where {rows}
        and variable in (select variable from snapshot_columns where role = 'input' and is_number)
    group by variable order by variable
"""


def snapshot_rules(
    session: DuckDBPyConnection, settings: DuckDBPyRelation, *inputs: DuckDBPyRelation
) -> pa.Table:
    """The deployed rules, searched for anew if due. `inputs` are those of `read_snapshots`."""
    values = settings_from(settings)
    if not values.snapshots.files:
        return schemas.TABLES["rules"].empty_table()
    with session.cursor() as writer:
        versions = Versions(writer, "snapshots")
        columns = (
            inputs[1].filter("role = 'input'").select("published_name, is_number").order("all")
        )
        ((data, failures),) = writer.sql(
            "select snapshot_inputs, (select coalesce(sum(positives), 0) from class_counts) "
            "from settings"
        ).fetchall()

        def summary(rows: str) -> pa.Table:
            return writer.sql(_SUMMARY.format(rows=rows)).to_arrow_table()

        def drift_since(version: Version) -> float:
            latest = summary("load_id = (select max(load_id) from stg_snapshots)")
            return drift(versions.part(version, "signals"), latest)

        recipe = snapshot_recipe(values)
        now = Situation(run_mode(session) == "refresh", recipe, data, failures, drift_since)
        present, deployed = columns.to_arrow_table(), versions.deployed
        is_usable = deployed and present == versions.part(deployed, "columns")
        if new := version_due(versions, now, values.retrain, None if is_usable else OTHER_COLUMNS):
            require_current_data(session)
            parts = learn_rules(read_snapshots(*inputs), values)
            versions.add(new, parts | {"columns": present, "signals": summary("true")})
        if (last := versions.all[-1]).status == "candidate":
            versions.settle(last, "deployed")
        return versions.deployed_part("rules")


def part_of_rules(session: DuckDBPyConnection, settings: DuckDBPyRelation, name: str) -> pa.Table:
    if not settings_from(settings).snapshots.files:
        return schemas.TABLES[name].empty_table()
    return Versions(session, "snapshots").deployed_part(name)


def read_snapshots(
    snapshots: DuckDBPyRelation,
    columns: DuckDBPyRelation,
    variables: DuckDBPyRelation,
    targets: DuckDBPyRelation,
) -> Snapshots:
    """Only the inputs of the files: no id, no other target and no derived column."""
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


def fleet_rules(session: DuckDBPyConnection, fleet: Fleet, points: DuckDBPyRelation) -> pa.Table:
    """Unlike the model that it simplifies, the rule depends on the prices."""
    if not fleet.settings.fleet.train:
        return schemas.FLEET_RULES.empty_table()
    with session.cursor() as writer:
        name = f"rules {digest(fleet.settings.fleet.prices, fleet.holds_out)}"
        versions = Versions(writer, "fleet")
        if (deployed := versions.deployed) and versions.part(deployed, name) is None:
            learned = _sorted(engine_of(session).collect(points.sql_query()).filter("cutoff = 0"))
            held_out = fleet.assets.filter(fleet.assets["is_held_out"])["asset_id"]
            learned = learned.filter(pc.invert(pc.is_in(learned["asset_id"], held_out)))
            rules = train_rule(fleet, learned, benchmarked_model(writer, fleet))
            versions.keep_part(deployed, name, rules)
        return versions.deployed_part(name)


def rule_decisions(
    session: DuckDBPyConnection, fleet: Fleet, rules: DuckDBPyRelation, scored: DuckDBPyRelation
) -> pa.Table:
    points = _sorted(scored.select("asset_id, readout_number"))
    if not len(points):
        return schemas.RULE_DECISIONS.empty_table()
    stored, front = benchmarked_model(session, fleet), rules.to_arrow_table()

    def decide(part: Fleet, own: pa.Table) -> pa.Table:
        return apply_rule(front, stored.trees, own, stored.inputs_and_measures(part, own)[0])

    return fleet.apply(decide, points)


def _sorted(table: DuckDBPyRelation) -> pa.Table:
    return table.order("all").to_arrow_table()
