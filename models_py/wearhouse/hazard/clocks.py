"""Find the signals from which a model could read the date or the age in disguise."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.hazard.candidates import Feature, changes_of
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.signals import Signal

_MOST_RENEWALS = 1000
_SAMPLE_ROWS = 500


def find_meters(fleet: Fleet, points: pa.Table) -> list[Signal]:
    """Find the counters that are not reset by most of the renewals before these points."""
    counters = [signal for signal in fleet.signals if signal.is_counter]
    renewed = points.filter((pc.field("life") > 1) & (pc.field("weight") > 0))
    if not counters or not len(renewed):
        return []
    last = pc.subtract(renewed["readout_number"], renewed["number_in_life"])
    ends = pa.table({"asset_id": renewed["asset_id"], "readout_number": last})
    ends = ends.group_by(ends.column_names, use_threads=False).aggregate([])[:_MOST_RENEWALS]
    starts = ends.set_column(1, "readout_number", pc.add(ends["readout_number"], 1))
    levels = [Feature("levels", counter.name, counter.level) for counter in counters]
    before, after = np.split(fleet.features(pa.concat_tables([ends, starts]), levels), 2)
    is_kept = ((after >= before) & (before > 0)).sum(axis=0) > (after < before).sum(axis=0)
    return [counter for counter, is_meter in zip(counters, is_kept, strict=True) if is_meter]


def find_restless(fleet: Fleet, points: pa.Table) -> list[Signal]:
    """Find the signals that change at most readouts, so that counting changes gives an age."""
    learned = points.filter(pc.field("weight") > 0)
    sample = learned.take(np.arange(0, len(learned), len(learned) // _SAMPLE_ROWS + 1))
    changes = fleet.features(sample, [changes_of(signal)[0] for signal in fleet.signals])
    steps = (sample["number_in_life"].to_numpy()[:, None] - 1) * ~np.isnan(changes)
    is_restless = 2 * np.nansum(changes, axis=0) >= steps.sum(axis=0)
    return [signal for signal, flag in zip(fleet.signals, is_restless, strict=True) if flag]
