"""The `spark` section, which only the target `spark` reads."""

from pydantic import Field, StrictBool

from wearhouse.settings.base import Section


class SparkSettings(Section):
    """Which Spark cluster to use, and any Spark properties to set."""

    master: str | None = Field(None, min_length=1)
    """Spark's master URL, or None to run on this machine."""
    conf: dict[str, StrictBool | str] = {}
