"""The `fleet` section. Its defaults are those of the SCANIA Component X data set."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from wearhouse.settings.base import (
    Calculators,
    Count,
    Files,
    Names,
    OneOrMore,
    Price,
    Section,
    distinct,
)
from wearhouse.settings.comparison import ComparisonSettings
from wearhouse.settings.costs import PLACEHOLDER_COSTS, Costs, placeholder_prices
from wearhouse.settings.durations import SECONDS, Unit, amount_and_unit, in_unit

DEFAULT_MODEL = "hazard"
MOST_HORIZONS = 30
_LENGTHS_OF_TIME = (
    *("horizons", "label_horizons", "max_remaining_life", "resample", "silent_after"),
    *("review_every", "notice"),
)
Idea = Literal[
    "levels",
    "lifetime_rates",
    "windows",
    "drift",
    "changes",
    "cadence",
    "attributes",
    "conditions",
    "censored_tails",
    "asset_weights",
    "calibration",
    "prior",
]


def _ascending(values: list[Any]) -> list[Any]:
    return sorted(distinct(values))


Horizons = Annotated[
    list[Annotated[float, Field(gt=0)]],
    OneOrMore,
    Field(min_length=1, max_length=MOST_HORIZONS),
    AfterValidator(_ascending),
]
WindowSizes = Annotated[list[Count], Field(min_length=1), AfterValidator(_ascending)]


class SplitFiles(Section):
    """The files that any split may have, and a prefix for its asset ids."""

    readouts: Files
    attributes: Files | None = None
    id_prefix: str = ""


class TrainingFiles(SplitFiles):
    """The training split's files, and where its failures are recorded."""

    outcomes: Files | None = None
    events: Files | None = None
    run_to_failure: bool = False


class LabelledFiles(SplitFiles):
    """A validation or test split's files, with its true classes or remaining lives."""

    labels: Files | None = None
    remaining_life: str | None = None

    @model_validator(mode="after")
    def _one_source_of_labels(self) -> Self:
        if self.labels and self.remaining_life:
            raise ValueError("give `labels` or `remaining_life`, not both")
        return self


