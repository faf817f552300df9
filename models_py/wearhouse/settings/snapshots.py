"""The `snapshots` section: one row for each operation, with a failure flag or failure type."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from wearhouse.settings.base import Count, Names, OneOrMore, Section, distinct

Scaler = Literal["standard", "power", "robust", "min_max", "max_abs", "normalizer", "none"]
Oversampler = Literal["smote", "borderline_smote", "adasyn", "svm_smote", "kmeans_smote"]
Variation = tuple[Scaler, Oversampler]
Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Effort:
    """How many searches and fits the symbolic study may spend."""

    variations: int
    draws: int
    forests: int
    forest_candidates: int
    forest_folds: int


EFFORTS = {
    "default": Effort(variations=10, draws=2, forests=3, forest_candidates=2, forest_folds=3),
    "grid": Effort(variations=35, draws=1, forests=3, forest_candidates=2, forest_folds=3),
    "paper": Effort(variations=35, draws=10, forests=35, forest_candidates=10, forest_folds=5),
}


class StudySettings(Section):
    """The size, search ranges and pass marks of the symbolic study."""

    effort: Literal["default", "grid", "paper"] = "default"
    scalers: Annotated[list[Scaler], OneOrMore, AfterValidator(distinct)] = []
    oversamplers: Annotated[list[Oversampler], OneOrMore, AfterValidator(distinct)] = []
    draws: Count | None = None
    forests: Count | None = None
    forest_candidates: Count | None = None
    formula_parameters: dict[str, Any] = {}
    forest_parameters: dict[str, Annotated[list[Any], OneOrMore]] = {}
    folds: int = Field(5, ge=2, le=20)
    test_share: float = Field(0.3, gt=0, lt=1)
    pass_above: Share = 0.9
    keep_above: Share = 0.95
    max_rows: int = Field(30_000, ge=100)

    @property
    def budget(self) -> Effort:
        """The `effort` preset, with any counts that the user set in its place."""
        preset = EFFORTS[self.effort]
        return Effort(
            len(self._all_variations) if self.scalers or self.oversamplers else preset.variations,
            self.draws or preset.draws,
            self.forests or preset.forests,
            self.forest_candidates or preset.forest_candidates,
            preset.forest_folds,
        )

    @property
    def formula_variations(self) -> list[Variation]:
        """The pairs of scaler and oversampler for which formulas are searched."""
        return self._all_variations[: self.budget.variations]

    @property
    def forest_variations(self) -> list[Variation]:
        """The pairs of scaler and oversampler for which forests are fitted."""
        return self._all_variations[: self.budget.forests]

    @property
    def _all_variations(self) -> list[Variation]:
        """All pairs by diagonals, so that the first few try every scaler and oversampler."""
        scalers = self.scalers or get_args(Scaler)
        oversamplers = self.oversamplers or get_args(Oversampler)
        return [
            (scaler, oversamplers[(position + shift) % len(oversamplers)])
            for shift, (position, scaler) in product(range(len(oversamplers)), enumerate(scalers))
        ]


class RuleSettings(Section):
    """Limits on a rule's size, and on the rows that one search sees."""

    max_nodes: int = Field(40, ge=3, le=80)
    max_rows: int = Field(30_000, ge=1000)


class SnapshotCosts(Section):
    """The prices of a missed failure and of a false alarm."""

    miss: float = Field(gt=0)
    false_alarm: float = Field(gt=0)


class SnapshotSettings(Section):
    """The snapshots' files, targets and columns, and how their rules are learned."""

    files: Names = []
    targets: Annotated[Names, AfterValidator(distinct)] = []
    ignore: Names = []
    codes: dict[str, dict[str, float]] = {}
    derived: dict[str, str] = {}
    costs: SnapshotCosts | None = None
    rules: RuleSettings = RuleSettings()
    study: StudySettings = StudySettings()

    @model_validator(mode="after")
    def _files_and_targets_together(self) -> Self:
        if bool(self.files) != bool(self.targets):
            raise ValueError("needs both `files` and `targets`")
        return self
