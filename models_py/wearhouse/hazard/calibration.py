"""From the trees' outputs to a survival curve that holds on unseen assets.

The curve starts as the log-logistic one around the predicted time to failure. A discrete-time
hazard model, fitted to out-of-fold outputs, then adds smooth corrections to each step's log-odds.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from scipy.special import expit, softplus

from wearhouse.hazard.curves import Curves, curve_times
from wearhouse.hazard.failure_time import CensoredLoss, log_time
from wearhouse.hazard.regression import regress
from wearhouse.hazard.survival import Outcomes
from wearhouse.hazard.trees import Outputs
from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.settings.fleet import FleetSettings
from wearhouse.settings.root import Settings

Term = tuple[NDArray[Any], Floats | float]
"""A correction is a broken line in the first value, times the second."""

_SAMPLED_FAILURES, _SAMPLED_SURVIVALS = 12_000, 24_000
_KNOTS = 6
# A life's readouts all end in the same failure, so together they are worth only a few.
_WORTH_OF_A_FAILURE = 4
_SMOOTHING, _SHRINKING, _STEP_SHRINKING = 1.0, 0.05, 4.0
_CURVES_AT_ONCE = 2000


@dataclass(frozen=True)
class Calibration:
    """The fitted map from the trees' outputs to survival curves."""

    spread: float
    """The scale parameter of the log-logistic curve."""
    life_range: tuple[float, float]
    """The predicted times to failure that were seen. A line in a leaf can run far past them."""
    usual_logits: list[float]
    """The median hazard log-odds of each interval."""
    knots: list[list[float]]
    """[term, knot], as are the corrections."""
    corrections: list[list[float]]

    def curves(self, outputs: Outputs, quiet_for: Floats, fleet: FleetSettings) -> Curves:
        """Return survival curves that start `quiet_for` after each readout, given survival."""
        times = curve_times(fleet)
        hazards = np.empty((len(quiet_for), len(times) - 1))
        steps = np.arange(len(times) - 1)[None]
        for start in range(0, len(quiet_for), _CURVES_AT_ONCE):
            rows = np.arange(start, min(start + _CURVES_AT_ONCE, len(quiet_for)))[:, None]
            odds, terms = self.terms(outputs, quiet_for, rows, steps, fleet)
            for (value, factor), knots, own in zip(
                terms, self.knots, self.corrections, strict=False
            ):
                odds += factor * np.interp(value, knots, own)
            hazards[rows[:, 0]] = expit(odds)
        return Curves.of_hazards(times, hazards)

    def terms(
        self,
        outputs: Outputs,
        quiet_for: Floats,
        rows: NDArray[np.intp],
        steps: NDArray[np.intp],
        fleet: FleetSettings,
    ) -> tuple[Floats, list[Term]]:
        """Return the uncorrected log-odds of failing in each step, and the correction terms."""
        times, life = curve_times(fleet), outputs.log_life[rows].clip(*self.life_range)
        quiet = quiet_for[rows]
        began, ended = (log_time(quiet + times[steps + n], fleet) for n in (0, 1))
        lateness = (ended - life) / self.spread
        earlier = (began - life) / self.spread
        odds = np.log(np.expm1(lateness - earlier).clip(1e-15)) - softplus(-earlier)

        logits = outputs.hazard_logits[rows] - self.usual_logits
        interval = np.searchsorted(fleet.interval_ends[:-1], quiet + times[steps + 1])
        own_logit = outputs.hazard_logits[rows, interval] - np.take(self.usual_logits, interval)
        alarm, silence = logits.mean(axis=-1), log_time(quiet, fleet)
        ahead, is_quiet = log_time(times[steps + 1], fleet), np.minimum(silence, 1)
        return odds, [
            (steps, 1),
            (ended, 1),
            (lateness, 1),
            (life, 1),
            (alarm, 1),
            (ended, lateness.clip(-8, 4) / 2),
            (ended, alarm / 2),
            (ended, own_logit - alarm),
            (outputs.log_readouts[rows], 1),
            # Where a readout comes only with a change, the lack of one is news too.
            (silence, is_quiet),
            (ahead, is_quiet),
            (silence, is_quiet * alarm / 2),
        ]


