"""Tell counters from gauges by how each signal moves within an asset."""

from dataclasses import dataclass

import duckdb

from wearhouse.loading.columns import find_signals
from wearhouse.loading.delimited import DelimitedFile
from wearhouse.settings.fleet import FleetSettings

# A counter falls only when it is reset; a gauge falls about as often as it rises.
_MOST_FALLS = 0.1
_SAMPLE_BYTES = 50_000_000


@dataclass(frozen=True)
class Movement:
    signal: str
    rises: int
    falls: int

    @property
    def is_counter(self) -> bool:
        return self.rises > 0 and self.falls <= _MOST_FALLS * (self.rises + self.falls)

    @property
    def evidence(self) -> str:
        changes = self.rises + self.falls
        return f"falls in {self.falls:,} of {changes:,} changes" if changes else "never changes"


def measure_movements(table: DelimitedFile, fleet: FleetSettings) -> list[Movement]:
    table.require(fleet.time, "fleet.time")
    signals = find_signals([table], fleet)
    asset = table.key(fleet.asset)
    one_asset_in = table.path.stat().st_size // _SAMPLE_BYTES + 1
    readouts = (
        f"select {asset} as asset, {table.number(fleet.time)} as at_time, "
        + ", ".join(f"{table.number(name)} as value_{n}" for n, name in enumerate(signals))
        + f" from {table.source} and md5_number_lower({asset}) % {one_asset_in} = 0"
    )
    steps = ", ".join(
        f"value_{n} - lag(value_{n} ignore nulls) over history as step_{n}"
        for n in range(len(signals))
    )
    counts = ", ".join(
        f"[count(case when step_{n} > 0 then 1 end), count(case when step_{n} < 0 then 1 end)]"
        for n in range(len(signals))
    )
    with duckdb.connect() as session, table.explaining_errors():
        (row,) = session.sql(
            f"select {counts} from (select {steps} from ({readouts}) "
            "window history as (partition by asset order by at_time))"
        ).fetchall()
    return [Movement(name, *moves) for name, moves in zip(signals, row, strict=True)]
