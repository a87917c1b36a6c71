"""Serving the flow to the server that PREFECT_API_URL names, and doing the runs it asks for."""

import asyncio
import re
from pathlib import Path

from prefect import get_client
from prefect.runner import Runner
from prefect.settings import get_current_settings
from prefect.types.entrypoint import EntrypointType

from hardshot.errors import HardshotError, plain_errors
from pipeline.flow import run


async def serve() -> None:
    settings = get_current_settings()
    async with get_client() as client:
        if error := await client.api_healthcheck():
            raise HardshotError(
                f"PREFECT_API_URL is {settings.api.url}, where no server answers ({error}). "
                "Start it, or unset the variable."
            )
    # One run at a time, so that the others wait in the server's queue.
    runner = Runner(limit=1, query_seconds=1)
    deployment = await runner.aadd_flow(
        run,
        name=re.sub(r"[^\w.-]", "-", Path.cwd().name),
        entrypoint_type=EntrypointType.MODULE_PATH,
    )
    print(f"Start a run at {settings.ui_url}/deployments/deployment/{deployment}/run", flush=True)
    print("Ctrl-C stops everything.", flush=True)
    await runner.start()


if __name__ == "__main__":
    with plain_errors():
        asyncio.run(serve())
