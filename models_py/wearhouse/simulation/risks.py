"""The exact class probabilities under the process that makes the simulated SCANIA fleet."""

from typing import Literal

import numpy as np
import pyarrow as pa

from wearhouse.errors import WearhouseError
from wearhouse.helpers.arrays import Floats, Integers
from wearhouse.simulation import cuts
from wearhouse.simulation.lifetimes import cumulative_hazard_by_tick, planned_end_cdf_by_tick
from wearhouse.simulation.parameters import Profile
from wearhouse.simulation.scania import SCANIA
from wearhouse.simulation.vehicles import draw_vehicles

_VEHICLES_PER_BATCH = 2_000


def true_risks(vehicles: int, seed: int, split: Literal["validation", "test"]) -> pa.Table:
    """Return `vehicle_id` and `probability_0` to `probability_4` at each last readout.

    The probabilities know a vehicle's age, specifications and long-run usage rates, and how
    histories are cut. They do not know its failure time, its study length or what its id implies.
    """
    if split not in ("validation", "test"):
        raise WearhouseError(f"True risks exist for validation and test, not for {split!r}.")
    fleet = draw_vehicles(SCANIA, vehicles, seed)
    ids = fleet.ids_in(split)
    batches = np.array_split(ids, len(ids) // _VEHICLES_PER_BATCH + 1)
    risks = np.concatenate(
        [
            _class_probabilities(SCANIA, fleet.relative_hazard[b], fleet.last_readout_tick[b])
            for b in batches
        ]
    )
    return pa.table({"vehicle_id": ids} | {f"probability_{k}": p for k, p in enumerate(risks.T)})


def _class_probabilities(profile: Profile, relative_hazard: Floats, age_ticks: Integers) -> Floats:
    """Bayes' rule over every study end that could have put the cut at this age."""
    end = age_ticks[:, None] + cuts.LEADS
    hazard, planned_cdf = cumulative_hazard_by_tick(profile), planned_end_cdf_by_tick(profile)
    works_before, works_after = (
        np.exp(-relative_hazard[:, None] * hazard[tick]) for tick in (end - 1, end)
    )
    repaired = (works_before - works_after) * (1 - planned_cdf[end - 1])
    censored = works_after * (planned_cdf[end] - planned_cdf[end - 1])
    cut_near = repaired * cuts.near_cut_chance(profile, end)
    cut_far = censored + repaired - cut_near

    by_lead = cut_near * cuts.near_lead_chances(profile) + cut_far * cuts.far_lead_chances()
    by_class = by_lead @ np.eye(cuts.CLASS_COUNT)[cuts.class_of_lead(cuts.LEADS)]
    return by_class / by_class.sum(axis=1, keepdims=True)
