"""A feed that has stopped is never "up to date"."""

import json
from datetime import UTC, datetime, timedelta

import duckdb
import pytest

from commands import in_process
from refresh.landing import as_if_refreshed
from wearhouse.pipeline.feed import find_dead_feed
from wearhouse.settings.fleet import FleetSettings

FILES = {"train": {"readouts": "r.csv", "run_to_failure": True}}


def is_dead(days_ago, gap=1, *, has_dates=True, **fleet):
    """`days_ago` has each asset's last readout, or without dates the last load."""
    now = datetime.now(UTC)
    lasts = [now.replace(tzinfo=None) - timedelta(days) for days in days_ago]
    spans = [(last - timedelta(10 * gap), last) if has_dates else (0, 10 * gap) for last in lasts]
    kind, loaded_at = ("timestamp", now) if has_dates else ("double", now - timedelta(days_ago[0]))
    with duckdb.connect() as results:
        results.execute(f"create table assets (readouts int, first_time {kind}, last_time {kind})")
        results.executemany("insert into assets values (11, ?, ?)", spans)
        results.execute(
            "create table loads as select 'readouts' as role, 'loaded' as status, ? as loaded_at "
            "union all select 'events', 'loaded', now()",
            [loaded_at],
        )
        return bool(find_dead_feed(results, FleetSettings(**FILES, **fleet)))


@pytest.mark.parametrize(
    ("limit", "fleet"),
    [
        (14, {"horizons": [7, 14]}),
        (2, {"horizons": ["48 hours"], "gap": 0.1}),
        (90, {"horizons": ["2 weeks"], "gap": 30}),
        (3, {"horizons": [7, 14], "silent_after": "3 days"}),
        (30, {"horizons": [500], "silent_after": 90, "has_dates": False}),
        (30, {"horizons": [48], "time_unit": "hours", "has_dates": False}),
        (70, {"horizons": [10], "time_unit": "weeks", "has_dates": False}),
    ],
)
def test_the_limit(limit, fleet):
    assert not is_dead([limit - 0.1, 400], **fleet)
    assert is_dead([limit + 0.1, 400], **fleet)


def test_a_readout_dated_ahead_does_not_hide_it():
    assert is_dead([400, 400, -9000])


def test_snapshots_have_no_feed():
    assert find_dead_feed(duckdb.connect(), FleetSettings()) is None


def test_status_fails_and_a_refresh_says_so(workspace):
    as_if_refreshed(workspace)
    assert json.loads(in_process("status", workspace.root, "--json")[1])["dead_feed"] is None
    with duckdb.connect(workspace.results) as results:
        results.execute("update loads set loaded_at = '2020-02-03 12:00:00+00'")
    as_if_refreshed(workspace)

    for command, expected in [("status", 1), ("refresh", 0)]:
        code, output = in_process(command, workspace.root)
        assert code == expected
        assert "last loaded on 2020-02-03 12:00 UTC, over 30 days ago" in output
        assert "up to date" not in output
    status = json.loads(in_process("status", workspace.root, "--json")[1])
    assert (status["is_up_to_date"], status["dead_feed"]["limit_seconds"]) == (False, 30 * 86_400)