class FleetSettings(Section):
    """A fleet's files and columns, its horizons and prices, and how its model is trained."""

    train: TrainingFiles | None = None
    validation: LabelledFiles | None = None
    test: LabelledFiles | None = None
    actions: Files | None = None
    held_out_share: float = Field(0.2, ge=0, lt=1)

    asset: str = "vehicle_id"
    time: str = "time_step"
    time_unit: Unit | None = None
    signal: str | None = None
    value: str | None = None
    failure: str | None = None
    outcome_time: str = "length_of_study_time_step"
    outcome_repaired: str = "in_study_repair"
    label: str = "class_label"
    header: Names | None = None
    counters: Literal["all"] | list[str] = "all"
    attributes: Names = []
    ignore: Names = []
    trusted: Names = []
    resample: float | None = Field(None, gt=0)
    silent_after: float | None = Field(None, gt=0)

    event_asset: str | None = None
    event_time: str | None = None
    event_id: str | None = None
    event_kind: str | None = None
    event_filter: dict[str, Names] = {}
    repairs: Names = []
    replacements: Names = []
    retirements: Names = []
    other_events: Names = []

    label_horizons: Horizons | None = None
    horizons: Horizons = Field([6, 12, 24, 48], validate_default=True)
    costs: Costs | None = None
    cost_matrix: list[list[Price]] | None = None
    review_every: float | None = Field(None, gt=0)
    notice: float = Field(0, ge=0)

    window_sizes: WindowSizes = [4, 8, 16, 32, 48]
    stride: Count = 4
    features: Calculators = [
        "mean",
        "standard_deviation",
        "maximum",
        {"linear_trend": {"attr": "slope"}},
    ]
    feature_engine: Literal["kernels", "tsfresh"] = "kernels"
    max_features: Count = 60
    max_training_rows: int = Field(100_000, ge=100)
    max_remaining_life: float | None = Field(None, gt=0)
    correct_scales: bool = False
    leave_out: Annotated[list[Idea], OneOrMore] = []
    capacity: Count | None = None

    comparison: ComparisonSettings = ComparisonSettings()
    deploy: str = DEFAULT_MODEL

    _has_implied_unit: bool = PrivateAttr(False)

    @model_validator(mode="wrap")
    @classmethod
    def _in_one_unit(cls, data: Any, validate: ValidatorFunctionWrapHandler) -> Self:
        """Convert all lengths of time to `time_unit`, else the horizons' largest, else days."""
        if not isinstance(data, dict):
            return validate(data)
        lengths = {key: data[key] for key in _LENGTHS_OF_TIME if key in data}
        units = {key: _units(value) for key, value in lengths.items()}
        if not any(units.values()):
            return validate(data)
        given: Any = data.get("time_unit")
        implied: Unit = max(units.get("horizons", []), key=lambda u: SECONDS[u], default="days")
        unit = given or implied
        converted = in_unit(list(lengths.values()), given if given in list(SECONDS) else implied)
        fleet = validate(data | dict(zip(lengths, converted, strict=True)) | {"time_unit": unit})
        fleet._has_implied_unit = not given
        return fleet

    @field_validator("comparison")
    @classmethod
    def _one_weight_per_class(
        cls, comparison: ComparisonSettings, info: ValidationInfo
    ) -> ComparisonSettings:
        size = len(info.data.get("horizons", [])) + 1
        if comparison.class_weights and len(comparison.class_weights) != size:
            raise ValueError(f"class_weights needs {size} weights, one for each class")
        return comparison

    @field_validator("deploy")
    @classmethod
    def _is_a_model(cls, name: str, info: ValidationInfo) -> str:
        comparison = info.data.get("comparison")
        if name != DEFAULT_MODEL and comparison and not comparison.members_of(name):
            raise ValueError(
                f"{name!r} is neither {DEFAULT_MODEL} nor a model that fleet.comparison yields, "
                f"such as {comparison.strategies[0]}/{comparison.models[0]}"
            )
        return name

    @field_validator("horizons")
    @classmethod
    def _labels_can_tell_them_apart(
        cls, horizons: list[float], info: ValidationInfo
    ) -> list[float]:
        made_for = info.data.get("label_horizons")
        splits = [info.data.get("validation"), info.data.get("test")]
        labelled = any(split and split.labels for split in splits)
        if labelled and made_for and not set(horizons) <= set(made_for):
            raise ValueError(
                f"the label files only tell {', '.join(f'{h:g}' for h in made_for)} apart "
                "(fleet.label_horizons); choose among those, or remove the `labels` lines to "
                "test on held-out training assets"
            )
        return horizons

    @field_validator("cost_matrix")
    @classmethod
    def _one_row_and_column_per_class(
        cls, matrix: list[list[float]] | None, info: ValidationInfo
    ) -> list[list[float]] | None:
        if matrix is not None and "horizons" in info.data:
            size = len(info.data["horizons"]) + 1
            if [len(row) for row in matrix] != [size] * size:
                raise ValueError(
                    f"needs {size} rows of {size} prices: one for each horizon, and one for class 0"
                )
        return matrix

    @model_validator(mode="after")
    def _has_training_files(self) -> Self:
        if self.splits and not self.train:
            raise ValueError("needs `train` beside `validation` or `test`")
        return self

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        if train := self.train:
            sources = train.outcomes, train.events, train.run_to_failure, self.failure
            if sum(map(bool, sources)) != 1:
                raise ValueError(
                    "give one source of failures: train.outcomes, train.events, "
                    "train.run_to_failure or failure"
                )
        if bool(self.signal) != bool(self.value):
            raise ValueError("readouts in long form need both `signal` and `value`")
        if self.costs and self.cost_matrix:
            raise ValueError("give `costs` or `cost_matrix`, not both")
        if self.event_kind and not self.repairs:
            raise ValueError("`event_kind` needs `repairs`: the kinds of event that are failures")
        if not self.event_kind and any(self.event_kinds.values()):
            raise ValueError("lists kinds of event, and so needs `event_kind`: their column")
        distinct([kind.lower() for kinds in self.event_kinds.values() for kind in kinds])
        return self

    @property
    def has_implied_unit(self) -> bool:
        """Whether `time_unit` was inferred from lengths such as `7 days`, and not given."""
        return self._has_implied_unit

    @property
    def event_kinds(self) -> dict[str, list[str]]:
        """The log's values for each kind of event."""
        return {
            "repair": self.repairs,
            "replacement": self.replacements,
            "retirement": self.retirements,
            "other": self.other_events,
        }

    @property
    def class_count(self) -> int:
        """The number of classes: one for each horizon, and class 0."""
        return len(self.horizons) + 1

    @property
    def life_cap(self) -> float:
        """The longest remaining life that is predicted: by default 2.5 longest horizons."""
        return self.max_remaining_life or 2.5 * self.horizons[-1]

    @property
    def review_period(self) -> float:
        """The time between reviews: by default the shortest horizon."""
        return self.review_every or self.horizons[0]

    @property
    def interval_ends(self) -> list[float]:
        """The ends of the hazard intervals: the horizons, and the next review if sooner."""
        return sorted({min(self.notice + self.review_period, self.horizons[0]), *self.horizons})

    @property
    def class_prices(self) -> list[list[float]] | None:
        """The user's own prices by class, if classes are to decide."""
        return self.costs.by_class(self.class_count) if self.costs else self.cost_matrix

    @property
    def prices(self) -> list[list[float]]:
        """Cost of each actual class (row) and predicted class (column)."""
        return self.class_prices or placeholder_prices(self.class_count)

    @property
    def work_prices(self) -> tuple[float | None, float | None]:
        """The price of a breakdown and of a replacement in time; by class, a matrix's corners."""
        if matrix := self.class_prices:
            return matrix[-1][0], matrix[0][-1]
        costs = self.costs or PLACEHOLDER_COSTS
        return costs.failure, costs.planned

    @property
    def non_inputs(self) -> list[str]:
        """Keys, ignored columns, and outcome columns, which would give the answer away."""
        return [*self.key_columns, *self.ignore]

    @property
    def key_columns(self) -> list[str]:
        """The columns that identify a readout or hold its outcome."""
        outcomes = [self.outcome_time, self.outcome_repaired, self.label, self.failure]
        return list(filter(None, [self.asset, self.time, self.signal, self.value, *outcomes]))

    @property
    def splits(self) -> dict[str, SplitFiles]:
        """The files of each split that is given, by its name."""
        named = {"train": self.train, "validation": self.validation, "test": self.test}
        return {split: files for split, files in named.items() if files}


def _units(value: Any) -> list[Unit]:
    entries = value if isinstance(value, list) else [value]
    return [found[1] for entry in entries if (found := amount_and_unit(entry))]
