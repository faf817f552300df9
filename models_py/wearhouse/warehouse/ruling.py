"""Hand the rule searches their inputs, and keep their results while those hold."""

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.model import Model
from wearhouse.fleet.rule import apply_rule, train_rule
from wearhouse.resumable import Store
from wearhouse.rules import schemas
from wearhouse.rules.learning import learn_rules
from wearhouse.rules.snapshots import Snapshots
from wearhouse.sql_text import identifier
from wearhouse.warehouse.batches import batch_reader
from wearhouse.warehouse.context import settings_from, workspace_of


def snapshot_rules(
    session: DuckDBPyConnection, table: str, settings: DuckDBPyRelation, *inputs: DuckDBPyRelation
) -> pa.Table:
    """One of the tables that learning gives. `inputs` are those of `read_snapshots`."""
    values = settings_from(settings)
    if not values.snapshots.files:
        return schemas.TABLES[table].empty_table()
    store = _store(session, settings)
    if table not in store:
        for name, learned in learn_rules(read_snapshots(*inputs), values).items():
            store.keep_table(name, learned)
    return store.table(table)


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


def fleet_rules(
    session: DuckDBPyConnection,
    model: DuckDBPyRelation,
    moments: DuckDBPyRelation,
    settings: DuckDBPyRelation,
    *fleet_tables: DuckDBPyRelation,
) -> pa.Table:
    if not (fleet := _fleet(settings, *fleet_tables)):
        return schemas.FLEET_RULES.empty_table()
    store = _store(session, settings)
    if "fleet_rules" not in store:
        store.keep_table("fleet_rules", train_rule(fleet, _sorted(moments), model.to_arrow_table()))
    return store.table("fleet_rules")


def rule_decisions(
    rules: DuckDBPyRelation,
    model: DuckDBPyRelation,
    evaluations: DuckDBPyRelation,
    settings: DuckDBPyRelation,
    *fleet_tables: DuckDBPyRelation,
) -> pa.Table:
    fleet = _fleet(settings, *fleet_tables)
    moments = _sorted(evaluations.select("asset_id, readout_number").distinct())
    if not fleet or not len(moments):
        return schemas.RULE_DECISIONS.empty_table()
    stored = Model.from_table(model.to_arrow_table())
    inputs = stored.trees.inputs(fleet, moments, stored.scales)
    return apply_rule(rules.to_arrow_table(), stored.trees, moments, inputs)


def _fleet(
    settings: DuckDBPyRelation, readouts: DuckDBPyRelation, *tables: DuckDBPyRelation
) -> Fleet | None:
    values = settings_from(settings)
    if not values.fleet.train:
        return None
    assets, input_columns = map(_sorted, tables)
    return Fleet(values, batch_reader(readouts), assets, input_columns)


def _sorted(table: DuckDBPyRelation) -> pa.Table:
    return table.order("all").to_arrow_table()


def _store(session: DuckDBPyConnection, settings: DuckDBPyRelation) -> Store:
    ((fingerprint,),) = settings.select("fingerprint").fetchall()
    return Store.alone_in(workspace_of(session).private / "rules", fingerprint)