class CalibrationFit:
    """A sample of the time steps in which lives were observed, to fit calibrations on."""

    def __init__(
        self,
        outputs: Outputs,
        quiet_for: Floats,
        outcomes: Outcomes,
        failures: int,
        settings: Settings,
    ) -> None:
        fleet, is_fresh = settings.fleet, quiet_for == 0
        life_range = tuple(np.quantile(outputs.log_life, [0.001, 0.98]).tolist())
        medians = outputs.log_life[is_fresh].clip(*life_range)
        spread = CensoredLoss(outcomes[is_fresh], fleet).best_spread(medians)
        usual = np.median(outputs.hazard_logits, axis=0).tolist()
        self._plain = Calibration(spread, life_range, usual, [], [])
        self._is_wanted = "calibration" not in fleet.leave_out

        times = curve_times(fleet)
        is_known, is_repair = outcomes.by_interval(times[1:])
        curves = self._plain.curves(outputs, quiet_for, fleet)
        chance = _chances(curves, is_known, is_repair, outcomes.weight)
        draws = np.random.default_rng(settings.seed).random(chance.shape)
        self._rows, steps = np.nonzero(draws < chance)
        self._is_repair = is_repair[self._rows, steps]
        weight = outcomes.weight[self._rows] / chance[self._rows, steps]
        self._weight = weight * _WORTH_OF_A_FAILURE * failures / weight[self._is_repair].sum()

        self._offset, terms = self._plain.terms(outputs, quiet_for, self._rows, steps, fleet)
        self._knots = [np.arange(len(times) - 1.0), *(_knots_for(*term) for term in terms[1:])]
        self._terms = np.hstack(
            [_basis(*term, own) for term, own in zip(terms, self._knots, strict=True)]
        )
        self._penalty = block_diag(
            _STEP_SHRINKING * np.eye(len(times) - 1), *map(_roughness, self._knots[1:])
        )
        self._start: Floats | None = None

    def fit(self, is_learned: Flags) -> Calibration:
        """Fit the corrections to the outcomes that `is_learned` marks."""
        if not self._is_wanted:
            return self._plain
        own = is_learned[self._rows]
        self._start = regress(
            self._terms[own],
            self._offset[own],
            self._is_repair[own],
            self._weight[own],
            self._penalty,
            self._start,
        )
        corrections = np.split(self._start, np.cumsum([len(knots) for knots in self._knots[:-1]]))
        return replace(
            self._plain,
            knots=[knots.tolist() for knots in self._knots],
            corrections=[own.tolist() for own in corrections],
        )


def _chances(curves: Curves, is_known: Flags, is_repair: Flags, weight: Floats) -> Floats:
    """[outcome, step]: the chance of being sampled."""
    # A step that was survived says most where a failure was to be expected.
    surprise = np.sqrt(np.diff(curves.risks, axis=1) / (1 - curves.risks[:, :-1]).clip(1e-9))
    survivals = (surprise + surprise.mean() / 2) * (is_known & ~is_repair) * weight[:, None]
    failures = is_repair * weight[:, None]
    return np.minimum(
        1,
        _SAMPLED_FAILURES * failures / failures.sum()
        + _SAMPLED_SURVIVALS * survivals / survivals.sum(),
    )


def _knots_for(values: Floats, factor: Floats | float) -> Floats:
    """Knots that are evenly spaced over the values at which the term has any effect."""
    used = values[np.broadcast_to(factor, values.shape) != 0]
    if not len(used):
        return np.zeros(1)
    low, high = np.quantile(used, [0.002, 0.998])
    return np.unique(np.linspace(low, high, _KNOTS))


def _basis(values: Floats, factor: Floats | float, knots: Floats) -> Floats:
    return np.column_stack([factor * np.interp(values, knots, peak) for peak in np.eye(len(knots))])


def _roughness(knots: Floats) -> Floats:
    """A penalty on bends, and a slight one on size (Eilers and Marx, 1996)."""
    bends = np.diff(np.eye(len(knots)), 2, axis=0)
    return _SMOOTHING * bends.T @ bends + _SHRINKING * np.eye(len(knots))
