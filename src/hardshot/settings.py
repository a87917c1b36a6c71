"""The base of all settings, and messages that say how to mend them."""

import difflib
import importlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from hardshot.errors import HardshotError
from hardshot.files import read_text

Precision = Literal["auto", "fp32", "bf16", "fp16"]


class Settings(BaseModel):
    """Frozen settings that refuse unknown keys."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, defer_build=True, validate_default=True
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        if isinstance(values, dict):
            for key in values:
                if key not in cls.model_fields:
                    raise ValueError(unknown("key", key, cls.model_fields))
        return values


S = TypeVar("S", bound=Settings)


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, and suggest the nearest known one."""
    names = {each.lower(): each for each in known}
    if close := difflib.get_close_matches(str(name).lower(), names, n=1):
        return f"unknown {kind} '{name}'. Did you mean '{names[close[0]]}'?"
    return f"unknown {kind} '{name}'. Known: {', '.join(names.values()) or 'none'}."


def validated(kind: type[S], values: object, file: object, *keys: str) -> S:
    """Check `values`, which stand under `keys` in `file`."""
    try:
        return kind.model_validate(values)
    except ValidationError as failure:
        error = failure.errors()[0]
        where = ".".join([*keys, *map(str, error["loc"])])
        message = error["msg"].removeprefix("Value error, ")
        if error["type"] not in ("value_error", "missing"):
            message += f", but it is {error['input']!r}."
        raise HardshotError(": ".join(filter(None, [str(file), where, message]))) from None


def read_yaml(path: Path, yaml: YAML | None = None) -> Any:
    return parse_yaml(read_text(path), path, yaml)


def parse_yaml(text: str, path: object, yaml: YAML | None = None) -> Any:
    """Read YAML 1.2, as DVC does; there `3e-5` is a number."""
    try:
        return (yaml or YAML(typ="safe", pure=True)).load(text)
    except RecursionError:
        raise HardshotError(f"{path}: the YAML nests too deeply. Flatten it.") from None
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1
        raise HardshotError(f"{path}:{line}: not valid YAML: {error.problem}.") from None
    except YAMLError as error:
        raise HardshotError(f"{path}: not valid YAML: {error}") from None


def import_class(path: str, base: type) -> Any:
    """Import the subclass of `base` that `package.module:Class` names."""
    module_name, _, name = path.partition(":")
    try:
        module = importlib.import_module(module_name)
    except ImportError as error:
        raise HardshotError(f"Cannot import {path}: {error}. Check the import path.") from None
    classes = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, base) and value is not base
    }
    if name not in classes:
        raise HardshotError(f"{path}: {unknown(base.__name__.lower(), name, classes)}")
    return classes[name]
