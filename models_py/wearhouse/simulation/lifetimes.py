"""When a component fails and when its study would end: the distributions, and draws from them."""

import numpy as np

from wearhouse.helpers.arrays import Floats, Integers
from wearhouse.simulation.parameters import TICKS_PER_STEP, Profile, evaluate

# Later than any study ends, by more than any horizon or warning period.
_AGES = np.arange(700 * TICKS_PER_STEP) / TICKS_PER_STEP
# How far, in time steps, the order of ids strays from the order of entering service.
_ID_DISORDER = 30.0


def cumulative_hazard_by_tick(profile: Profile) -> Floats:
    """Return the baseline cumulative hazard at each age in ticks."""
    return evaluate(profile.cumulative_hazard, _AGES)


def planned_end_cdf_by_tick(profile: Profile) -> Floats:
    """Return the chance that a study is planned to have ended by each age in ticks."""
    chance_by_length = {length: p for p, length in profile.planned_study_quantiles.items()}
    return evaluate(chance_by_length, _AGES)


def draw_failure_ticks(
    profile: Profile, relative_hazard: Floats, random: np.random.Generator
) -> Integers:
    """Draw each vehicle's age at failure, under proportional hazards."""
    endurance = random.standard_exponential(len(relative_hazard)) / relative_hazard
    return np.searchsorted(cumulative_hazard_by_tick(profile), endurance, side="right")


def draw_planned_ticks(profile: Profile, count: int, random: np.random.Generator) -> Integers:
    """Draw study lengths if nothing fails, roughly longest first: low ids are older."""
    ticks = np.searchsorted(planned_end_cdf_by_tick(profile), random.random(count), side="right")
    seniority = ticks + random.normal(0, _ID_DISORDER * TICKS_PER_STEP, count)
    return ticks[np.argsort(-seniority, kind="stable")]
