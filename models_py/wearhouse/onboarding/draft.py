"""Settings in the making, each with the reason that `init` prints for it."""

from dataclasses import dataclass, field
from typing import Any

from wearhouse.ingest.formats.names import listed


@dataclass
class Draft:
    """The values for a settings template, and the findings that `init` prints."""

    preset: str
    """The template in `presets/`."""
    values: dict[str, Any] = field(default_factory=dict)
    findings: dict[str, str] = field(default_factory=dict)

    def note_left_out(self, reasons: dict[str, str]) -> None:
        """Put these columns under `ignore`, and add a finding for each reason."""
        self.values["ignore"] = reasons
        for reason in dict.fromkeys(reasons.values()):
            names = [name for name in reasons if reasons[name] == reason]
            self.findings[f"Left out ({reason})"] = listed(names, 20)
