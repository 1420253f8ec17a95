"""`classify`: texts, then scores, then labels."""

from array import array
from collections.abc import Iterator, Sequence
from os import PathLike

from esglean.classification.answers import Answer, answers, empty_answer
from esglean.classification.article_cells import ArticleCells
from esglean.classification.columns import choose_columns
from esglean.classification.label_sets import LabelSet, find_label_set
from esglean.classification.languages import language_warnings
from esglean.classification.results import Classification, ClassifiedText
from esglean.classification.texts import Texts, has_words, list_texts, read_texts, text_of
from esglean.errors import UsageError
from esglean.models.card import Card
from esglean.models.catalogue import ModelName, load_classifier
from esglean.models.protocol import Classifier, NewsClassifier
from esglean.progress import Progress, silent, tracked
from esglean.storage import user_path
from esglean.tables import Table
from esglean.tables.row import name_lines
from esglean.tables.spool import Computed, Spool


def classify(
    label_set: str,
    source: str | PathLike[str] | Texts,
    *,
    columns: str | Sequence[str] | None = None,
    sheet: str | None = None,
    whole: bool | None = None,
    model: ModelName | Classifier | NewsClassifier = None,
    progress: Progress = silent,
) -> Classification:
    """Label each text with none, one or several of a set: "issues" for news, "sdgs" for goals.

    `source` is the path of a table (CSV, TSV, XLSX, JSON, JSONL), of plain text, of a saved page
    or of a feed; or a list of texts or of dicts. A row's text is its title and body, or `text`;
    `columns` names others. `whole` says whether plain text is one article or one text a line.
    The result has one row for each text, in order, and can `write` itself.

    >>> texts = ["Our wells give forty villages clean drinking water.", "The meeting is on Monday."]
    >>> [row.labels for row in esglean.classify("sdgs", texts)]
    [[6], []]
    """
    known = find_label_set(label_set)
    named = [columns] if isinstance(columns, str) else list(columns or ())
    if isinstance(source, str | PathLike):
        path = user_path(source)
        table = read_texts(path, named, sheet, whole=whole, as_news=known.is_news)
    elif sheet is not None or whole is not None:
        raise UsageError("A list has no sheets or lines. Leave out `sheet` and `whole`.")
    else:
        path, table = None, list_texts(source, named, as_news=known.is_news)
    # Spooled now, so that every fault shows before the model loads.
    if known.is_news:
        cells = ArticleCells(table, named)
        keys, notes = cells.title + cells.body, list(cells.warnings())
        texts = Spool("\n".join(filter(None, cells.read(row))) for row in table)
    else:
        keys, notes = choose_columns(table, named), []
        texts = Spool(text_of(row, keys) for row in table)

    classifier = load_classifier(known.default_model if model is None else model)
    results = Spool(
        tracked(_answers(texts, classifier, known), len(texts), "Classifying", progress)
    )
    rows = _rows(table, texts, results)
    return Classification(
        source=str(path) if path else None,
        label_set=label_set.lower(),
        model=classifier.card.name,
        columns=tuple(table.columns.values()),
        text_columns=tuple(table.columns[key] for key in keys),
        rows=rows,
        warnings=(*table.warnings, *notes, *_warnings(rows, classifier.card, known, table.place)),
        place=table.place,
        input_file=path and path.resolve(),
    )


def _answers(
    texts: Sequence[str], classifier: Classifier | NewsClassifier, known: LabelSet
) -> Iterator[Answer]:
    worded = array("i", (index for index, text in enumerate(texts) if has_words(text)))
    found = answers(Computed(len(worded), lambda index: texts[worded[index]]), classifier, known)
    for text in texts:
        yield next(found) if has_words(text) else empty_answer(known)


def _rows(
    table: Table, texts: Sequence[str], results: Sequence[Answer]
) -> Sequence[ClassifiedText]:
    def classified(index: int) -> ClassifiedText:
        row = table[index]
        return ClassifiedText(
            line=row.line if table.has_lines else index + 1,
            text=texts[index],
            fields={table.columns[key]: value for key, value in row.fields.items()},
            **results[index]._asdict(),
        )

    return Computed(len(table), classified)


def _warnings(
    rows: Sequence[ClassifiedText], card: Card, known: LabelSet, place: str
) -> Iterator[str]:
    if empty := array("i", (row.line for row in rows if not has_words(row.text))):
        yield f"No text, and so no {known.noun}, on {name_lines(empty, place)}."
    yield from language_warnings(((row.line, row.text) for row in rows), card, place)
    # For one article, "no ESG issue" is an answer like any other.
    if len(rows) > known.is_news and not any(row.labels for row in rows):
        yield f"No text got {known.one}. Check the column that was read; scores show how near."
