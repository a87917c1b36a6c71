from hardshot.experiment import layout
from hardshot.experiment.results import recorded_table
from hardshot.report.chart import clean_against_attacked
from hardshot.report.examples import MentionSample
from hardshot.report.page import render_page
from hardshot.report.tables import group_cells
from hardshot.scoring.summary import FIGURES
from workspace import PROJECT


def test_the_page_is_self_contained_and_names_stay_text():
    name = "<script>$x^{$"
    cell = {"target": "t", "shots": 1, "method": name, "encoder": "e", "pool": "episode"}
    cell |= {"episodes": 3, "seeds": 2, "support_sentences": 4, "confidence": 0.9}
    cell |= {"source_sentences": 9, "query_sentences": 5, "inner_recall": 7, "outer_recall": 8}
    cell |= dict.fromkeys(FIGURES, 12.5)
    cell["by_type"] = [{"label": name, "precision": 1, "recall": 2, "f1": 3}]
    groups = group_cells([cell | {"condition": each} for each in ("clean", "attacked")])
    mappings = {"t": {name: {name: name}}}
    samples = {"t": [MentionSample(name, name, name, name, {name: [name]})]}
    page = render_page(groups, [clean_against_attacked(groups[0])], {"t": {}}, mappings, samples)
    assert "<script" not in page
    assert "http" not in page.replace(page.partition("base64,")[2].partition('"')[0], "")
    for text in ("&lt;script&gt;", "12.5 ± 12.5", "1.0 / 2.0 / 3.0", "90%", "7.0 / 8.0"):
        assert text in page


def test_the_docs_show_the_recorded_figures(monkeypatch):
    monkeypatch.chdir(PROJECT)
    assert f"-->\n{recorded_table()}<!--" in layout.RESULTS_PAGE.read_text()
