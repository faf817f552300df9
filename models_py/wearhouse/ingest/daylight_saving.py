"""Tell apart the two readouts of the hour that a clock shows twice in autumn."""

from duckdb import DuckDBPyConnection

from wearhouse.helpers.sql_text import literal

_FIRST_OF_TWO = """
update {table} set readout_time = readout_time - 3600
where rowid in (
    with own as (select rowid as place, * from {table} where copy_id >= {first_copy}),
    directions as (
        select copy_id, arg_min(readout_time, place) <= arg_max(readout_time, place) as is_rising
        from own group by copy_id
    ),
    repeated_times as (
        select readout_time from (select distinct readout_time from own)
        where timezone({zone}, to_timestamp(readout_time))
            = timezone({zone}, to_timestamp(readout_time - 3600))
    )
    select if(is_rising, min(place), max(place))
    from own join directions using (copy_id) semi join repeated_times using (readout_time)
    group by copy_id, is_rising, readout_time, {series} having count(*) = 2
)
"""


def separate_repeated_hour(
    session: DuckDBPyConnection, first_copy: int, zone: str, table: str, series: str
) -> None:
    """Move back by an hour the first of two rows that share a time in the repeated hour.

    Both were read as the later time. `series` lists the columns of `table` that name whose rows
    they are.
    """
    if zone != "UTC":
        named = {"table": table, "series": series, "first_copy": first_copy}
        session.execute(_FIRST_OF_TWO.format(zone=literal(zone), **named))
