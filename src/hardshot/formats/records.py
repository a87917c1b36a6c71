"""One record of JSON or of a table, in the shape that any of the labelling tools gives it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from hardshot.corpus.inline import strip_markup
from hardshot.errors import HardshotError
from hardshot.formats.reading import Mark, Reading

TEXT_KEYS = ("text", "sentence", "content", "utterance", "document", "example", "data")
WORD_KEYS = ("tokens", "words", "token", "word", "form")
TAG_KEYS = ("ner_tags", "ner_tag", "ner", "tags", "tag", "labels", "label", "bio", "iob", "entity")
SPAN_KEYS = ("entities", "entity_mentions", "spans", "ents", "label", "labels", "ner")

UNANNOTATED = "Tasks with no annotation, left out"
_SKIPPED = "Tasks that were skipped, ignored or rejected, left out"
_LOST = "Spans with no place in the text, left out"


def add_record(reading: Reading, record: Any) -> None:
    if isinstance(record, str):
        add_markup(reading, record)
    elif is_pair(record):
        text, notes = record
        fields = notes if isinstance(notes, Mapping) else {"entities": notes}
        add_record(reading, {**fields, "text": text})
    elif isinstance(record, Mapping):
        _add_fields(reading, {str(key).casefold(): value for key, value in record.items()})
    else:
        raise HardshotError(f"expected an object with a text and its entities, not {record!r:.60}.")


def add_markup(reading: Reading, line: str) -> None:
    text, marks = strip_markup(line)
    reading.add_text(text, (Mark(*mark) for mark in marks), exact=True)


def is_pair(value: Any) -> bool:
    """Whether it is spaCy's `(text, {"entities": ...})`, or a text with a list of spans."""
    return (
        _is_list(value)
        and len(value) == 2
        and isinstance(value[0], str)
        and (isinstance(value[1], Mapping) or _is_list(value[1]))
    )


def _add_fields(reading: Reading, record: dict[str, Any]) -> None:
    text = _first(record, TEXT_KEYS, lambda value: isinstance(value, str))
    words = _first(record, (*WORD_KEYS, *TEXT_KEYS), _is_strings)
    if "answer" in record and record["answer"] in ("ignore", "reject"):
        reading.note(_SKIPPED)
    elif record.get("_is_binary"):
        reading.note("Yes-or-no tasks, which do not label a whole text, left out")
    elif isinstance(record.get("data"), Mapping):
        _add_label_studio(reading, record)
    elif "paragraphs" in record:
        _add_spacy_document(reading, record)
    elif words is not None and (tags := _first(record, TAG_KEYS, _is_tags)) is not None:
        reading.add_tagged(words, tags)
    elif words is not None and (text is None or "entity_mentions" in record):
        if (spans := _spans(reading, record)) is not None:
            reading.add_words(words, spans)
    elif text is not None:
        if (spans := _spans(reading, record)) is not None:
            reading.add_text(text, spans)
    elif (chunks := _first(record, ["data"], _is_objects)) and all(map(_is_chunk, chunks)):
        _add_chunks(reading, chunks)
    elif inner := _gathered(record):
        for each in inner:
            add_record(reading, each)
    else:
        raise HardshotError("the record has no `text` and no `tokens`. Add one, or remove it.")


def _gathered(record: dict[str, Any]) -> list[Any]:
    """Give the records of an object that only holds lists of them, as a file's outermost may."""
    lists = [value for key, value in record.items() if _is_list(value) and key not in SPAN_KEYS]
    return [each for items in lists for each in items if is_pair(each) or isinstance(each, Mapping)]


def _spans(reading: Reading, record: dict[str, Any]) -> list[Mark] | None:
    """Give a record's spans, or None where nobody has looked at it."""
    if (spans := _first(record, SPAN_KEYS, _is_list)) is None:
        # Label Studio lets a project name this field as it likes.
        spans = _first(record, [*record], lambda v: _is_objects(v) and "labels" in v[0])
    if spans is not None:
        return [mark for span in spans for mark in _marks(span)]
    if key := next((key for key in SPAN_KEYS if record.get(key) is not None), None):
        raise HardshotError(f"`{key}` is no list of spans. Write each as [start, end, type].")
    # Prodigy and Label Studio leave out an empty list.
    if record.get("answer") == "accept" or record.get("annotation_id"):
        return []
    reading.note(UNANNOTATED)
    return None


