"""Dates as people spell them give one instant, and an open order of day and month is asked for."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from files.tables import opened, quickly, read
from wearhouse.errors import WearhouseError

DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y", "%m-%d-%y"]
DAYS += ["%d %b %Y", "%d-%b-%y", "%B %d, %Y"]


def stamps(tmp_path, cells, **options):
    content = "asset_id;at\n" + "".join(f"a;{cell}\n" for cell in cells)
    return [at for _, at in read(tmp_path / "f.csv", content, "at", "timestamp", **options)]


@quickly
@given(
    moment=st.datetimes(datetime(1990, 1, 1), datetime(2050, 1, 1)),
    day=st.sampled_from(DAYS),
    clock=st.sampled_from([" %H:%M:%S", "T%H:%M:%S.%f", " %I:%M:%S %p", ", %H:%M:%S"]),
    zone=st.sampled_from(["", "", "%z", " %z"]),
    minutes=st.sampled_from([0, 120, -210]),
)
def test_every_spelling_gives_pythons_instant(tmp_path, moment, day, clock, zone, minutes):
    offset = timezone(timedelta(minutes=minutes if zone else 0))
    moments = [m.replace(microsecond=0, tzinfo=offset) for m in (moment, datetime(2024, 1, 31))]
    found = stamps(tmp_path, [m.strftime(day + clock + zone) for m in moments])
    assert found == [m.astimezone(UTC).replace(tzinfo=None) for m in moments]
    assert opened(tmp_path / "f.csv").holds_dates("at")


def test_a_zone_in_the_cell_beats_the_setting(tmp_path):
    cells = ["2024-07-01 12:00", "2024-01-01 12:00", "2024-07-01T12:00Z", "2024-07-01 12:00+05:30"]
    cells += ["2024-07-01T12:00:00-03:30", "31.1.2024 12:00"]
    found = stamps(tmp_path, [*cells, "", "N/A"], time_zone="Europe/Stockholm")
    assert [at and f"{at:%H:%M}" for at in found] == [
        "10:00",
        "11:00",
        "12:00",
        "06:30",
        "15:30",
        "11:00",
        None,
        None,
    ]


def test_the_whole_column_settles_the_order(tmp_path):
    assert stamps(tmp_path, ["1/2/2024"] * 9000 + ["1/13/2024"])[0] == datetime(2024, 1, 2)
    assert stamps(tmp_path, ["1/2/2024", "13/1/2024"], date_order="month_first")[0].month == 2
    assert stamps(tmp_path, ["1/2/2024"], date_order="day_first") == [datetime(2024, 2, 1)]
    assert stamps(tmp_path, ["2/2/2024"]) == [datetime(2024, 2, 2)]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1/1/2024", "1/2/2024"], "line 3: '1/2/2024' .* files.date_order"),
        (["13/1/2024", "1/13/2024"], "line 3: .* is not day first"),
        (["2024-01-01", "2024-02-30"], "line 3: .* is not a date"),
        (["2024-01-01 10:00:00 CET"], "is not a date"),
        (["13/1/2024", "14/1/202"], "line 3: .* is not a date"),
        (["2024-01-01", "soon"], "line 3: 'soon'"),
    ],
)
def test_unclear_dates_are_refused(tmp_path, cells, message):
    with pytest.raises(WearhouseError, match=message):
        stamps(tmp_path, cells)


def test_numbers_are_no_dates(tmp_path):
    (tmp_path / "f.csv").write_text("asset_id,a,b\na,20240131,1.5\nb,20240201,2\nc,20240299,3\n")
    assert not any(map(opened(tmp_path / "f.csv").holds_dates, "ab"))


def test_date_and_time_in_two_columns(tmp_path):
    content = "asset_id,Date,Time,Date 2,Downtime\na,13/1/2024,2:05 PM,2024-01-01,02:30\nb,,,,\n"
    path = tmp_path / "f.csv"
    assert read(path, content, "Date", "timestamp") == [
        ("a", datetime(2024, 1, 13, 14, 5)),
        ("b", None),
    ]
    assert opened(path).names == ["asset_id", "Date", "Date 2", "Downtime"]
    with pytest.raises(WearhouseError, match="line 4: 'noon' in column 'Time' is not a time"):
        read(path, content + "c,14/1/2024,noon,,\n", "Date", "timestamp")
