"""A log-logistic time to failure, learned from censored lives: an accelerated failure time."""

from functools import partial

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, softplus

from wearhouse.hazard.survival import Outcomes
from wearhouse.helpers.arrays import Floats
from wearhouse.settings.fleet import FleetSettings

_SPREADS = 0.02, 5.0


def log_time(times: Floats, fleet: FleetSettings) -> Floats:
    """Return log(1 + time / first interval), the scale on which life is modelled."""
    return np.log1p(times / fleet.interval_ends[0])


class CensoredLoss:
    """The negative log-likelihood of outcomes, given the median of each one's `log_time`.

    A life past the cap counts as censored there. The spread follows the medians: each call moves
    it a step towards its best value.
    """

    def __init__(self, outcomes: Outcomes, fleet: FleetSettings, spread: float = 1) -> None:
        reach = max(fleet.life_cap, fleet.horizons[-1])
        self._times = log_time(np.minimum(outcomes.time_left, reach), fleet)
        self._failed = (outcomes.was_repaired & (outcomes.time_left <= reach)).astype(float)
        self._weight = outcomes.weight / outcomes.weight.mean()
        self._failures = (self._weight * self._failed).sum()
        self.spread = spread

    def mean(self, medians: Floats) -> float:
        """Return the mean loss at these medians, after a step of the spread."""
        self._residuals(medians)
        return self._mean(medians, self.spread)

    def slopes(self, medians: Floats) -> tuple[Floats, Floats]:
        """Return the gradient and curvature for boosting, scaled by the squared spread."""
        spread = self.spread
        reached, pull = self._residuals(medians)
        # The true curvature vanishes for a failure that nothing foretold, and the step would leap.
        curvature = np.maximum((1 + self._failed) * reached * (1 - reached), np.abs(pull) / 4)
        return -spread * pull * self._weight, curvature * self._weight

    def best_spread(self, medians: Floats) -> float:
        """Return the spread that minimises the loss at these medians."""
        loss = partial(self._mean, medians)
        return float(minimize_scalar(loss, bounds=_SPREADS, options={"xatol": 1e-3}).x)

    def best_constant(self) -> float:
        """Return the best single median for all outcomes, and set the spread to match."""
        guess, bounds = [self._times.mean(), 1], [(0, 50), _SPREADS]
        found = minimize(
            lambda pair: self._mean(*pair), guess, method="SLSQP", bounds=bounds, tol=1e-5
        )
        median, self.spread = found.x.tolist()
        return median

    def _mean(self, medians: Floats | float, spread: float) -> float:
        errors = (self._times - medians) / spread
        losses = (1 + self._failed) * softplus(errors) - self._failed * errors
        return ((self._weight * losses).sum() + self._failures * np.log(spread)) / len(errors)

    def _residuals(self, medians: Floats) -> tuple[Floats, Floats]:
        """Each outcome's place in its distribution, and how hard it pulls its median up."""
        errors = (self._times - medians) / self.spread
        reached = expit(errors)
        pull = (1 + self._failed) * reached - self._failed
        if self._failures:
            excess = np.clip((self._weight * errors * pull).sum() / self._failures, 0.5, 2)
            self.spread = float(np.clip(self.spread * excess**0.3, *_SPREADS))
        return reached, pull
