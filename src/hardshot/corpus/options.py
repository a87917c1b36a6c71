"""What a user can say about a file of labelled text, beyond its name."""

from hardshot.choices import Format, OffsetUnit
from hardshot.settings import Settings


class ReadOptions(Settings):
    format: Format | None = None
    encoding: str = "utf-8"
    offsets: OffsetUnit | None = None
    labels: tuple[str, ...] = ()
