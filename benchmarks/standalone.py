"""A standalone Spark cluster on loopback: a master, and two workers of one core each."""

import os
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import pyspark

LOOPBACK = "127.0.0.1"


@contextmanager
def standalone_cluster(folder: Path) -> Iterator[tuple[dict[str, Any], list[psutil.Process]]]:
    """Gives the settings' `spark` section for it, and its workers."""
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    master, home = f"spark://{LOOPBACK}:{port}", Path(pyspark.__file__).parent
    environment = os.environ | {
        "SPARK_HOME": str(home),
        "SPARK_LOCAL_IP": LOOPBACK,
        "SPARK_LOCAL_DIRS": str(folder),
        "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
    }

    def start(kind: str, *options: object) -> psutil.Popen:
        command = home / "bin" / "spark-class", f"org.apache.spark.deploy.{kind}", "--webui-port", 0
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return psutil.Popen(list(map(str, [*command, *options])), env=environment, **quiet)

    processes = [start("master.Master", "--port", port, "--host", LOOPBACK)]
    for name in "ab":
        size = "--cores", 1, "--memory", "2g"
        processes.append(start("worker.Worker", *size, "--work-dir", folder / name, master))
    try:
        yield {"master": master, "conf": {"spark.driver.host": LOOPBACK}}, processes[1:]
    finally:
        for process in processes:
            kill(process)


def kill(process: psutil.Process) -> None:
    """With its executor and that one's Python processes, as when its machine fails."""
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
