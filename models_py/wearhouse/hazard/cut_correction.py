"""Corrections from the risk of a running asset to that of one whose history was cut for a test.

A cut drawn from each history favours short lives, and so finds more assets near a failure.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import expit, logit

from wearhouse.hazard.curves import Curves
from wearhouse.hazard.regression import regress
from wearhouse.hazard.survival import Outcomes
from wearhouse.hazard.trees import Outputs
from wearhouse.helpers.arrays import Floats
from wearhouse.settings.fleet import FleetSettings

# How firmly each regression is held to "change nothing", in assets' worth of evidence.
_CUT_PULL = 0.05
_PRIOR_PULL = 2
_PRIOR_REPAIRS = 5


@dataclass(frozen=True)
class CutCorrection:
    """A correction of class probabilities for histories that were cut at a random point.

    It is learned out of fold, with each asset weighing the same however long its history.
    """

    corrections: list[list[float]]
    """[interval, term]: added to the log-odds of a repair in each interval between horizons."""

    @classmethod
    def fit(
        cls, probabilities: Floats, outputs: Outputs, points: pa.Table, fleet: FleetSettings
    ) -> "CutCorrection":
        """Fit a penalised logistic regression for each interval between horizons."""
        is_known, is_repair = Outcomes.of(points).by_interval(fleet.horizons)
        weight = points["share_of_asset"].to_numpy() * ("asset_weights" not in fleet.leave_out)
        odds, corrections = _hazard_logits(probabilities), []
        for interval, rows in enumerate(is_known.T):
            terms = _terms(odds, outputs, interval)[rows]
            known = odds[rows, interval], is_repair[rows, interval], weight[rows]
            corrections.append(regress(terms, *known, _CUT_PULL * np.eye(terms.shape[1])).tolist())
        return cls(corrections)

    def correct(self, probabilities: Floats, outputs: Outputs) -> Floats:
        """Return the corrected [point, class] probabilities."""
        odds = _hazard_logits(probabilities)
        added = [
            (_terms(odds, outputs, interval) * own).sum(axis=1)
            for interval, own in enumerate(self.corrections)
        ]
        steps = np.arange(len(added) + 1.0)
        curves = Curves.of_hazards(steps, expit(odds + np.column_stack(added)))
        return curves.class_probabilities(steps[1:].tolist())


@dataclass(frozen=True)
class Prior:
    """A correction for the risk and class mix that the labelled validation assets show."""

    correction: list[float]
    centres: list[float]
    age_spread: float
    class_ratios: list[float]

    @classmethod
    def fit(cls, probabilities: Floats, ages: Floats, classes: NDArray[np.int64]) -> "Prior":
        """Fit the risk by logistic regression on its log-odds and age, and the class ratios."""
        odds, is_repair = _risk_logit(probabilities), classes > 0
        centres = [np.average(odds, weights=expit(odds)), np.median(ages)]
        blank = cls([], list(map(float, centres)), float(ages.std()) or 1, [])
        terms = blank._terms(odds, ages)
        pull = _PRIOR_PULL * np.eye(terms.shape[1])
        correction = regress(terms, odds, is_repair, np.ones(len(ages)), pull).tolist()
        found = np.bincount(classes, minlength=probabilities.shape[1])[1:]
        expected = _class_mix(probabilities[is_repair, 1:]).sum(axis=0)
        ratios = (found + _PRIOR_REPAIRS) / (expected + _PRIOR_REPAIRS)
        return cls(correction, blank.centres, blank.age_spread, ratios.tolist())

    def correct(self, probabilities: Floats, ages: Floats) -> Floats:
        """Return the [point, class] probabilities with their risk and class mix corrected."""
        odds = _risk_logit(probabilities)
        risk = expit(odds + (self._terms(odds, ages) * self.correction).sum(axis=1))
        return np.c_[1 - risk, risk[:, None] * _class_mix(probabilities[:, 1:] * self.class_ratios)]

    def _terms(self, odds: Floats, ages: Floats) -> Floats:
        age = ((ages - self.centres[1]) / self.age_spread).clip(-3, 3)
        return np.column_stack([np.ones(len(odds)), odds - self.centres[0], age])


def _hazard_logits(probabilities: Floats) -> Floats:
    """Turn class probabilities into hazard log-odds, as [point, interval], nearest first."""
    reaching = probabilities.cumsum(axis=1).clip(1e-12)
    return logit((probabilities / reaching)[:, :0:-1].clip(1e-7, 1 - 1e-7))


def _terms(odds: Floats, outputs: Outputs, interval: int) -> Floats:
    """The regressors of one interval. The fewer its readouts, the more a cut asset is at risk."""
    length, own = outputs.log_readouts - 2, odds[:, interval]
    trees = outputs.hazard_logits[:, -odds.shape[1] :]
    terms = [own, odds.mean(axis=1), trees[:, interval], trees.mean(axis=1), length, length**2]
    return np.column_stack([np.ones(len(own)), *terms, length * own.clip(-6, 0) / 4])


def _risk_logit(probabilities: Floats) -> Floats:
    return logit(probabilities[:, 1:].sum(axis=1).clip(1e-9, 1 - 1e-9))


def _class_mix(probabilities: Floats) -> Floats:
    return probabilities / probabilities.sum(axis=1, keepdims=True).clip(1e-300)
