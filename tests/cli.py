"""Running `hardshot` in this process, which spares each call the import of torch."""

import json

from typer.testing import CliRunner

from hardshot.cli.main import app
from hardshot.errors import HardshotError


def hardshot(*arguments, stdin=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def refusal(*arguments, stdin=None):
    """Give the one message with which the command ends."""
    result = CliRunner().invoke(app, list(map(str, arguments)), stdin)
    assert isinstance(result.exception, HardshotError), result.exception or result.output
    return str(result.exception)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
