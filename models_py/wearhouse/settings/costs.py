"""The prices by which a fleet's work is decided."""

from typing import Self

from pydantic import model_validator

from wearhouse.settings.base import Price, Section


class Costs(Section):
    """One pair of prices: of a failure and planned work, or of a miss and a false alarm."""

    failure: Price | None = None
    planned: Price | None = None
    miss: Price | None = None
    false_alarm: Price | None = None

    @model_validator(mode="after")
    def _is_one_pair(self) -> Self:
        given = set(self.model_dump(exclude_none=True))
        if given not in ({"failure", "planned"}, {"miss", "false_alarm"}):
            raise ValueError("give `failure` and `planned`, or else `miss` and `false_alarm`")
        if self.planned == 0:
            raise ValueError("`planned` must be above 0: a free replacement is always due")
        return self

    def by_class(self, class_count: int) -> list[list[float]] | None:
        """Return the cost matrix of `miss` and `false_alarm`, or None for the other pair."""
        if self.miss is None or self.false_alarm is None:
            return None
        classes = range(class_count)
        needless = [0, *[self.false_alarm] * (class_count - 1)]
        return [needless, *([self.miss * (p < a) for p in classes] for a in classes[1:])]


PLACEHOLDER_COSTS = Costs(failure=1000, planned=100)


def placeholder_prices(class_count: int) -> list[list[float]]:
    """Return SCANIA's five-class cost matrix, or its pattern for any other class count."""

    def price(classes_late: int) -> float:
        if classes_late > 0:
            return 100 * (classes_late + 1)
        return 6 - classes_late if classes_late else 0

    classes = range(class_count)
    return [[price(actual - predicted) for predicted in classes] for actual in classes]
