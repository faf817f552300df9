"""A fitted pair of boosters with all that they need to read a fleet, kept as text."""

import json
from dataclasses import asdict, dataclass

import lightgbm
import numpy as np
import pyarrow as pa

from wearhouse.fleet.attributes import Attribute, encode_attributes
from wearhouse.fleet.boosting import Inputs, in_interval, predict
from wearhouse.fleet.candidates import Feature
from wearhouse.fleet.conditions import Conditions
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.scales import Scales
from wearhouse.fleet.windows import Floats
from wearhouse.settings.root import Settings


@dataclass(frozen=True)
class Outputs:
    """Before calibration."""

    hazard_logits: Floats
    """[moment, interval]."""
    life: Floats
    """As a share of the cap."""

    def __getitem__(self, rows: np.ndarray) -> "Outputs":
        return Outputs(self.hazard_logits[rows], self.life[rows])


@dataclass(frozen=True)
class Trees:
    """Their inputs are the attributes, then the features."""

    attributes: list[Attribute]
    features: list[Feature]
    conditions: Conditions | None
    usual_values: list[float]
    hazard: str
    life: str

    def as_text(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_text(cls, text: str) -> "Trees":
        stored = json.loads(text)
        typed = {
            "attributes": [Attribute(**fields) for fields in stored["attributes"]],
            "features": [Feature(**fields) for fields in stored["features"]],
            "conditions": stored["conditions"] and Conditions(**stored["conditions"]),
        }
        return cls(**stored | typed)

    def inputs(self, fleet: Fleet, moments: pa.Table, scales: Scales) -> Inputs:
        values = fleet.features(moments, self.features, self.conditions, scales)
        return with_attributes(values, self.attributes, fleet, moments)

    def outputs(self, inputs: Inputs, settings: Settings) -> Outputs:
        threads = settings.thread_count
        hazard, life = self.boosters
        logits = [
            predict(hazard, in_interval(inputs, interval), threads, raw_score=True)
            for interval in range(len(settings.fleet.horizons))
        ]
        return Outputs(np.column_stack(logits), predict(life, inputs, threads))

    @property
    def boosters(self) -> tuple[lightgbm.Booster, lightgbm.Booster]:
        return lightgbm.Booster(model_str=self.hazard), lightgbm.Booster(model_str=self.life)


def with_attributes(
    values: Inputs, attributes: list[Attribute], fleet: Fleet, moments: pa.Table
) -> Inputs:
    return np.hstack([encode_attributes(attributes, fleet.assets, moments["asset_id"]), values])
