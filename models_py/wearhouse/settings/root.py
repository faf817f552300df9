"""The top level of `wearhouse.yml`."""

import os
import re
from typing import Literal, Self

from pydantic import ByteSize, Field, TypeAdapter, ValidationInfo, field_validator, model_validator

from wearhouse.settings.base import Count, Section
from wearhouse.settings.files import FileSettings
from wearhouse.settings.fleet import DEFAULT_MODEL, FleetSettings
from wearhouse.settings.retraining import RetrainSettings
from wearhouse.settings.snapshots import SnapshotSettings
from wearhouse.settings.spark import SparkSettings


class Settings(Section):
    """All of `wearhouse.yml`."""

    fleet: FleetSettings = FleetSettings()
    snapshots: SnapshotSettings = SnapshotSettings()
    files: FileSettings = FileSettings()
    retrain: RetrainSettings = RetrainSettings()
    spark: SparkSettings = SparkSettings()
    seed: int = Field(0, ge=0, lt=2**31, strict=True)
    protocol: Literal["held_out", "as_published", "both"] = "held_out"
    engine: Literal["numba", "gplearn"] = "numba"
    threads: Count | None = None
    memory_limit: str = "4GB"

    @field_validator("memory_limit")
    @classmethod
    def _has_a_unit(cls, limit: str) -> str:
        if not re.fullmatch(r"\d+(\.\d+)? ?[MGT]i?B", limit, re.IGNORECASE):
            raise ValueError("should be a size such as 800MB or 6GB")
        return limit

    @field_validator("protocol")
    @classmethod
    def _can_deploy(cls, protocol: str, info: ValidationInfo) -> str:
        fleet = info.data.get("fleet")
        if protocol == "as_published" and fleet and fleet.deploy != DEFAULT_MODEL:
            raise ValueError("as_published gives no calibrated risks for fleet.deploy; use both")
        return protocol

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.fleet.train or self.snapshots.files):
            raise ValueError("needs fleet.train or snapshots.files")
        return self

    @property
    def protocols(self) -> list[str]:
        """Return the protocols that the studies run under."""
        return ["held_out", "as_published"] if self.protocol == "both" else [self.protocol]

    @property
    def duckdb_bytes(self) -> int:
        """The rest of `memory_limit` is Python's."""
        return int(TypeAdapter(ByteSize).validate_python(self.memory_limit)) * 2 // 5

    @property
    def thread_count(self) -> int:
        """Return the threads to use: as set, or one for each core that the process may use."""
        if self.threads:
            return self.threads
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
