"""Read YAML files, and turn what is wrong with the settings into one line."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from wearhouse.errors import WearhouseError
from wearhouse.settings.base import Section
from wearhouse.settings.root import Settings

_PLAIN_SPELLINGS = {
    "int": r"[-+]?(0|[1-9]\d*)",
    "float": r"[-+]?\d*\.\d*([eE][-+]?\d+)?",
    "bool": r"(?i)true|false",
}


class _StrictLoader(yaml.SafeLoader):
    """Refuses a repeated key, of which PyYAML would silently keep the last.

    It also leaves as text what only YAML 1.1 reads otherwise, such as the column names `171_0`,
    `007` and `on`.
    """

    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        tag = super().resolve(kind, value, implicit)
        plain = _PLAIN_SPELLINGS.get(tag.rpartition(":")[2])
        return self.DEFAULT_SCALAR_TAG if plain and not re.fullmatch(plain, value) else tag

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"`{key.value}` is set twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    """Read a YAML file, or say at which line it is broken."""
    try:
        return yaml.load(path.read_bytes(), _StrictLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise WearhouseError(f"{path}, line {line}: {error.problem}. Correct the YAML.") from None
    except yaml.YAMLError:
        raise WearhouseError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def read_settings(path: Path) -> Settings:
    """Read and validate a `wearhouse.yml`."""
    if not path.is_file():
        raise WearhouseError(
            f"{path} does not exist. Write it with `wearhouse init DIR --data PATH`."
        )
    return validate_settings(read_yaml(path) or {}, str(path))


def validate_settings(values: Any, place: str) -> Settings:
    """Return the settings, or raise an error that names the first fault and its `place`."""
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        # A misspelt key also shows up as a missing one; the misspelling is the cause.
        first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise WearhouseError(f"{place}: {_describe(first)}.") from None


def setting_keys(section: type[Section] = Settings, prefix: str = "") -> list[str]:
    """Return every key in dotted form, sections included."""
    keys = []
    for name, field in section.model_fields.items():
        keys.append(prefix + name)
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, Section):
                keys += setting_keys(kind, f"{prefix}{name}.")
    return keys


def _describe(problem: ErrorDetails) -> str:
    keys = setting_keys()
    path = [str(part) for part in problem["loc"]]
    if problem["type"] == "extra_forbidden":
        key = ".".join(path)
        misplaced = [known for known in keys if known.rpartition(".")[2] == path[-1]]
        near = misplaced or get_close_matches(key, keys, n=1)
        return f"{key} is not a setting" + (f"; the nearest is {near[0]}" if near else "")
    while path and ".".join(path) not in keys:
        path.pop()
    key = ".".join(path) or "the file"
    if problem["type"] == "missing":
        return f"{key} is required"
    if problem["type"] == "value_error":
        return f"{key}: {problem['ctx']['error']}".rstrip(".")
    if problem["type"] == "model_type":
        return f"{key} should hold `key: value` lines, not {problem['input']!r}"
    return f"{key}: {problem['msg'][0].lower()}{problem['msg'][1:]} (found {problem['input']!r})"
