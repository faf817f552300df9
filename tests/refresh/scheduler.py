"""Take in files as a run does, with real DuckDB but without the models."""

import duckdb

from refresh.landing import folder_workspace, land
from wearhouse.ingest.engine import Engine
from wearhouse.ingest.intake import Intake
from wearhouse.ingest.ledger import read_ledger
from wearhouse.settings.reading import read_settings

HEADER = "vehicle_id,time_step,hours,starts\n"


def rows(*numbers):
    return HEADER + "".join(f"a,{number},{number},0\n" for number in numbers)


def take_in(workspace, *queries, is_refresh=True):
    """The rows of each query afterwards."""
    workspace.private.mkdir(exist_ok=True)
    values = read_settings(workspace.settings_file)
    with duckdb.connect(workspace.warehouse) as session:
        Intake(Engine(session), workspace, values, is_refresh, None, lambda *_: {}, "").run()
        return [session.sql(query).fetchall() for query in queries]


class Scheduler:
    def __init__(self, root):
        self.workspace = folder_workspace(root)
        outcome = "vehicle_id,length_of_study_time_step,in_study_repair\na,900,1\n"
        land(self.workspace, "repairs/log.csv", outcome)
        self.write("base.csv", rows(0))

    def write(self, name, content):
        return land(self.workspace, f"readouts/{name}", content)

    def path(self, name):
        return self.workspace.root / "readouts" / name

    def run(self, is_refresh=True):
        """The times of the readouts in use, apart from the first."""
        query = "select distinct readout_time from raw.readouts where readout_time > 0 order by 1"
        (found,) = take_in(self.workspace, query, is_refresh=is_refresh)
        return [int(time) for (time,) in found]

    def sql(self, query):
        with duckdb.connect(self.workspace.warehouse) as session:
            return session.sql(query).fetchall()

    @property
    def loads(self):
        with duckdb.connect(self.workspace.warehouse) as session:
            return [load for load in read_ledger(session) if load.role == "readouts"]
