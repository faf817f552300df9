"""A workspace's Spark session."""

import os
import re
import shutil
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from dbt_common.exceptions import DbtRuntimeError
from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkException
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from wearhouse.errors import WearhouseError
from wearhouse.helpers import progress
from wearhouse.ingest.engine import Item, Result
from wearhouse.settings.root import Settings
from wearhouse.spark.tasks import as_task, on_saved, result_of, save
from wearhouse.workspace import Workspace

_FAILURES = PySparkException, Py4JError, DbtRuntimeError, ConnectionError
_CAUSE = re.compile(r".*(?:Error: |Exception: |\[[A-Z_.]+\] ).*")
_PATTERN_MARK = re.compile(r"[][{}*?]")
_SECONDS_BETWEEN_REPORTS = 3
_STORED_BYTES_PER_PARTITION = 16 * 2**20
# The models depend on these. A catalogue in memory leaves the cluster's own alone.
_REQUIRED = {
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.join.asofJoin.enabled": "true",
    "spark.sql.ansi.enabled": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.files.maxRecordsPerFile": "0",
}
_DEFAULTS = {
    "spark.app.name": "Wearhouse",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.parquet.compression.codec": "zstd",
    # A writer holds a dictionary and a page for each column, and a row group of them all.
    "spark.hadoop.parquet.enable.dictionary": "false",
    "spark.hadoop.parquet.block.size": str(32 * 2**20),
    # A narrow table of all readouts can be a small file. Sizes seen while running are real.
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.adaptive.autoBroadcastJoinThreshold": "10MB",
    # Its time grows steeply with the number of columns.
    "spark.sql.constraintPropagation.enabled": "false",
}
_ON_THIS_MACHINE = {"spark.driver.host": "127.0.0.1", "spark.driver.memory": "2g"}

warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")


class Cluster:
    """A run's Spark session, which starts when it is first needed."""

    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace, self._settings = workspace, settings
        self._log = workspace.private / "logs" / "spark.log"
        self._scratch = workspace.spark_files / "scratch"
        self._log_start = 0
        self._is_over = threading.Event()
        self.tables = workspace.spark_files / "tables"

    @cached_property
    def spark(self) -> SparkSession:
        """Start the session, and return it."""
        if found := _PATTERN_MARK.search(str(self._workspace.root)):
            raise WearhouseError(
                f"Spark takes the {found[0]} in {self._workspace.root} for a pattern. Move the "
                "workspace to a path without it."
            )
        if SparkContext._active_spark_context:
            raise WearhouseError("This process has a Spark session already. Stop it first.")
        own = self._configuration()
        # Read as the context is made. Without it, tasks would run the first `python3` found.
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        try:
            gateway = self._gateway(own)
            conf = SparkConf(_jvm=gateway.jvm).setAll(list(own.items()))
            context = SparkContext(conf=conf, gateway=gateway)
        except (PySparkException, Py4JError):
            raise WearhouseError(
                f"Spark did not start on {own['spark.master']}. It needs Java 17 or later, "
                f"and a master that answers; check `spark` in wearhouse.yml. See {self._log}."
            ) from None
        context.pythonExec = conf.get("spark.pyspark.python") or context.pythonExec
        threading.Thread(target=self._report_progress, args=[context], daemon=True).start()
        return SparkSession(context)

    def cancel(self) -> None:
        """Cancel the running jobs."""
        if "spark" in vars(self):
            self.spark.sparkContext.cancelAllJobs()

    def close(self) -> None:
        """Stop the session, and delete its scratch files."""
        self._is_over.set()
        if "spark" in vars(self):
            with warnings.catch_warnings(action="ignore"), suppress(Py4JError, OSError):
                self.spark.stop()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def explained(self, error: Exception) -> Exception:
        """Spark's failure in a line. Any other error is given back as it is."""
        if not isinstance(error, _FAILURES):
            return error
        message = getattr(error, "msg", None) or str(error)
        with self._log.open("a+", errors="replace") as log:
            print(message, file=log)
            log.seek(self._log_start)
            said = log.read()
        if "OutOfMemoryError" in said:
            return WearhouseError(
                "Spark ran out of memory. Under spark.conf, raise spark.executor.memory, or "
                "spark.driver.memory if there is no master."
            )
        causes = _CAUSE.findall(message) or message.splitlines()
        cause = "".join(causes[-1:]).strip()[:300]
        return WearhouseError(f"Spark failed: {cause} ({self._log} has the details)")

    def scratch_folder(self) -> Path:
        """A new one that every machine can reach, until the run ends."""
        folder = self._scratch / uuid4().hex
        folder.mkdir(parents=True)
        return folder

    def size_partitions_for(self, stored_bytes: int) -> None:
        """Set the number of shuffle partitions from the data's size, unless the user has."""
        name = "spark.sql.shuffle.partitions"
        if name not in self._settings.spark.conf:
            cores = self.spark.sparkContext.defaultParallelism
            self.spark.conf.set(name, max(cores, stored_bytes // _STORED_BYTES_PER_PARTITION))

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """A task for each item. The driver holds one item, or one result, at a time."""
        folder = self.scratch_folder()
        if inputs := [save(item, folder) for item in items]:
            task = as_task(partial(on_saved, work), folder)
            names = self.spark.sparkContext.parallelize(inputs, len(inputs)).map(task).collect()
            yield from map(result_of, names)
        shutil.rmtree(folder, ignore_errors=True)

    def _gateway(self, own: dict[str, str]) -> Any:
        """The JVM outlives the run, and is left with the site's settings and none of ours."""
        self._log.parent.mkdir(exist_ok=True)
        with self._log.open("a") as log:
            self._log_start = log.tell()
            if SparkContext._gateway:
                return SparkContext._gateway
            conf = SparkConf(loadDefaults=False).setAll(list(own.items()))
            gateway = launch_gateway(conf, {"stdout": log, "stderr": log})
        for name in own:
            gateway.jvm.System.clearProperty(name)
        return gateway

    def _configuration(self) -> dict[str, str]:
        own = self._settings.spark
        master = own.master or f"local[{self._settings.thread_count}]"
        defaults = _DEFAULTS | (_ON_THIS_MACHINE if master.startswith("local") else {})
        chosen = {
            name: str(value).lower() if isinstance(value, bool) else value
            for name, value in own.conf.items()
        }
        places = {"spark.master": master, "spark.sql.warehouse.dir": f"file:{self.tables}"}
        return defaults | chosen | _REQUIRED | places

    def _report_progress(self, context: SparkContext) -> None:
        tracker = context.statusTracker()
        while not self._is_over.wait(_SECONDS_BETWEEN_REPORTS):
            try:
                stages = list(filter(None, map(tracker.getStageInfo, tracker.getActiveStageIds())))
            except Py4JError:
                return
            if stages:
                done = sum(stage.numCompletedTasks for stage in stages)
                progress.report("Spark tasks", done, sum(stage.numTasks for stage in stages))
