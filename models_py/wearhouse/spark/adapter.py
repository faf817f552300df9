"""dbt-spark, with the driver's DuckDB warehouse beside it for all that is small.

Models tagged `distributed` are sent to Spark by the methods that macros call. Every other
statement is about the ledger, an aggregate or a mart, and goes to the warehouse.
"""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import agate
import dbt.adapters.spark.impl as spark
import duckdb
from dbt.adapters.base import AdapterPlugin, PythonJobHelper, available
from dbt.adapters.contracts.connection import AdapterResponse
from dbt.adapters.spark import SparkConnectionManager, SparkCredentials
from dbt_common.clients.agate_helper import empty_table
from dbt_common.exceptions import DbtRuntimeError

from wearhouse.helpers.tables import replace_table, transaction
from wearhouse.ingest.store import Store
from wearhouse.pipeline.plugin import duckdb_options, ready
from wearhouse.spark import by_asset
from wearhouse.spark.catalogue import Catalogue, as_spark_view
from wearhouse.spark.cluster import Cluster
from wearhouse.spark.engine import SparkEngine
from wearhouse.steps.engine import ENGINE
from wearhouse.steps.spark_files import CREATE_TABLE
from wearhouse.workspace import Workspace

_TYPE = "wearhouse_spark"


@dataclass
class Credentials(SparkCredentials):
    """dbt-spark's, with the path of the workspace's warehouse."""

    path: str = ""

    def _connection_keys(self) -> tuple[str, ...]:
        return (*super()._connection_keys(), "path")

    @property
    def type(self) -> str:
        """Return the adapter's name in profiles."""
        return _TYPE


class ConnectionManager(SparkConnectionManager):
    """Connects dbt-spark to the workspace's Spark session."""

    TYPE = _TYPE


@contextmanager
def _reporting(catalogue: Catalogue) -> Iterator[None]:
    """As dbt-duckdb reports a Python model's error, which is what the end-of-run hook reads."""
    try:
        yield
    except Exception as error:
        cause = catalogue.cluster.explained(error)
        raise DbtRuntimeError("".join(traceback.format_exception(cause))) from error


class _PythonModel(PythonJobHelper):
    """Runs on the driver, and leaves its result where dbt-duckdb would."""

    def __init__(self, catalogue: Catalogue, model: dict[str, Any], _: Credentials) -> None:
        self._catalogue, self._name = catalogue, model["alias"]

    def submit(self, compiled_code: str) -> None:
        module: dict[str, Any] = {}
        exec(compile(compiled_code.lstrip(), self._name, "exec"), module)
        ENGINE.set(partial(SparkEngine, catalogue=self._catalogue))
        session = self._catalogue.session
        with _reporting(self._catalogue):
            dbt = module["dbtObj"](lambda name: session.sql(f"select * from {name}"))
            replace_table(session, f"{self._name}__dbt_tmp", module["model"](dbt, session))


class SparkAdapter(spark.SparkAdapter):
    """dbt looks for the module with an adapter's version by the name of its class."""

    ConnectionManager = ConnectionManager

    @available
    def spark_view(self, query: str) -> str:
        """Return a query that stands for a Spark view in the catalogue."""
        return as_spark_view(query)

    @available
    def gathered(self, query: str) -> str:
        """Run a query on Spark, and return a DuckDB query for its rows."""
        with _reporting(self._catalogue):
            return self._catalogue.collect(query)

    @available
    def forget_wasteful_files(self, model: str) -> None:
        """Have the assets of a model's mostly superseded files computed again."""
        by_asset.forget_wasteful_files(self._catalogue.store, model)

    @available
    def update_by_asset(self, model: str, query: str) -> None:
        """Compute the touched assets' rows of a model into new files."""
        with _reporting(self._catalogue):
            by_asset.update(self._catalogue, model, query)

    @available.parse(lambda *_, **__: ("", empty_table()))
    def execute(
        self, sql: str, auto_begin: bool = False, fetch: bool = False, limit: int | None = None
    ) -> tuple[AdapterResponse, agate.Table]:
        session = self._catalogue.session
        try:
            with transaction(session) if auto_begin else nullcontext():
                cursor = session.execute(sql)
                table = self.connections.get_result_from_cursor(cursor, limit) if fetch else None
        except duckdb.Error as error:
            raise DbtRuntimeError(str(error)) from error
        return AdapterResponse(_message="OK"), empty_table() if table is None else table

    def list_schemas(self, database: str) -> list[str]:
        return ["main"]

    def list_relations_without_caching(self, schema_relation: Any) -> list[Any]:
        found = self._catalogue.session.execute(
            "select table_name, if(table_type = 'VIEW', 'view', 'table') "
            "from information_schema.tables where table_schema = ?",
            [schema_relation.schema],
        ).fetchall()
        create = partial(self.Relation.create, schema=schema_relation.schema)
        return [create(identifier=name, type=kind) for name, kind in found]

    def drop_relation(self, relation: Any) -> None:
        self.cache_dropped(relation)
        self.execute(f"drop {relation.type} if exists {relation}")

    @property
    def default_python_submission_method(self) -> str:
        """Return the way in which Python models run: in this process."""
        return "session"

    @property
    def python_submission_helpers(self) -> dict[str, Any]:
        """Return the runner of Python models, by submission method."""
        return {"session": partial(_PythonModel, self._catalogue)}

    def cancel_open_connections(self) -> list[str]:
        """On Ctrl-C, where dbt-spark's session would wait for its job."""
        self._catalogue.cluster.cancel()
        return []

    def cleanup_connections(self) -> None:
        """Close dbt's connections, the warehouse and the Spark session."""
        super().cleanup_connections()
        if catalogue := self.__dict__.pop("_catalogue", None):
            catalogue.session.close()
            catalogue.cluster.close()

    @cached_property
    def _catalogue(self) -> Catalogue:
        workspace = Workspace.of_warehouse(self.config.credentials.path)
        settings = ready(workspace)
        session = duckdb.connect(workspace.warehouse, config=duckdb_options(settings))
        session.execute(f"create schema if not exists meta; {CREATE_TABLE}")
        store = Store(session, workspace.spark_files)
        return Catalogue(Cluster(workspace, settings), store, super().execute)


# The warehouse's statements come from dbt-duckdb's macros, so those are looked up first.
PLUGIN = AdapterPlugin(
    SparkAdapter,
    Credentials,
    str(Path(__file__).with_name("include")),
    dependencies=["duckdb", "spark"],
    project_name=f"dbt_{_TYPE}",
)
