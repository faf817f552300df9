"""The `spark` section, which only the target `spark` reads."""

from pydantic import Field, StrictBool

from wearhouse.settings.base import Section


class SparkSettings(Section):
    master: str | None = Field(None, min_length=1)
    """None for this machine."""
    conf: dict[str, StrictBool | str] = {}
