"""Building blocks shared by every section of the settings."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Count = Annotated[int, Field(ge=1, strict=True)]
Price = Annotated[float, Field(ge=0)]
Names = Annotated[list[str], BeforeValidator(_as_list)]
Files = Annotated[list[str], BeforeValidator(_as_list), Field(min_length=1)]
