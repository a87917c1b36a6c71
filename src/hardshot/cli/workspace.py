"""The commands that make and work in a pipeline's workspace."""

from pathlib import Path
from typing import Annotated

import typer

from hardshot.cli import flags


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    data: Annotated[Path | None, typer.Option(help="Your labelled text, as the target.")] = None,
    format: flags.Format = None,
    encoding: flags.Encoding = "utf-8",
    offsets: flags.Offsets = None,
    labels: flags.Labels = "",
) -> None:
    """Make a workspace in which `dvc repro` compares the methods."""
    from hardshot.experiment.workspace import create

    create(folder, flags.examples_in(data, format, encoding, offsets, labels) if data else None)
    typer.echo(f"Made {folder}. In it, run `dvc repro` and then `hardshot table`.", err=True)


def preset(name: Annotated[str, typer.Argument(help="A preset; none lists them.")] = "") -> None:
    """Lay a preset over params.yaml."""
    from hardshot.experiment.presets import apply_preset, preset_names

    if name:
        apply_preset(name)
        typer.echo(f"params.yaml now holds the preset {name}. Run `dvc repro`.", err=True)
    else:
        typer.echo("\n".join(preset_names()))


def table() -> None:
    """Print the last run's F1, and name its report."""
    from hardshot.experiment import layout
    from hardshot.report.terminal import print_tables
    from hardshot.scoring.store import SUMMARY

    print_tables(SUMMARY.read(layout.SUMMARY))
    typer.echo(f"Report: {layout.PAGE}")


def record() -> None:
    """Write the last run's figures to reports/results.tsv."""
    from hardshot.experiment import layout, results

    typer.echo(f"Recorded {results.record()} figures in {layout.RESULTS}.", err=True)


def clean(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Free old checkpoints, scratch files, and DVC's old cache."""
    from hardshot.experiment import clean as cleaning

    paths = cleaning.leftovers()
    for path in [*paths, "what DVC has cached for other settings, commits and experiments"]:
        typer.echo(f"To remove: {path}", err=True)
    if yes or typer.confirm("Go on?", abort=True, err=True):
        cleaning.clean(paths)


def compare(
    before: Annotated[str, typer.Argument(metavar="REV", help="A commit, or a DVC experiment.")],
    after: Annotated[str, typer.Argument(metavar="[REV]", help="Default: the workspace.")] = "",
) -> None:
    """Say whether a change in F1 between revisions is more than noise."""
    from hardshot.errors import HardshotError
    from hardshot.experiment.compare import compare_revisions
    from hardshot.report.terminal import print_table

    comparison = compare_revisions(before, after or None)
    if comparison.table.rows:
        print_table(comparison.table)
    for note in comparison.notes:
        typer.echo(note)
    if comparison.refusal:
        raise HardshotError(comparison.refusal)


def worker(
    scheduler: Annotated[str, typer.Argument(help="Its address, such as tcp://127.0.0.1:8786.")],
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    workers: Annotated[int | None, typer.Option(min=1, help="Default: one a GPU, or one.")] = None,
) -> None:
    """Lend this machine to a Dask cluster, for attack and finetune."""
    from hardshot.cluster.launch import run_workers

    run_workers(scheduler, host, workers)
