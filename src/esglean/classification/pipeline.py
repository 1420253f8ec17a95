"""`classify`: texts, then scores, then labels."""

from collections.abc import Iterator, Sequence
from os import PathLike

from esglean.classification.columns import choose_columns
from esglean.classification.label_sets import Label, LabelSet, find_label_set
from esglean.classification.languages import language_warnings
from esglean.classification.results import Classification, ClassifiedText
from esglean.classification.texts import Texts, list_texts, read_texts, text_of
from esglean.errors import UsageError
from esglean.models.card import Card
from esglean.models.catalogue import ModelName, load_classifier
from esglean.models.protocol import Classifier
from esglean.progress import Progress, silent, tracked
from esglean.storage import user_path
from esglean.tables.row import name_lines

_DECIMALS = 4


def classify(
    label_set: str,
    source: str | PathLike[str] | Texts,
    *,
    columns: str | Sequence[str] | None = None,
    sheet: str | None = None,
    model: ModelName | Classifier = None,
    progress: Progress = silent,
) -> Classification:
    """Label each text with none, one or several of a set: "sdgs" for the 17 goals.

    `source` is the path of a table (CSV, TSV, XLSX, JSON, JSONL, one text a line), or a list of
    texts or of dicts. A row's text is `text`, else title and body, else its only column;
    `columns` names others. The result has one row for each text, in order, and can `write` itself.
    """
    known = find_label_set(label_set)
    named = [columns] if isinstance(columns, str) else list(columns or ())
    if isinstance(source, str | PathLike):
        path = user_path(source)
        table = read_texts(path, named, sheet, as_news=False)
    elif sheet is not None:
        raise UsageError("A list has no sheets. Leave out `sheet`.")
    else:
        path, table = None, list_texts(source)
    keys = choose_columns(table, named)
    texts = [text_of(row, keys) for row in table]  # every fault shows before the model loads

    classifier = load_classifier(known.default_model if model is None else model)
    answers = _answers(texts, classifier, known)
    # JSON may hold every row on one line, which then tells nothing.
    has_lines = path is not None and len({row.line for row in table}) == len(table)
    lines = [row.line for row in table] if has_lines else range(1, len(table) + 1)
    rows = [
        ClassifiedText(
            line=line,
            text=text,
            labels=labels,
            scores=scores,
            fields={table.columns[key]: value for key, value in row.fields.items()},
        )
        for line, row, text, (labels, scores) in tracked(
            zip(lines, table, texts, answers, strict=True), len(texts), "Classifying", progress
        )
    ]
    place = "line" if has_lines else "item"
    return Classification(
        source=str(path) if path else None,
        label_set=label_set.lower(),
        model=classifier.card.name,
        columns=tuple(table.columns.values()),
        text_columns=tuple(table.columns[key] for key in keys),
        rows=tuple(rows),
        warnings=(*table.warnings, *_warnings(rows, classifier.card, known, place)),
        input_file=path and path.resolve(),
    )


def _answers(
    texts: list[str], classifier: Classifier, known: LabelSet
) -> Iterator[tuple[list[Label], dict[Label, float]]]:
    card = classifier.card
    if sorted(card.labels) != sorted(map(str, known.names)):
        raise UsageError(
            f"The model '{card.name}' does not give {known.noun}s. "
            f"Use '{known.default_model}', or a model trained like it."
        )
    places = {label: card.labels.index(str(label)) for label in known.names}
    results = iter(classifier.probabilities([text for text in texts if text]))
    for text in texts:
        if not text:
            yield [], dict.fromkeys(places, 0.0)
            continue
        result = next(results).tolist()
        scores = {label: result[place] for label, place in places.items()}
        labels = [label for label in scores if scores[label] >= card.thresholds[str(label)]]
        labels.sort(key=lambda label: -scores[label])
        yield labels, {label: round(score, _DECIMALS) for label, score in scores.items()}


def _warnings(rows: list[ClassifiedText], card: Card, known: LabelSet, place: str) -> Iterator[str]:
    if empty := [row.line for row in rows if not row.text]:
        yield f"No text, and so no {known.noun}, on {name_lines(empty, place)}."
    yield from language_warnings(((row.line, row.text) for row in rows), card, place)
    if rows and not any(row.labels for row in rows):
        yield f"No text got a {known.noun}. Check the column that was read; scores show how near."
