"""The top level of `wearhouse.yml`."""

import os
import re

from pydantic import Field, field_validator

from wearhouse.settings.base import Count, Section
from wearhouse.settings.fleet import FleetSettings


class Settings(Section):
    fleet: FleetSettings
    seed: int = Field(0, ge=0, lt=2**31, strict=True)
    threads: Count | None = None
    memory_limit: str = "3GB"

    @field_validator("memory_limit")
    @classmethod
    def _has_a_unit(cls, limit: str) -> str:
        if not re.fullmatch(r"\d+(\.\d+)? ?[MGT]i?B", limit, re.IGNORECASE):
            raise ValueError("should be a size such as 800MB or 6GB")
        return limit

    @property
    def thread_count(self) -> int:
        if self.threads:
            return self.threads
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
