"""The `report` stage: figures, and one self-contained page."""

import json

from hardshot.experiment import layout
from hardshot.experiment.stage import Job
from hardshot.files import read_text, staged, write_text
from hardshot.report.chart import clean_against_attacked
from hardshot.report.page import render_page
from hardshot.report.tables import group_cells
from hardshot.scoring.store import SUMMARY


def report(job: Job) -> None:
    groups = group_cells(SUMMARY.read(layout.SUMMARY))
    charts = [clean_against_attacked(group) for group in groups]
    page = render_page(groups, charts, json.loads(read_text(layout.METRICS)))
    with staged(layout.FIGURES) as partial:
        for group, chart in zip(groups, charts, strict=True):
            write_text(partial / f"{group.target}-{group.shots}-shot.svg", chart)
    write_text(layout.PAGE, page)
