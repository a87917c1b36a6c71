"""`make flow`: one run of the flow, with no UI."""

from typing import Annotated

import typer

from hardshot.errors import HardshotError, plain_errors
from pipeline.flow import AS_IT_IS, run


def main(
    preset: Annotated[str, typer.Option(help="A preset to lay over params.yaml.")] = AS_IT_IS,
    override: Annotated[list[str] | None, typer.Option("--set", "-S", help="key=value")] = None,
    parallel: Annotated[int, typer.Option(min=1, max=64, help="The most stages at once.")] = 2,
) -> None:
    """Run the pipeline as a Prefect flow."""
    with plain_errors():
        state = run(preset, overrides=override or [], parallel=parallel, return_state=True)
        if not state.is_completed():
            raise HardshotError(state.message)


if __name__ == "__main__":
    typer.run(main)
