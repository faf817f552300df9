"""Tell counters from gauges by how each signal moves within an asset."""

from dataclasses import dataclass

from wearhouse.ingest.formats.names import listed
from wearhouse.onboarding.draft import Draft
from wearhouse.onboarding.histories import History

# A counter falls only when it is reset; a gauge falls about as often as it rises.
_MOST_FALLS = 0.1


@dataclass(frozen=True)
class Movement:
    """How often a signal rises and falls between an asset's readouts."""

    signal: str
    rises: int
    falls: int

    @classmethod
    def of(cls, history: History) -> "Movement":
        """Count the rises and falls in a signal's sampled histories."""
        steps = history.values.dropna().groupby(history.rows["asset"]).diff()
        return cls(history.column.name, int((steps > 0).sum()), int((steps < 0).sum()))

    @property
    def is_counter(self) -> bool:
        """Whether the signal rises, and hardly ever falls."""
        return self.rises > 0 and self.falls <= _MOST_FALLS * (self.rises + self.falls)

    @property
    def evidence(self) -> str:
        """The counts in words, for a comment in the settings."""
        changes = self.rises + self.falls
        return f"falls in {self.falls:,} of {changes:,} changes" if changes else "never changes"


def sort_signals(draft: Draft, signals: list[History]) -> None:
    """Divide the signals into counters and gauges, and note both in the draft."""
    movements = list(map(Movement.of, signals))
    counters = [movement for movement in movements if movement.is_counter]
    gauges = [movement for movement in movements if not movement.is_counter]
    draft.values |= {"counters": counters, "gauges": gauges}
    reason = " (they hardly ever fall)" * bool(counters)
    draft.findings["Counters"] = listed([movement.signal for movement in counters]) + reason
    draft.findings["Gauges"] = listed([movement.signal for movement in gauges])
