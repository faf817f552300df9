"""Where a history stops. A lead is the ticks from the last readout to the end of the study."""

import numpy as np

from wearhouse.helpers.arrays import Flags, Floats, Integers
from wearhouse.simulation.parameters import TICKS_PER_STEP, Profile, evaluate

# The longest lead of classes 1 to 4.
_HORIZON_TICKS = np.array([48, 24, 12, 6]) * TICKS_PER_STEP
_FIRST_SAFE_LEAD = _HORIZON_TICKS[0] + 1
_LAGS = np.arange(20 * TICKS_PER_STEP)
_MEDIAN_LAG_TICKS = 2.1 * TICKS_PER_STEP

CLASS_COUNT = len(_HORIZON_TICKS) + 1
LEADS = np.arange(_FIRST_SAFE_LEAD + len(_LAGS))


def class_of_lead(leads: Integers) -> Integers:
    """Return the class of a readout that lies this many ticks before a repair."""
    return (leads[:, None] <= _HORIZON_TICKS).sum(axis=1)


def near_cut_chance(profile: Profile, repair_ticks: Integers) -> Floats:
    """Return the chance that a history repaired at each age is cut within the horizon."""
    return evaluate(profile.near_cut_chance, repair_ticks / TICKS_PER_STEP)


def near_lead_chances(profile: Profile) -> Floats:
    """Return the chance of each of `LEADS` for a cut inside the horizon."""
    classes = class_of_lead(LEADS)
    weights = np.array([0, *profile.near_cut_class_mix])[classes] / np.bincount(classes)[classes]
    return weights / weights.sum()


def far_lead_chances() -> Floats:
    """Return the chance of each of `LEADS` for a cut just early enough to be class 0."""
    return _lagged_chances(_FIRST_SAFE_LEAD)


def draw_leads(
    profile: Profile,
    end_ticks: Integers,
    repaired: Flags,
    is_labelled: Flags,
    random: np.random.Generator,
) -> Integers:
    """Draw each vehicle's lead. Only labelled vehicles have their histories cut."""
    count = len(end_ticks)
    is_near = repaired & (random.random(count) < near_cut_chance(profile, end_ticks))
    uncut, near, far = (
        random.choice(LEADS, count, p=chances)
        for chances in (_lagged_chances(1), near_lead_chances(profile), far_lead_chances())
    )
    return np.where(is_labelled, np.where(is_near, near, far), uncut)


def _lagged_chances(shortest_lead: int) -> Floats:
    weights = np.zeros(len(LEADS))
    weights[shortest_lead + _LAGS] = 0.5 ** (_LAGS / _MEDIAN_LAG_TICKS)
    return weights / weights.sum()
