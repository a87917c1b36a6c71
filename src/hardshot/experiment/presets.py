"""Presets: small overlays on params.yaml."""

import io
from collections.abc import Sequence
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.params import Params
from hardshot.files import write_text
from hardshot.settings import read_yaml, unknown, validated

# It sets every key that another preset does, so that one preset leaves no trace in the next.
_BASE = "starter"


def preset_names() -> list[str]:
    return sorted(path.stem for path in layout.PRESETS.glob("*.yaml"))


def apply_preset(name: str | None, changes: Sequence[str] = ()) -> None:
    """Set a preset's keys in params.yaml, and then each `dotted.key=value` of `changes`.

    All other keys, and the comments, are kept.
    """
    yaml = YAML()
    yaml.width = 1000
    params = read_yaml(layout.PARAMS, yaml)
    if name:
        for overlay in [*_overlays(_BASE, yaml), *_overlays(name, yaml), {"preset": name}]:
            params = _overlaid(params, overlay)
    for change in changes:
        _set(params, change, yaml)
    validated(Params, params, f"{layout.PARAMS}, with the preset {name}" if name else layout.PARAMS)
    text = io.StringIO()
    yaml.dump(params, text)
    write_text(layout.PARAMS, text.getvalue())


def _set(params: Any, change: str, yaml: YAML) -> None:
    dotted, equals, text = change.partition("=")
    *parents, last = keys = dotted.strip().split(".")
    if not (equals and all(keys)):
        raise HardshotError(f"'{change}' is no override. Write one as methods.aal.adapt.steps=50.")
    try:
        value = yaml.load(text)
    except YAMLError:
        raise HardshotError(f"The value in '{change}' is not valid YAML. Quote it.") from None
    for key in parents:
        if not isinstance(params := params.setdefault(key, {}), dict):
            raise HardshotError(f"In '{change}', {key} is a value, and has no keys.")
    params[last] = value


def _overlays(name: str, yaml: YAML, later: tuple[str, ...] = ()) -> list[Any]:
    """Read a preset, after the one that its `like` names."""
    if name not in preset_names():
        raise HardshotError(f"{layout.PRESETS}: {unknown('preset', name, preset_names())}")
    path = layout.PRESETS / f"{name}.yaml"
    overlay = read_yaml(path, yaml)
    if not isinstance(overlay, dict) or name in later:
        raise HardshotError(f"{path}: expected keys of params.yaml, and no circle of `like`.")
    parent = overlay.pop("like", None)
    return [*(_overlays(parent, yaml, (*later, name)) if parent else []), overlay]


def _overlaid(values: Any, overlay: Any) -> Any:
    if not (isinstance(values, dict) and isinstance(overlay, dict)):
        return values if values == overlay else overlay
    for key, value in overlay.items():
        if key in values:
            values[key] = _overlaid(values[key], value)
        # An entry that the user has deleted stays deleted.
        elif not isinstance(value, dict):
            values[key] = value
    return values
