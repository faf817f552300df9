"""What every step of the study works from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Flags, Floats, matrix
from wearhouse.helpers.digests import digest
from wearhouse.settings.root import Settings
from wearhouse.studies.resumable import Store

TEST = 0
"""The fold of the test rows."""


@dataclass(frozen=True)
class Problem:
    """One target's labelled rows, under one protocol."""

    protocol: str
    target: str
    inputs: Floats
    labels: Flags
    folds: NDArray[np.int64]

    @property
    def is_held_out(self) -> bool:
        """Return whether the test rows are kept out of all fitting."""
        return self.protocol == "held_out"

    @property
    def identity(self) -> dict[str, str]:
        """Return the columns that name this problem in the study's tables."""
        return {"protocol": self.protocol, "target": self.target}

    def key(self, kind: str, *parts: object) -> str:
        """Return the name under which a fit for this problem is kept."""
        return f"{kind}-{digest(self.protocol, self.target, *parts)}"


@dataclass(frozen=True)
class Study:
    """The inputs of a symbolic study, and the store of its fits."""

    settings: Settings
    store: Store
    plan: pa.Table
    rows: pa.Table
    """The model `int_snapshot_variables`, in the order of its draws."""
    names: list[str]
    """Of the inputs, which are the first variables."""

    @cached_property
    def problems(self) -> list[Problem]:
        """Return a problem for each planned protocol and target."""
        variables = matrix(self.rows["variables"])
        draws, is_test = self.rows["draw"].to_numpy(), self.rows["is_test"].to_numpy()
        study, problems = self.settings.snapshots.study, []
        for planned in self.plan.to_pylist():
            answers = variables[:, planned["variable"] - 1]
            rows = np.flatnonzero(~np.isnan(answers))[: study.max_rows]
            labels = answers[rows] == planned["code"]
            folds = deal_folds(draws[rows], labels, ~is_test[rows], study.folds)
            inputs = variables[rows, : len(self.names)]
            problems.append(Problem(planned["protocol"], planned["target"], inputs, labels, folds))
        return problems


def deal_folds(draws: Floats, labels: Flags, is_training: Flags, count: int) -> NDArray[np.int64]:
    """Each class is dealt like cards. Copies of a row have one draw, and so one fold."""
    folds = np.full(len(labels), TEST)
    positive = np.isin(draws, draws[is_training & labels])
    for group in (is_training & positive, is_training & ~positive):
        folds[group] = np.unique(draws[group], return_inverse=True)[1] % count + 1
    return folds


def seed_of(*parts: object) -> int:
    """Return a seed that depends on these values alone."""
    return int(digest(*parts), 16) % 2**31