def _marks(span: Any) -> list[Mark]:
    quote = None
    if isinstance(span, Mapping):
        fields = {str(key).casefold(): value for key, value in span.items()}
        start, end = (
            _first(fields, [edge, f"{edge}_offset", f"{edge}_char"], _is_given)
            for edge in ("start", "end")
        )
        names = ("label", "labels", "type", "entity_type", "entity_group", "entity", "tag")
        label = _first(fields, names, _is_given)
        quote = _first(fields, ["text"], lambda value: isinstance(value, str))
    else:
        start, end, label = span if _is_list(span) and len(span) == 3 else [None] * 3
    labels = label if _is_list(label) else [label]
    if type(start) is not int or type(end) is not int or not (labels and _is_strings(labels)):
        raise HardshotError(
            f"{span!r:.80} is no span. Give it a whole `start` and `end`, and a type by name."
        )
    return [Mark(start, end, each, quote) for each in labels]


def _add_label_studio(reading: Reading, task: dict[str, Any]) -> None:
    texts = {key: value for key, value in task["data"].items() if isinstance(value, str)}
    text = _first(texts, [*TEXT_KEYS, *(texts if len(texts) == 1 else ())], _is_given)
    if text is None:
        raise HardshotError("the task's `data` has no field `text`. Rename the one that holds it.")
    given = _objects(task.get("annotations") or task.get("completions") or [])
    done = [each for each in given if not (each.get("was_cancelled") or each.get("skipped"))]
    versions = []
    for annotation in [each for each in done if each.get("ground_truth")] or done:
        marks = set()
        for region in _objects(annotation.get("result") or []):
            if region.get("type") == "labels":
                marks.update(_marks(region.get("value")))
            elif str(region.get("type")).endswith("labels"):
                reading.note(_LOST)
        versions.append(marks)
    if not versions:
        reading.note(_SKIPPED if given or task.get("cancelled_annotations") else UNANNOTATED)
    elif any(marks != versions[0] for marks in versions):
        reading.note("Tasks whose annotations disagree, with none as ground truth, left out")
    else:
        reading.add_text(text, sorted(versions[0], key=lambda mark: mark[:3]))


def _add_spacy_document(reading: Reading, document: dict[str, Any]) -> None:
    for paragraph in _objects(document["paragraphs"]):
        for sentence in _objects(paragraph.get("sentences")):
            tokens = _objects(sentence.get("tokens"))
            words, tags = ([token.get(key) for token in tokens] for key in ("orth", "ner"))
            if not _is_strings(words):
                raise HardshotError("a token has no `orth`. Export the file again.")
            if any(tag in (None, "", "-") for tag in tags):
                reading.note("Sentences with a word whose tag is unknown, left out")
            else:
                reading.add_tagged(list(map(str, words)), tags)


def _add_chunks(reading: Reading, chunks: list[Any]) -> None:
    """Read SNIPS's utterance: pieces of text, of which some name an entity."""
    text, marks = "", []
    for chunk in chunks:
        piece = chunk["text"]
        if label := chunk.get("entity"):
            marks.append(Mark(len(text), len(text) + len(piece), str(label)))
        text += piece
    reading.add_text(text, marks, exact=True)


def _first(record: Mapping[str, Any], keys: Iterable[str], fits: Callable[[Any], bool]) -> Any:
    return next((record[key] for key in keys if key in record and fits(record[key])), None)


def _objects(value: Any) -> list[Mapping[str, Any]]:
    if not _is_list(value) or (value and not _is_objects(value)):
        raise HardshotError(f"expected a list of objects, not {value!r:.60}. Export it again.")
    return list(value)


def _is_chunk(value: Mapping[str, Any]) -> bool:
    return isinstance(value.get("text"), str) and value.keys() <= {"text", "entity"}


def _is_given(value: Any) -> bool:
    return value is not None


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _is_strings(value: Any) -> bool:
    return _is_list(value) and all(isinstance(each, str) for each in value)


def _is_tags(value: Any) -> bool:
    return _is_list(value) and bool(value) and isinstance(value[0], str | int)


def _is_objects(value: Any) -> bool:
    return _is_list(value) and bool(value) and all(isinstance(each, Mapping) for each in value)
