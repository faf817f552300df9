"""Building blocks shared by every section of the settings."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from wearhouse.features.calculators import resolve_calculators


class Section(BaseModel):
    """A frozen part of the settings that refuses unknown keys."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _known_calculators(names: list[Any]) -> list[Any]:
    resolve_calculators(names)
    return names


def distinct(values: list[Any]) -> list[Any]:
    """Return the list, or raise ValueError if a value is in it twice."""
    if len(set(values)) < len(values):
        raise ValueError("lists a value twice")
    return values


OneOrMore = BeforeValidator(_as_list)
Calculators = Annotated[
    list[Any], OneOrMore, Field(min_length=1), AfterValidator(_known_calculators)
]
Count = Annotated[int, Field(ge=1, le=10**9, strict=True)]
Price = Annotated[float, Field(ge=0)]
Names = Annotated[list[str], OneOrMore]
Files = Annotated[list[str], OneOrMore, Field(min_length=1)]
