"""A fitted pair of boosters with all that they need to read a fleet, and their outputs."""

from dataclasses import dataclass

import lightgbm
import numpy as np
import pyarrow as pa

from wearhouse.hazard.attributes import Attribute, encode_attributes
from wearhouse.hazard.boosting import Inputs, Taming, in_interval, predict
from wearhouse.hazard.candidates import READOUTS, Feature
from wearhouse.hazard.conditions import Conditions
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.helpers.arrays import Floats
from wearhouse.settings.root import Settings


@dataclass(frozen=True)
class Outputs:
    """The trees' raw predictions, from which the calibration draws a curve."""

    values: Floats
    """[point, output]."""

    def __getitem__(self, rows: np.ndarray | slice) -> "Outputs":
        return Outputs(self.values[rows])

    @property
    def hazard_logits(self) -> Floats:
        """The log-odds of a repair in each interval, as [point, interval]."""
        return self.values[..., :-2]

    @property
    def log_life(self) -> Floats:
        """The median time to failure, on the scale of `failure_time.log_time`."""
        return self.values[..., -2]

    @property
    def log_readouts(self) -> Floats:
        """The logarithm of the number of readouts that the life has had."""
        return self.values[..., -1]

    @classmethod
    def zeros(cls, count: int, settings: Settings) -> "Outputs":
        """Allocate the outputs for `count` scoring points."""
        return cls(np.zeros((count, len(settings.fleet.interval_ends) + 2)))


@dataclass(frozen=True)
class Trees:
    """The hazard and life boosters as text. Their inputs are attributes, then features."""

    attributes: list[Attribute]
    features: list[Feature]
    conditions: Conditions | None
    hazard: str
    life: str
    life_start: float
    taming: Taming

    def outputs(self, inputs: Inputs, settings: Settings) -> Outputs:
        """Predict each interval's hazard and the time to failure for rows of inputs."""
        threads = settings.thread_count
        hazard, life = self.boosters
        logits = [
            predict(hazard, in_interval(inputs, interval), threads, raw_score=True)
            for interval in range(len(settings.fleet.interval_ends))
        ]
        log_life = self.life_start + predict(life, self.taming.of(inputs), threads)
        readouts = inputs[:, len(self.attributes) + self.features.index(READOUTS)]
        return Outputs(np.column_stack([*logits, log_life, np.log(readouts.astype(float))]))

    def subjects(self, fleet: Fleet) -> list[str]:
        """Return the user's name for the attribute or signal behind each input."""
        names = {row["column_name"]: row["name"] for row in fleet.input_columns.to_pylist()}
        return [names[a.column] for a in self.attributes] + [f.subject for f in self.features]

    @property
    def boosters(self) -> tuple[lightgbm.Booster, lightgbm.Booster]:
        """The hazard booster and the life booster, parsed anew on each use."""
        return lightgbm.Booster(model_str=self.hazard), lightgbm.Booster(model_str=self.life)


def with_attributes(
    values: Inputs, attributes: list[Attribute], fleet: Fleet, points: pa.Table
) -> Inputs:
    """Return the trees' inputs: the encoded attributes, then the features' `values`."""
    return np.hstack([encode_attributes(attributes, fleet.assets, points), values])
