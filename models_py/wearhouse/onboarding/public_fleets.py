"""Fill in the preset of a public fleet's layout from its training readouts."""

import pandas as pd

from wearhouse.ingest.formats.opening import open_table
from wearhouse.onboarding.counters import sort_signals
from wearhouse.onboarding.draft import Draft
from wearhouse.onboarding.exports import Export, File
from wearhouse.onboarding.histories import History, ordered_rows
from wearhouse.onboarding.layouts import Layout
from wearhouse.onboarding.rendering import render, validated
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.roles import ASKED, WORDS, reason_by_name
from wearhouse.onboarding.sampling import first_rows, whole_assets

_NO_FAILURES = pd.DataFrame({"asset": [], "time": []})


def draft_layout(layout: Layout, request: Request) -> Draft:
    """Draft a public fleet's settings, with its counters and gauges found from the data."""
    draft = Draft(layout.preset, {"splits": layout.splits, "horizons": request.horizons})
    draft.findings["Layout"] = f"{layout.name}, with the splits {', '.join(layout.splits)}"
    # The preset itself says how its files are to be read.
    fleet = validated(render(draft)).fleet
    table = open_table(
        layout.training_readouts, [fleet.asset], "fleet.asset", request.files, header=fleet.header
    )
    table.require(fleet.time, "fleet.time")
    sample = whole_assets(first_rows(Export([File(table)])), fleet.asset)
    keys = sample.column(fleet.asset), sample.column(fleet.time)
    columns = [column for column in sample.columns if column not in keys]
    reasons = {c.name: reason_by_name(c, request) or WORDS * c.is_words for c in columns}
    reasons |= {name: ASKED for name in request.ignore if not sample.find(name)}
    rows = ordered_rows(sample, fleet.asset, fleet.time, _NO_FAILURES)
    sort_signals(draft, [History(column, rows) for column in columns if not reasons[column.name]])
    draft.note_left_out({name: reason for name, reason in reasons.items() if reason})
    return draft
