"""Operating conditions: states between which assets switch, and which set most gauges' levels."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from wearhouse.hazard.windows import Batch
from wearhouse.helpers.arrays import Floats

_MOST_CONDITIONS = 10
_FEWEST_GAUGES = 3
_CLUSTERED_ROWS = 1500
# Conditions explain nearly all the spread, and one fewer would explain clearly less.
_MOST_UNEXPLAINED = 0.1
_LEAST_GAIN = 3
# In standard deviations of the median gauge within a condition.
_LEAST_APART = 4
_RAREST_SHARE = 0.02
_MOST_LOYALTY = 0.9


@dataclass(frozen=True)
class Conditions:
    """A fleet's operating conditions, as each gauge's mean and spread in each."""

    gauges: list[str]
    overall_spreads: list[float]
    means: list[list[float]]
    """[condition, gauge], as are the spreads."""
    spreads: list[list[float]]

    def standardise(self, batch: Batch) -> None:
        """Turn the batch's gauges into standard deviations from their condition's mean."""
        rows = [batch.names.index(gauge) for gauge in self.gauges]
        values, observed = batch.series.values[rows], batch.series.observed[rows]
        known = np.where(observed, values, np.nan).T
        condition = _nearest(known, np.array(self.means), np.array(self.overall_spreads))
        standard = ((known - np.array(self.means)[condition]) / np.array(self.spreads)[condition]).T
        # A value interpolated across two conditions means nothing, so a gap holds the one before.
        last_seen = np.maximum.accumulate(np.where(observed, np.arange(len(known)), 0), axis=1)
        held = np.take_along_axis(standard, last_seen, axis=1)
        batch.series.values[rows] = np.where(np.isnan(values), np.nan, held)


def find_conditions(
    gauges: list[str], values: Floats, assets: NDArray[np.object_]
) -> Conditions | None:
    """Cluster a shuffled sample [readout, gauge] into conditions, or None if it shows none."""
    table = pd.DataFrame(values, columns=gauges, dtype=float)
    table = table.loc[:, (table.std() > 0) & (table.notna().mean() > 0.5)].dropna()
    if table.shape[1] < _FEWEST_GAUGES or len(table) < 20 * _MOST_CONDITIONS:
        return None
    overall = table.std().replace(0, 1)
    centres = _cluster((table / overall).to_numpy()[:_CLUSTERED_ROWS])
    if centres is None:
        return None
    condition = _nearest(table.to_numpy(), centres * overall.to_numpy(), overall.to_numpy())
    by_asset = pd.crosstab(assets[table.index], condition)
    # A state that assets keep to is their make or their health, and must not be standardised away.
    pairs = by_asset.sum(axis=1) * (by_asset.sum(axis=1) - 1)
    is_kept_to = (by_asset * (by_asset - 1)).to_numpy().sum() >= _MOST_LOYALTY * pairs.sum()
    if is_kept_to or np.bincount(condition).min() < _RAREST_SHARE * len(table):
        return None
    grouped = table.groupby(condition)
    spreads = grouped.std().where(lambda spread: spread > 1e-6 * overall, overall, axis=1)
    return Conditions(
        list(table), overall.tolist(), grouped.mean().values.tolist(), spreads.values.tolist()
    )


def _cluster(rows: Floats) -> Floats | None:
    """Return the clusters' centres. The median gauge judges, so a coarse one splits none."""
    table, merges = pd.DataFrame(rows), linkage(rows, "ward")
    cuts = [table.groupby(fcluster(merges, n, "maxclust")) for n in range(1, _MOST_CONDITIONS + 1)]
    left = np.array([(table - cut.transform("mean")).var().median() for cut in cuts]) + 1e-9
    is_clear = (left[:-1] >= _LEAST_GAIN * left[1:]) & (left[1:] < _MOST_UNEXPLAINED)
    if not is_clear.any():
        return None
    best = np.flatnonzero(is_clear)[-1] + 1
    distinct: list[Floats] = []
    for centre in cuts[best].mean().to_numpy():
        if all(
            np.median((centre - other) ** 2) > _LEAST_APART**2 * left[best] for other in distinct
        ):
            distinct.append(centre)
    return np.array(distinct) if len(distinct) > 1 else None


def _nearest(rows: Floats, centres: Floats, spreads: Floats) -> NDArray[np.intp]:
    distances = [np.nansum(((rows - centre) / spreads) ** 2, axis=1) for centre in centres]
    return np.argmin(distances, axis=0)
