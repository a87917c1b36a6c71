"""What a finished run shows in Prefect's UI."""

import re

from prefect.artifacts import create_image_artifact, create_markdown_artifact

from hardshot.errors import HardshotError
from hardshot.experiment import layout
from hardshot.experiment.compare import compare_revisions
from hardshot.report.page import data_uri
from hardshot.report.sheet import markdown_text
from hardshot.report.sheets import f1_by_type, overview
from hardshot.report.tables import Group, group_cells
from hardshot.scoring.store import SUMMARY


def publish() -> None:
    groups = group_cells(SUMMARY.read(layout.SUMMARY))
    create_markdown_artifact(results(groups), "results", "F1 by method and condition")
    for group in groups:
        chart = data_uri((layout.FIGURES / f"{group.slug}.svg").read_bytes())
        key = "-".join(filter(None, re.split("[^a-z0-9]", f"chart-{group.slug}".lower())))
        create_image_artifact(chart, key, markdown_text(group.title))
    create_markdown_artifact(change(), "change", "The change since the last commit")


def results(groups: list[Group]) -> str:
    parts = (
        f"### {markdown_text(group.title)}\n\n{group.protocol}\n\n{overview(group).markdown()}\n"
        f"{f1_by_type(group).markdown()}"
        for group in groups
    )
    return "\n".join([*parts, f"The whole report is `{layout.PAGE}` in the workspace."])


def change() -> str:
    try:
        table, notes, refusal = compare_revisions("HEAD", None)
    except HardshotError as error:
        return markdown_text(str(error))
    remarks = map(markdown_text, filter(None, [*notes, refusal]))
    return "\n\n".join([table.markdown() if table.rows else "", *remarks])
