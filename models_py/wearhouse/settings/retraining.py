"""The `retrain` section: when a refresh trains a new model. By default it never does."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from wearhouse.settings.base import Count, Section
from wearhouse.settings.durations import in_unit

Days = Annotated[float, BeforeValidator(lambda value: in_unit(value, "days")), Field(ge=0)]


class RetrainSettings(Section):
    """The model's age, count of new failures or drift at which a refresh retrains."""

    model_age: Days | None = None
    new_failures: Count | None = None
    drift: float | None = Field(None, gt=0)
