"""The readouts of one batch of vehicles. Signal arrays have a row per column of the file."""

import numpy as np
import pyarrow as pa

from wearhouse.helpers.arrays import Floats, Integers
from wearhouse.simulation import faults
from wearhouse.simulation.parameters import TICKS_PER_STEP, Profile, Split, Variable
from wearhouse.simulation.schedule import Schedule, draw_schedule
from wearhouse.simulation.vehicles import Vehicles

# Relative noise, over one time step, of the work that drives all of a vehicle's counters.
_WORK_NOISE = 0.5
# Some failures announce themselves more loudly than others.
_WARNING_LOUDNESS_RANGE = (0.6, 1.4)


def draw_readouts(
    profile: Profile, fleet: Vehicles, split: Split, ids: Integers, random: np.random.Generator
) -> pa.Table:
    """Draw the readouts of these vehicles, with their gaps, resets and outliers."""
    schedule = draw_schedule(profile, ids, fleet.last_readout_tick[ids], random)
    usage = random.lognormal(0, profile.usage_spread, len(ids))[schedule.owner]
    work = usage * _jittered(schedule.elapsed, _WORK_NOISE, random)
    distress = _draw_distress(profile, fleet, schedule, random)
    units = sorted({variable.control_unit for variable in profile.variables})
    outage_ranks = {unit: faults.draw_outage_ranks(schedule, random) for unit in units}

    increments: dict[str, Floats] = {}
    signals = {}
    for variable in profile.variables:
        levels = _draw_levels(variable, fleet.traits[variable.name][ids], random)
        signal = levels.take(schedule.owner, axis=1)
        signal[-1] *= 1 + variable.warning * distress
        if variable.is_gauge:
            signals[variable.name] = signal * random.lognormal(0, variable.noise, signal.shape)
        else:
            signal *= _jittered(work, variable.noise, random)
            if len(signal) > 1:
                signal *= random.uniform(1 - variable.noise, 1 + variable.noise, signal.shape)
            increments[variable.name] = signal

    columns = {"vehicle_id": ids[schedule.owner], "time_step": schedule.time_step}
    for variable in profile.variables:
        if variable.is_gauge:
            values = signals[variable.name]
        else:
            values = _accumulate(_tied_increments(variable, increments), schedule)
            faults.add_outliers(values, schedule, variable.outliers_per_readout, random)
            faults.add_resets(values, schedule, profile.resets_per_readout, random)
        values = np.round(values * variable.split_scales.get(split, 1), variable.decimals)
        # Integers are several times faster to write than floats.
        recorded = values if variable.decimals else values.astype(np.int64)
        is_missing = outage_ranks[variable.control_unit] < variable.missing_share
        for name, column in zip(profile.columns_of(variable), recorded, strict=True):
            columns[name] = pa.array(column, mask=is_missing)
    return pa.table(columns)


def _draw_levels(variable: Variable, trait: Floats, random: np.random.Generator) -> Floats:
    """Each vehicle's own rate or level in each column."""
    scores = np.vstack([random.standard_normal((len(variable.medians) - 1, len(trait))), trait])
    return np.c_[list(variable.medians)] * np.exp(np.c_[list(variable.spreads)] * scores)


def _draw_distress(
    profile: Profile, fleet: Vehicles, schedule: Schedule, random: np.random.Generator
) -> Floats:
    """Zero until the warning period, then rising to about 1 at the failure."""
    failure_tick = fleet.failure_tick[schedule.ids][schedule.owner]
    remaining = (failure_tick - schedule.tick) / TICKS_PER_STEP
    loudness = random.uniform(*_WARNING_LOUDNESS_RANGE, len(schedule.ids))[schedule.owner]
    return loudness * np.maximum(0, 1 - remaining / profile.warning_period)


def _jittered(amounts: Floats, noise: float, random: np.random.Generator) -> Floats:
    """Gamma-process increments: right on average, and mostly noise over a short gap."""
    return random.gamma(amounts / noise**2, noise**2)


def _tied_increments(variable: Variable, increments: dict[str, Floats]) -> Floats:
    own = increments[variable.name]
    if variable.tied_to is None:
        return own
    counter, multiple = variable.tied_to
    # A gap in which the histogram drew nothing at all is shared evenly among its bins.
    weights = own + np.finfo(np.float32).tiny
    return weights * (multiple * increments[counter] / weights.sum(axis=0))


def _accumulate(increments: Floats, schedule: Schedule) -> Floats:
    """Running totals that start afresh with each vehicle."""
    histories = np.split(increments, schedule.first_rows[1:], axis=1)
    return np.hstack([history.cumsum(axis=1) for history in histories])
