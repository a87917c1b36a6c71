"""The report's HTML. The template stands in this module, so that the fingerprint covers it."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import Environment, StrictUndefined

from hardshot.report.examples import MentionSample
from hardshot.report.tables import Group, f1_text

_TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hardshot report</title>
<style>
  body { font: 15px/1.5 system-ui, sans-serif; color: #1c1c1c; max-width: 62rem;
         margin: 2rem auto; padding: 0 1rem }
  h2 { margin-top: 2.5rem; border-bottom: 1px solid #ddd }
  table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
  th, td { padding: .3rem .7rem; text-align: right; border-bottom: 1px solid #eee }
  th:first-child, .text th, .text td { text-align: left; vertical-align: top }
  thead th { border-bottom: 2px solid #bbb }
  small { color: #666; font-weight: normal; display: block }
  img { width: 100% }
  summary { cursor: pointer; margin-top: .5rem }
</style>
<h1>Hardshot report</h1>
<p>Few-shot named-entity recognition, clean and under BERT-Attack. An entity is right when its
words and its type are. <b>attacked</b> changes the support and the query, <b>attacked-query</b>
the query alone, and <b>context</b> only the query's words outside entities. <b>random</b> makes
as many swaps as attacked-query, blindly. The <b>domain</b> pool sees mentions from other
episodes, so it is not strictly K-shot.</p>
{% for group in groups %}
<h2>{{ group.title }}</h2>
<p>{{ group.protocol }} Under each figure is its {{ "%g" % (100 * group.first.confidence) }}%
bootstrap interval over {{ "episodes" if group.first.episodes > 1 else "sentences" }}.</p>
<table>
<thead><tr><th>Method{% for name in group.conditions %}<th>{{ name }}{% endfor %}</thead>
{% for method, cells in group.methods.items() %}
{% set first = cells.values() | first %}
<tr><th>{{ method }}<small>{{ first.encoder }}, {{ first.pool }} pool</small>
{% for cell in cells.values() %}
<td>{{ f1_text(cell) }}<small>{{ "%.1f to %.1f" % (cell.f1_low, cell.f1_high) }}</small>
{% endfor %}
{% endfor %}
</table>
<img alt="F1 of each method under each condition" src="{{ charts[loop.index0] }}">
{% for method, cells in group.methods.items() %}
<details><summary>{{ method }}: precision / recall / F1, by type</summary>
<table>
<thead><tr><th>Type{% for name in cells %}<th>{{ name }}{% endfor %}</thead>
<tr><th>All, episode mean
{% for cell in cells.values() %}<td>{{ triple % cell }}{% endfor %}
<tr><th>All, pooled
{% for cell in cells.values() %}
<td>{{ "%(pooled_precision).1f / %(pooled_recall).1f / %(pooled_f1).1f" % cell }}
{% endfor %}
{% if (cells.values() | first).inner_recall is not none %}
<tr><th>Recall of inner / outer mentions
{% for cell in cells.values() %}<td>{{ "%(inner_recall).1f / %(outer_recall).1f" % cell }}
{% endfor %}
{% endif %}
{% for label in cells.values() | sum("by_type", []) | map(attribute="label") | unique(true) %}
<tr><th>{{ label }}
{% for cell in cells.values() %}
<td>{% for kind in cell.by_type if kind.label == label %}{{ triple % kind }}{% endfor %}
{% endfor %}
{% endfor %}
</table></details>
{% endfor %}
{% endfor %}
{% for target in groups | map(attribute="target") | unique(true) if "attack" in metrics[target] %}
<h2>The attack on {{ target }}</h2>
<p>Its effect on its own victim, a linear tagger, over the distinct query sentences. Success is
the share of entities that the victim had right and then lost.</p>
<table>
<thead><tr><th>Attack<th>Victim's F1, clean<th>Attacked<th>Success<th>Words changed<th>Queries
<th>Similarity</thead>
{% for kind, row in metrics[target].attack.items() %}
<tr><th>{{ kind }}<td>{{ "%.1f" % row.victim_f1_clean }}<td>{{ "%.1f" % row.victim_f1 }}
<td>{{ "%.1f" % row.success_rate }}%<td>{{ "%.1f" % row.words_changed }}%
<td>{{ "%.1f" % row.queries }}<td>{{ "%.2f" % row.similarity }}
{% endfor %}
</table>
{% endfor %}
{% for target, table in mappings.items() if table %}
{% set methods = table.values() | map("list") | sum(start=[]) | unique(true) | list %}
<h2>Label mapping on {{ target }}</h2>
<p>What a prediction of each source type becomes: the target type with the nearest description,
unless a reason is given. O drops it. <code>adapt.overrides</code> changes it.</p>
<table class="text">
<thead><tr><th>Source type{% for method in methods %}<th>{{ method }}{% endfor %}</thead>
{% for source, row in table.items() %}
<tr><th>{{ source }}{% for method in methods %}<td>{{ row.get(method, "") }}{% endfor %}
{% endfor %}
</table>
{% endfor %}
{% for target, rows in samples.items() if rows %}
<h2>Variants on {{ target }}</h2>
<p>What each augmenter wrote in the place of the marked mention, in the first support.</p>
<table class="text">
<thead><tr><th>Sentence{% for name in rows[0].rewritings %}<th>{{ name }}{% endfor %}</thead>
{% for row in rows %}
<tr><td>{{ row.before }}<mark>{{ row.mention }}</mark>{{ row.after }}<small>{{ row.label }}</small>
{% for texts in row.rewritings.values() %}<td>{% for text in texts %}{{ text }}<br>{% endfor %}
{% endfor %}
{% endfor %}
</table>
{% endfor %}
</html>
"""


def render_page(
    groups: Sequence[Group],
    charts: Sequence[str],
    metrics: dict[str, Any],
    mappings: Mapping[str, Mapping[str, Mapping[str, str]]],
    samples: Mapping[str, Sequence[MentionSample]],
) -> str:
    """Render the page. `mappings` and `samples` are by target."""
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.from_string(_TEMPLATE).render(
        groups=groups,
        charts=[f"data:image/svg+xml;base64,{b64encode(c.encode()).decode()}" for c in charts],
        metrics=metrics,
        mappings=mappings,
        samples=samples,
        f1_text=f1_text,
        triple="%(precision).1f / %(recall).1f / %(f1).1f",
    )
