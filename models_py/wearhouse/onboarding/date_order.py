"""Settle the order of day and month across the files of an export, or ask."""

from collections.abc import Sequence

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.dates import DateOrder
from wearhouse.onboarding.exports import Export, File


def with_likely_order(export: Export) -> Export:
    """Assume an order of day and month for a first look. `settle_order` has the last word."""
    shown = (table.own_date_order(name) for table in export.tables for name in table.names)
    order: DateOrder = next(filter(None, shown), "day_first")
    return Export([File(file.table.assuming_order(order), file.part) for file in export.files])


def settle_order(time_columns: Sequence[tuple[Export, str]]) -> DateOrder | None:
    """Return the date order for the settings, if the files show one. Raise if it is unclear.

    One export's order is no evidence for another's, which may come from another system.
    """
    shown: set[DateOrder] = set()
    needed: set[DateOrder] = set()
    for export, name in time_columns:
        tables = [table for table in export.tables if table.has(name)]
        orders = {order for table in tables if (order := table.own_date_order(name))}
        shown |= orders
        unclear = ((table, date) for table in tables if (date := table.open_date(name)))
        if found := next(unclear, None):
            needed |= orders
            if len(orders) != 1 or len(needed) > 1:
                raise WearhouseError(
                    f"{found[0].source.label}: {found[1]!r} in column {name!r} may have the day or "
                    "the month first, and the data does not show which. Add --date-order "
                    "day_first or --date-order month_first."
                )
    choices = needed or shown
    return choices.pop() if len(choices) == 1 else None
