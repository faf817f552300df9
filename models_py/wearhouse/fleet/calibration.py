"""From the trees' outputs to probabilities and life intervals that hold on unseen assets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit
from threadpoolctl import threadpool_limits

from wearhouse.fleet.survival import Outcomes, class_probabilities
from wearhouse.fleet.trees import Outputs
from wearhouse.fleet.windows import Floats
from wearhouse.settings.fleet import FleetSettings

_BAND_COVERAGES = (0.8, 0.775, 0.75)
_LIFE_BANDS = 20
# How firmly each regression is held to "change nothing", in assets' worth of evidence.
_CALIBRATION_PULL = 0.02
_PRIOR_PULL = 2
_PRIOR_REPAIRS = 5


@dataclass(frozen=True)
class Calibration:
    """Learned from out-of-fold outputs."""

    corrections: list[list[float]]
    """[interval, term]: added to the hazard's logit."""
    life_bands: list[list[float]]
    """[predicted, low, high] shares of the cap, at increasing predictions."""

    @classmethod
    def fit(cls, outputs: Outputs, outcomes: Outcomes, fleet: FleetSettings) -> "Calibration":
        is_known, is_repair = outcomes.by_interval(fleet.horizons)
        corrections = [
            _regress(
                _terms(outputs, interval)[rows],
                outputs.hazard_logits[rows, interval],
                is_repair[rows, interval],
                outcomes.weight[rows] * ("calibration" not in fleet.leave_out),
                _CALIBRATION_PULL,
            )
            for interval, rows in enumerate(is_known.T)
        ]
        life, weight = outcomes.capped_life(fleet.life_cap)
        known, life, weight = (
            outputs[weight > 0],
            life[weight > 0] / fleet.life_cap,
            weight[weight > 0],
        )
        # Lives at the cap are covered more often than asked, so the bands may ask a little less.
        for coverage in _BAND_COVERAGES:
            calibration = cls(corrections, _life_bands(known.life, life, weight, coverage))
            _, low, high = calibration.lives(known, 1)
            if (
                np.average((low <= life) & (life <= high), weights=weight)
                < _BAND_COVERAGES[0] + 0.02
            ):
                break
        return calibration

    def probabilities(self, outputs: Outputs) -> Floats:
        added = [(_terms(outputs, n) * own).sum(axis=1) for n, own in enumerate(self.corrections)]
        return class_probabilities(expit(outputs.hazard_logits + np.column_stack(added)))

    def lives(self, outputs: Outputs, cap: float) -> tuple[Floats, Floats, Floats]:
        """The estimate, and the two ends of its interval."""
        predicted, lows, highs = self.life_bands
        low = np.minimum(outputs.life, np.interp(outputs.life, [0, *predicted], [0, *lows]))
        high = np.maximum(outputs.life, np.interp(outputs.life, predicted, highs))
        return cap * outputs.life, cap * low, cap * high


@dataclass(frozen=True)
class Prior:
    """How risk and class mix differ at the moments when assets are really scored."""

    correction: list[float]
    centres: list[float]
    age_spread: float
    class_ratios: list[float]

    @classmethod
    def fit(cls, probabilities: Floats, ages: Floats, classes: NDArray[np.int64]) -> "Prior":
        odds, is_repair = _risk_logit(probabilities), classes > 0
        centres = [np.average(odds, weights=expit(odds)), np.median(ages)]
        blank = cls([], list(map(float, centres)), float(ages.std()) or 1, [])
        terms = blank._terms(odds, ages)
        correction = _regress(terms, odds, is_repair, np.ones(len(ages)), _PRIOR_PULL)
        found = np.bincount(classes, minlength=probabilities.shape[1])[1:]
        expected = _class_mix(probabilities[is_repair, 1:]).sum(axis=0)
        ratios = (found + _PRIOR_REPAIRS) / (expected + _PRIOR_REPAIRS)
        return cls(correction, blank.centres, blank.age_spread, ratios.tolist())

    def correct(self, probabilities: Floats, ages: Floats) -> Floats:
        odds = _risk_logit(probabilities)
        risk = expit(odds + (self._terms(odds, ages) * self.correction).sum(axis=1))
        return np.c_[1 - risk, risk[:, None] * _class_mix(probabilities[:, 1:] * self.class_ratios)]

    def _terms(self, odds: Floats, ages: Floats) -> Floats:
        age = ((ages - self.centres[1]) / self.age_spread).clip(-3, 3)
        return np.column_stack([np.ones(len(odds)), odds - self.centres[0], age])


def _terms(outputs: Outputs, interval: int) -> Floats:
    """The life model sees further ahead than the hazards, and steadies them."""
    odds, life = outputs.hazard_logits, outputs.life
    log_life = np.log(life + 0.02)
    terms = [odds[:, interval], odds.mean(axis=1), life, log_life, log_life**2]
    return np.column_stack([np.ones(len(life)), *terms])


# The optimiser would wake a BLAS thread on every core, only for them to spin.
@threadpool_limits.wrap(limits=1, user_api="blas")
def _regress(
    terms: Floats, offset: Floats, is_repair: NDArray[np.bool_], weight: Floats, pull: float
) -> list[float]:
    """Ridge logistic regression with an offset. It sums without BLAS, to be repeatable."""
    sign, columns = np.where(is_repair, 1, -1), np.ascontiguousarray(terms.T)

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        margin = sign * (offset + (columns * coefficients[:, None]).sum(axis=0))
        slope = -(columns * (weight * sign * expit(-margin))).sum(axis=1)
        penalty = pull * (coefficients**2).sum() / 2
        return penalty - (weight * log_expit(margin)).sum(), slope + pull * coefficients

    return minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x.tolist()


def _life_bands(
    predicted: Floats, lives: Floats, weight: Floats, coverage: float
) -> list[list[float]]:
    bands = np.array_split(np.argsort(predicted, kind="stable"), min(_LIFE_BANDS, len(lives)))
    rows = [[predicted[b].mean(), *_interval(lives[b], weight[b], coverage)] for b in bands]
    return np.array(rows).T.tolist()


def _interval(lives: Floats, weight: Floats, coverage: float) -> Floats:
    """Central, unless lives at the cap leave no upper tail: then the lower takes all of it."""
    tail = (1 - coverage) / 2
    is_at_cap = np.average(lives >= 1, weights=weight) > tail
    shares = [2 * tail, 1] if is_at_cap else [tail, 1 - tail]
    return np.quantile(lives, shares, weights=weight, method="inverted_cdf")


def _risk_logit(probabilities: Floats) -> Floats:
    return logit(probabilities[:, 1:].sum(axis=1).clip(1e-9, 1 - 1e-9))


def _class_mix(probabilities: Floats) -> Floats:
    return probabilities / probabilities.sum(axis=1, keepdims=True).clip(1e-300)
