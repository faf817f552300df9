"""The fleet's deployed model: train a candidate, try it against its champion, deploy, and score."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.checks.unit_changes import rescaled_gauges
from wearhouse.hazard import schemas
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.ingest.engine import engine_of
from wearhouse.steps.batches import batch_reader
from wearhouse.steps.cache_keys import fleet_recipe, scoring_key
from wearhouse.steps.context import require_current_data, run_mode, settings_from
from wearhouse.steps.registry import SCORING_PART, Version, Versions
from wearhouse.steps.retraining import OTHER_COLUMNS, Situation, drift, version_due

_PARTS = {
    "held_out": schemas.HELD_OUT,
    "reviews": schemas.REVIEWS,
    "importance": schemas.IMPORTANCE,
}
_FEWEST_ASSETS_FOR_A_TRIAL = 25


def fleet_of(
    session: DuckDBPyConnection,
    settings: DuckDBPyRelation,
    readouts: DuckDBPyRelation,
    assets: DuckDBPyRelation,
    input_columns: DuckDBPyRelation,
) -> Fleet:
    ((is_dated,),) = settings.select("calendar_seconds is not null").fetchall()
    fleet = Fleet(
        settings_from(settings),
        batch_reader(session, readouts),
        assets.order("asset_id").to_arrow_table(),
        input_columns.order("all").to_arrow_table(),
        is_dated,
    )
    return engine_of(session).spread(fleet)


def training_tables(
    session: DuckDBPyConnection, points: DuckDBPyRelation, reviews: DuckDBPyRelation
) -> tuple[pa.Table, pa.Table]:
    """The points to learn from and the reviews to score, in an order that does not vary."""
    collected = engine_of(session).collect(points.sql_query())
    return collected.order("all").to_arrow_table(), reviews.order("all").to_arrow_table()


def train_candidate(
    session: DuckDBPyConnection,
    fleet: Fleet,
    points: DuckDBPyRelation,
    validation: DuckDBPyRelation,
    reviews: DuckDBPyRelation,
    summaries: DuckDBPyRelation,
    levels: DuckDBPyRelation,
) -> pa.Table:
    """Train a version if that is due. Give the rows of its trial against the deployed one."""
    if not fleet.settings.fleet.train:
        return schemas.TRIAL.empty_table()
    from wearhouse.hazard.version import train_version, trial_reviews

    in_service = summaries.filter("assets = 'in_service'").order("number").to_arrow_table()
    firsts = levels.select("columns('^(asset_id|first_.*)$')").distinct().to_arrow_table()
    with session.cursor() as writer:
        versions = Versions(writer, "fleet")
        unfitness = _unfitness(versions, fleet, firsts)
        if new := _due(versions, fleet, in_service, unfitness):
            require_current_data(session)
            tables = training_tables(session, points, reviews)
            model, parts = train_version(fleet, *tables, validation.order("all").to_arrow_table())
            parts |= {"input_columns": fleet.input_columns, "signals": in_service, "firsts": firsts}
            versions.add(new, parts | {SCORING_PART["fleet"]: model})
        candidate, champion = versions.all[-1], versions.deployed
        if (
            candidate.status != "candidate"
            or not champion
            or unfitness
            or pc.sum(fleet.assets["is_learned_from"]).as_py() < _FEWEST_ASSETS_FOR_A_TRIAL
        ):
            return schemas.TRIAL.empty_table()
        own = versions.part(candidate, "reviews")
        champions, holdout = (
            versions.deployed_part("reviews"),
            versions.part(champion, "holdout_model"),
        )
    if own is None or holdout is None:
        return schemas.TRIAL.empty_table()
    return trial_reviews(fleet, own, champions, holdout)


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
            costs = dict(trial.select("is_champion, cost").fetchall())
            candidate = replace(
                candidate, trial_cost=costs.get(False), rival_trial_cost=costs.get(True)
            )
            is_worse = len(costs) == 2 and costs[False] > costs[True]
            is_wanted = candidate.recipe == fleet_recipe(values)
            versions.settle(candidate, "deployed" if is_wanted and not is_worse else "refused")
        stored = versions.deployed_part(SCORING_PART["fleet"])
        number = next(version.version for version in versions.all if version.status == "deployed")
    key = f"{number} {scoring_key()}"
    return pa.table([*stored.columns, [number], [key]], schema=schemas.DEPLOYED)


def part_of_model(session: DuckDBPyConnection, deployed: DuckDBPyRelation, name: str) -> pa.Table:
    if not deployed.select("version").fetchall():
        return _PARTS[name].empty_table()
    return Versions(session, "fleet").deployed_part(name)


def _due(
    versions: Versions, fleet: Fleet, in_service: pa.Table, unfitness: str | None
) -> Version | None:
    ((inputs,),) = versions.session.sql("select fleet_inputs from settings").fetchall()
    now = Situation(
        run_mode(versions.session) == "refresh",
        fleet_recipe(fleet.settings),
        inputs,
        pc.sum(fleet.assets["repairs"]).as_py() or 0,
        lambda version: drift(versions.part(version, "signals"), in_service),
    )
    return version_due(versions, now, fleet.settings.retrain, unfitness)


def _unfitness(versions: Versions, fleet: Fleet, firsts: pa.Table) -> str | None:
    """Why the deployed version cannot score this fleet, if it cannot."""
    if not (deployed := versions.deployed):
        return None
    if not versions.can_score(deployed):
        return f"version {deployed.version} is of an earlier release, and can no longer score"
    if deployed.recipe != fleet_recipe(fleet.settings):
        return "settings changed"
    # A model that has learned from today's test assets would flatter itself on them.
    tested = fleet.assets.filter(~pc.field("is_learned_from"))["asset_id"]
    if pc.any(pc.is_in(versions.deployed_part("held_out")["asset_id"], tested)).as_py():
        return OTHER_COLUMNS
    known = _without_positions(versions.deployed_part("input_columns"))
    if known != _without_positions(fleet.input_columns):
        return OTHER_COLUMNS
    then = versions.part(deployed, "firsts")
    moved = rescaled_gauges(then.to_pandas(), firsts.to_pandas()) if then else []
    names = [row["name"] for row in known if row["kind"] == "gauge" and row["number"] in moved]
    return f"{names[0]} changed in scale" if names else None


def _without_positions(columns: pa.Table) -> list[dict[str, object]]:
    return columns.select(["kind", "number", "name", "is_number"]).to_pylist()
