"""An asset's risk and the measures behind its reasons, over its recent readouts."""

import math
from collections import defaultdict

import pyarrow as pa

from wearhouse.hazard import schemas
from wearhouse.hazard.model import Model
from wearhouse.hazard.prepared_fleet import Fleet


def score_trends(fleet: Fleet, points: pa.Table, model: Model, reasons: pa.Table) -> pa.Table:
    """Compute the risk at each scoring point, and the measures that its `reasons` quote."""
    by_name = {(norm.feature.subject, norm.measure): norm for norm in model.norms.measures}
    quoted = defaultdict(list)
    for reason in reasons.filter(reasons["measure"].is_valid()).to_pylist():
        quoted[reason["asset_id"]].append((reason["signal"], reason["measure"]))
    names = sorted({name for own in quoted.values() for name in own})
    inputs, measured = model.inputs_and_measures(fleet, points, [by_name[name] for name in names])

    measures = []
    for asset, row in zip(points["asset_id"].to_pylist(), measured.tolist(), strict=True):
        values = (row[names.index(name)] for name in quoted[asset])
        known = (None if math.isnan(value) else value for value in values)
        measures.append([(*name, value) for name, value in zip(quoted[asset], known, strict=True)])
    settings = fleet.settings.fleet
    curves = model.curves_at_readouts(model.trees.outputs(inputs, fleet.settings), settings)
    risks = 1 - curves.class_probabilities(settings.horizons)[:, 0]
    keys = points["asset_id"], points["readout_number"]
    return pa.table([*keys, risks, measures], schema=schemas.TRENDS)
