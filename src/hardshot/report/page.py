"""The report's HTML."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hardshot.attacks.conditions import contrasted
from hardshot.corpus.parquet import Row
from hardshot.report.tables import f1_text

TEMPLATES = Path(__file__).parent / "templates"


def data_uri(content: bytes | str, media_type: str = "image/svg+xml") -> str:
    raw = content.encode() if isinstance(content, str) else content
    return f"data:{media_type};base64,{b64encode(raw).decode()}"


def render_page(**content: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {"data_uri": data_uri, "f1_text": f1_text, "matrix": _matrix}
    return environment.get_template("page.html").render(contrasted=contrasted, **content)


def _matrix(confusion: Sequence[Row]) -> dict[str | None, dict[str | None, int]]:
    """Give a square of counts, by gold and then predicted label, with None last."""
    named = {pair[side] for pair in confusion for side in ("gold", "predicted")} - {None}
    labels = [*sorted(named), None]
    square = {gold: dict.fromkeys(labels, 0) for gold in labels}
    for pair in confusion:
        square[pair["gold"]][pair["predicted"]] = pair["count"]
    return square
