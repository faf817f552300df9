"""Write a draft as commented YAML, in which the user's names stay text."""

import math
import re
from pathlib import Path
from typing import TypeVar

import jinja2
import yaml
from pydantic import ValidationError

from wearhouse.errors import WearhouseError
from wearhouse.onboarding.draft import Draft
from wearhouse.settings.base import Section
from wearhouse.settings.root import Settings

_LONGEST_INLINE_LIST = 80
_Section = TypeVar("_Section", bound=Section)


def render(draft: Draft) -> str:
    """Fill in the draft's template, and return the text of `wearhouse.yml`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("presets")),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"yaml": inline, "paths": _paths}
    return environment.get_template(f"{draft.preset}.yml.j2").render(draft.values)


def validated(text: str) -> Settings:
    """Parse rendered settings, and raise if they are not valid."""
    return checked(Settings, yaml.safe_load(text))


def checked(section: type[_Section], values: object) -> _Section:
    """Validate a section of the settings, and raise its first problem as a one-line error."""
    try:
        return section.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(str(part) for part in problem["loc"] if str(part).isidentifier())
        message = problem["msg"].removeprefix("Value error, ").rstrip(".")
        raise WearhouseError(f"{key}: {message}.") from None


def _paths(names: object) -> str:
    """Write file names as YAML: one alone, a few inline, and many one to a line."""
    if not isinstance(names, list):
        return f" {inline(names)}"
    if len(names) == 1 or len(inline(names)) < _LONGEST_INLINE_LIST:
        return f" {inline(names[0] if len(names) == 1 else names)}"
    return "".join(f"\n      - {inline(name)}" for name in names)


def inline(value: object) -> str:
    """Write a value as one line of YAML, quoting text such as `171_0` that would change."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, str):
        is_simple = re.fullmatch(r"([^\W\d]|/|\d+ [a-z])([\w./* -]*[\w*])?", value)
        if not is_simple or yaml.safe_load(value) != value:
            return yaml.safe_dump(
                value, default_style='"', allow_unicode=True, width=math.inf
            ).strip()
        return value
    return yaml.safe_dump(value).removesuffix("...\n").strip()
