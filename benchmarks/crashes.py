"""Kill builds and refreshes at random moments, and fill their disk.

`python benchmarks/crashes.py [KILLS]`; the default is 50. Each round lands a file, kills a run,
checks that the results are whole, and archives what has been loaded. Every fifth round, the next
run has to succeed and hold every readout. A reader has the results open throughout. Where this user
may mount a tmpfs, the disk is then really filled, leaving several amounts of room.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import duckdb
import pandas as pd

from harness import change_settings, query, wearhouse

READER = "import sys, duckdb; held = duckdb.connect(sys.argv[1], read_only=True); sys.stdin.read()"
WHOLE = """
    select (select count(*) from readouts), (select sum(readouts) from assets),
        (select count(*) from work_list), (select count_if(in_service) from assets)
"""


class Fleet:
    def __init__(self, root: Path) -> None:
        self.root, self.files = root, root / "files"
        wearhouse("simulate", self.files, "--sample", "--vehicles", 400)
        wearhouse("init", root, "--data", self.files)
        change_settings(root, {"fleet.train.readouts": "files/train_operational_readouts*.csv"})
        self.seconds = {"build": wearhouse("build", root).seconds}
        self.rows = self.published_rows()
        first = pd.read_csv(self.files / "train_operational_readouts.csv")
        self.latest, self.landed = first.groupby("vehicle_id").tail(1), 0

    def published_rows(self) -> int:
        ((rows, counted, listed, in_service),) = query(self.root, WHOLE)
        assert (rows, listed) == (counted, in_service), "the results are not whole"
        return rows

    def land(self) -> None:
        self.landed += 1
        new = self.latest.sample(20, random_state=self.landed)
        path = self.files / f"train_operational_readouts_{self.landed}.csv"
        new.assign(time_step=(new["time_step"] + self.landed / 5).round(1)).to_csv(
            path, index=False
        )
        os.utime(path, (1e9, 1e9))
        self.rows += len(new)

    def archive_loaded(self) -> None:
        """Going by a copy of the warehouse, so that the next run finds it as the kill left it."""
        with tempfile.TemporaryDirectory() as folder:
            for path in self.root.glob(".wearhouse/warehouse.duckdb*"):
                if path.is_file():
                    shutil.copy(path, folder)
            with duckdb.connect(Path(folder, "warehouse.duckdb")) as copy:
                names = copy.sql("select file from store.loads where role = 'readouts'").fetchall()
        for (name,) in names:
            (self.root / name).unlink(missing_ok=True)

    def start(self, command: str) -> subprocess.Popen[str]:
        line = [sys.executable, "-m", "wearhouse", command, str(self.root)]
        return subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def heal(self) -> None:
        self.seconds["refresh"] = wearhouse("refresh", self.root).seconds
        assert self.published_rows() == self.rows, "readouts were lost"


def kill_often(fleet: Fleet, kills: int) -> Counter[str]:
    chance, stages = random.Random(0), Counter[str]()
    fleet.land()
    fleet.heal()
    while stages.total() < kills:
        fleet.land()
        command = chance.choice(["build", "refresh"])
        with fleet.start(command) as run:
            # Not during the imports, when nothing is open yet.
            time.sleep(chance.uniform(0.3, 1) * fleet.seconds[command])
            if run.poll() is not None:
                assert run.returncode == 0, "a run after a kill failed"
                continue
            run.kill()
            said = [line for line in run.communicate()[1].splitlines() if line[:1].isupper()]
            stages[said[-1].split(".")[0] if said else "Starting"] += 1
        fleet.published_rows()
        fleet.archive_loaded()
        if stages.total() % 5 == 0:
            fleet.heal()
    return stages


def fill_the_disk(fleet: Fleet, disk: Path) -> int:
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", disk]).returncode:
        return 0
    try:
        fleet.root = Path(shutil.copytree(fleet.root, disk / "workspace"))
        fleet.files, failures = fleet.root / "files", 0
        for megabytes in (0, 1, 3, 6):
            fleet.land()
            with (disk / "ballast").open("wb") as ballast:
                room = shutil.disk_usage(disk).free - megabytes * 2**20
                os.posix_fallocate(ballast.fileno(), 0, room)
            with fleet.start("refresh") as run:
                message = run.communicate()[1]
            assert run.returncode == 0 or "disk is full" in message, message
            assert "Traceback" not in message, message
            failures += bool(run.returncode)
            fleet.published_rows()
            (disk / "ballast").unlink()
            fleet.heal()
        return failures
    finally:
        subprocess.run(["umount", disk], check=True)


def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        fleet = Fleet(Path(folder, "workspace"))
        reader = [sys.executable, "-c", READER, fleet.root / "results.duckdb"]
        with subprocess.Popen(reader, stdin=subprocess.PIPE):
            print(f"Killed during: {dict(kill_often(fleet, kills))}", flush=True)
        print(f"Runs stopped by a full disk: {fill_the_disk(fleet, Path(folder, 'disk'))}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
