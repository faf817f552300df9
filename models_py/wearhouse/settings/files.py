"""The `files` section: what a file's own content may leave open."""

from typing import Literal

from wearhouse.settings.base import Section


class FileSettings(Section):
    date_order: Literal["day_first", "month_first"] | None = None
