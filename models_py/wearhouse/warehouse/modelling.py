"""The fleet's deployed model: train a candidate, try it against its rival, deploy, and score."""

from dataclasses import replace
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.engine import engine_of
from wearhouse.fleet import schemas
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.warehouse.batches import batch_reader
from wearhouse.warehouse.context import require_current_data, run_mode, settings_from
from wearhouse.warehouse.keys import fleet_recipe, scoring_key
from wearhouse.warehouse.retraining import Situation, drift, version_due
from wearhouse.warehouse.versions import Version, Versions

_PARTS = {"held_out": schemas.HELD_OUT, "importance": schemas.IMPORTANCE}


def fleet_of(
    session: DuckDBPyConnection,
    settings: DuckDBPyRelation,
    readouts: DuckDBPyRelation,
    assets: DuckDBPyRelation,
    input_columns: DuckDBPyRelation,
) -> Fleet:
    tables = assets.order("asset_id"), input_columns.order("all")
    read = batch_reader(session, readouts)
    fleet = Fleet(settings_from(settings), read, *(table.to_arrow_table() for table in tables))
    return engine_of(session).spread(fleet)


def train_candidate(
    session: DuckDBPyConnection,
    fleet: Fleet,
    moments: DuckDBPyRelation,
    validation: DuckDBPyRelation,
    summaries: DuckDBPyRelation,
) -> pa.Table:
    """Trains if that is due. Gives both the candidate's and its rival's trial scores."""
    if not fleet.settings.fleet.train:
        return schemas.TRIAL.empty_table()
    from wearhouse.fleet import explaining, model

    in_service = summaries.filter("assets = 'in_service'").order("number").to_arrow_table()
    with session.cursor() as writer:
        versions = Versions(writer, "fleet")
        if new := _due(versions, fleet, in_service):
            require_current_data(session)
            learned = engine_of(session).collect(moments.sql_query())
            parts = model.train(
                fleet, *(t.order("all").to_arrow_table() for t in (learned, validation))
            )
            parts["importance"] = explaining.rank_inputs(fleet, parts["model"])
            versions.add(new, parts | {"input_columns": fleet.input_columns, "signals": in_service})
        candidate, rival = versions.all[-1], versions.deployed
        if candidate.status != "candidate" or not rival or not _can_serve(versions, rival, fleet):
            return schemas.TRIAL.empty_table()
        held_out, twin = versions.part(candidate, "held_out"), versions.part(rival, "twin")
    if held_out is None or twin is None:
        return schemas.TRIAL.empty_table()
    reserved = held_out.filter(
        pc.field("is_reserved") & (pc.field("weight") > 0) & pc.field("actual_class").is_valid()
    )
    if not len(reserved):
        return schemas.TRIAL.empty_table()
    rivals = model.score(fleet, reserved, twin)["probabilities"]
    own = reserved.select(schemas.TRIAL.names[:-1])
    return pa.concat_tables(
        pa.table([*own.columns[:-1], scores, pa.repeat(is_rival, len(own))], schema=schemas.TRIAL)
        for scores, is_rival in ((own["probabilities"], False), (rivals, True))
    )


def deploy(
    session: DuckDBPyConnection, settings: DuckDBPyRelation, trial: DuckDBPyRelation
) -> pa.Table:
    """The deployed model. A candidate takes its place unless it cost more in the trial."""
    values = settings_from(settings)
    if not values.fleet.train:
        return schemas.DEPLOYED.empty_table()
    with session.cursor() as writer:
        versions = Versions(writer, "fleet")
        for stale in (v for v in versions.all[:-1] if v.status == "candidate"):
            versions.settle(stale, "refused")
        if (candidate := versions.all[-1]).status == "candidate":
            costs = dict(trial.select("is_rival, cost").fetchall())
            candidate = replace(
                candidate, trial_cost=costs.get(False), rival_trial_cost=costs.get(True)
            )
            is_worse = bool(costs) and costs[False] > costs[True]
            is_wanted = candidate.recipe == fleet_recipe(values)
            versions.settle(candidate, "deployed" if is_wanted and not is_worse else "refused")
        stored = versions.deployed_part("model")
        number = next(version.version for version in versions.all if version.status == "deployed")
    key = f"{number} {scoring_key()}"
    return pa.table([*stored.columns, [number], [key]], schema=schemas.DEPLOYED)


def part_of_model(session: DuckDBPyConnection, deployed: DuckDBPyRelation, name: str) -> pa.Table:
    if not deployed.select("version").fetchall():
        return _PARTS[name].empty_table()
    return Versions(session, "fleet").deployed_part(name)


def score_moments(fleet: Fleet, moments: DuckDBPyRelation, deployed: DuckDBPyRelation) -> pa.Table:
    wanted = moments.order("asset_id, readout_number").to_arrow_table()
    if not len(wanted):
        return schemas.EXPLAINED.empty_table()
    from wearhouse.fleet.explaining import score_with_reasons

    return fleet.apply(partial(score_with_reasons, stored=deployed.to_arrow_table()), wanted)


def _due(versions: Versions, fleet: Fleet, in_service: pa.Table) -> Version | None:
    ((inputs,),) = versions.session.sql("select fleet_inputs from settings").fetchall()
    now = Situation(
        run_mode(versions.session) == "refresh",
        fleet_recipe(fleet.settings),
        inputs,
        pc.sum(fleet.assets["repairs"]).as_py() or 0,
        lambda version: drift(versions.part(version, "signals"), in_service),
    )
    is_usable = bool((deployed := versions.deployed) and _can_serve(versions, deployed, fleet))
    return version_due(versions, now, fleet.settings.retrain, is_usable=is_usable)


def _can_serve(versions: Versions, version: Version, fleet: Fleet) -> bool:
    columns = versions.part(version, "input_columns")
    if version.recipe != fleet_recipe(fleet.settings) or columns is None:
        return False
    # A model that has learned from today's test assets would flatter itself on them.
    evaluated = fleet.assets.filter(pc.field("split") != "train")["asset_id"]
    if pc.any(pc.is_in(versions.deployed_part("held_out")["asset_id"], evaluated)).as_py():
        return False
    return _without_positions(columns) == _without_positions(fleet.input_columns)


def _without_positions(columns: pa.Table) -> list[dict[str, object]]:
    return columns.select(["kind", "number", "name", "is_number"]).to_pylist()
