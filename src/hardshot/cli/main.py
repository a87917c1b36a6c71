"""The `hardshot` command. Each subcommand imports what it needs, so that the rest start fast."""

from typing import Annotated

import typer

app = typer.Typer(
    help="Few-shot named-entity recognition that holds up under attack.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def preset(name: Annotated[str, typer.Argument(help="A preset; none lists them.")] = "") -> None:
    """Lay a preset over params.yaml."""
    from hardshot.experiment.presets import apply_preset, preset_names

    if name:
        apply_preset(name)
        typer.echo(f"params.yaml now holds the preset {name}. Run `dvc repro`.", err=True)
    else:
        typer.echo("\n".join(preset_names()))


@app.command()
def table() -> None:
    """Print the last run's F1 by method and condition, and name its report."""
    from hardshot.experiment import layout
    from hardshot.report.terminal import print_tables
    from hardshot.scoring.store import SUMMARY

    print_tables(SUMMARY.read(layout.SUMMARY))
    typer.echo(f"Report: {layout.PAGE}")


@app.command()
def record() -> None:
    """Write the last run's figures to reports/results.tsv."""
    from hardshot.experiment import layout, results

    typer.echo(f"Recorded {results.record()} figures in {layout.RESULTS}.", err=True)


@app.command()
def clean(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Free old checkpoints, scratch files, and DVC's cache of earlier runs."""
    from hardshot.experiment import clean as cleaning

    paths = cleaning.leftovers()
    for path in [*paths, "what DVC has cached for other settings, commits and experiments"]:
        typer.echo(f"To remove: {path}", err=True)
    if yes or typer.confirm("Go on?", abort=True, err=True):
        cleaning.clean(paths)


def main() -> None:
    from hardshot.errors import plain_errors

    with plain_errors():
        app()
