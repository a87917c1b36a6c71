"""The commands that turn one file of labelled text into another."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from hardshot.choices import Target
from hardshot.cli import flags

File = Annotated[Path, Argument(metavar="FILE", help="Labelled text; - is standard input.")]
To = Annotated[Target, Option(help="The format to write.", case_sensitive=False)]


def convert(
    file: File,
    to: To = "jsonl",
    format: flags.Format = None,
    encoding: flags.Encoding = "utf-8",
    offsets: flags.Offsets = None,
    labels: flags.Labels = "",
) -> None:
    """Write labelled text in another format."""
    from hardshot.formats.write import written

    sys.stdout.writelines(written(flags.examples_in(file, format, encoding, offsets, labels), to))


def augment(
    file: File,
    augmenter: Annotated[
        Literal["swap", "slc", "melm"],
        Option(help="swap trades mentions of one type; slc and melm write new ones."),
    ] = "swap",
    variants: Annotated[int, Option(min=1, max=1000, help="The most for a sentence.")] = 5,
    to: To = "jsonl",
    masked_lm: flags.MaskedLM = None,
    seed: flags.Seed = 0,
    format: flags.Format = None,
    encoding: flags.Encoding = "utf-8",
    offsets: flags.Offsets = None,
    labels: flags.Labels = "",
) -> None:
    """Write labelled variants of each sentence, for use in any tool."""
    from hardshot.formats.source import name_of
    from hardshot.formats.write import written
    from hardshot.tagging.material import count_types
    from hardshot.tagging.variants import new_examples

    examples = flags.examples_in(file, format, encoding, offsets, labels)
    count_types(examples, name_of(file))
    sys.stdout.writelines(written(new_examples(augmenter, examples, variants, seed, masked_lm), to))
