"""Labelled units, as training and evaluation read them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from esglean.errors import InputError
from esglean.pages import by_page
from esglean.tables import Row, read_jsonl
from esglean.taxonomy import GOALS, KINDS, TOPICS

_FROM_THE_YEAR_ON = re.compile(r"(?<=.)[-_ ](?:fy)?(?:19|20)\d\d(?!\d).*")


@dataclass(frozen=True, kw_only=True)
class LabelledUnit:
    text: str
    report: str
    company: str
    language: str = ""
    page: int | None = None
    topics: tuple[str, ...] = ()
    has_topics: bool = True  # false where the file does not label topics, so () means unknown
    kind: str | None = None
    initiative: str | None = None
    sdgs: tuple[int, ...] = ()
    targeted: bool = False  # picked by keywords, so unfit for calibration


LabelledPage = list[LabelledUnit]


def read_labelled(path: Path, languages: Collection[str] = ()) -> list[LabelledPage]:
    """The file's pages in `languages` (default: all). Units that state no language are kept."""
    units = [_unit(row) for row in read_jsonl(path)]
    if not units:
        raise InputError(path, "there are no units in it. Write one JSON object a line.")
    present = sorted({unit.language for unit in units})
    if languages:
        wanted = {"", *map(_base_language, languages)}
        units = [unit for unit in units if _base_language(unit.language) in wanted]
    if not units:
        raise InputError(
            path, f"no unit is in {', '.join(languages)}. Choose among: {', '.join(present)}."
        )
    reports = groupby(units, key=lambda unit: unit.report)
    return [page for _, report in reports for page in by_page(report)]


def labelled_spans(page: LabelledPage) -> list[tuple[int, int]]:
    """Each initiative's first unit and the one after its last, counted from the top of the page."""
    spans, start = [], 0
    for initiative, run in groupby(unit.initiative for unit in page):
        end = start + len(list(run))
        if initiative is not None:
            spans.append((start, end))
        start = end
    return spans


def company_of(report: str) -> str:
    """Reports are named company-year-title, so the company is what stands before the year."""
    return _FROM_THE_YEAR_ON.sub("", report.lower())


def _base_language(code: str) -> str:
    return re.split("[-_]", code.strip().lower())[0]


def _unit(row: Row) -> LabelledUnit:
    if "topics" not in row.fields:
        raise row.error('"topics" is missing. Give a list of topic ids, or [] for none.')
    report = row.text("report", "").strip() or row.path.stem
    kinds = _labels(row, "kind", KINDS)
    return LabelledUnit(
        text=row.text("text"),
        report=report,
        company=row.text("company", "").strip().lower() or company_of(report),
        language=row.text("language", "").strip(),
        page=row.page(),
        topics=_labels(row, "topics", TOPICS),
        kind=kinds[0] if kinds else None,
        initiative=row.text("initiative", "") or None,
        sdgs=_labels(row, "sdgs", GOALS),
        targeted=row.text("sampling", "").strip().lower() == "targeted",
    )


def _labels(row: Row, key: str, known: Collection[Any]) -> tuple[Any, ...]:
    value = row.fields.get(key) or []
    by_spelling = {str(label): label for label in known}
    labels = []
    for item in value if isinstance(value, list) else re.split("[,;]", str(value)):
        spelling = str(item).strip().lower()
        if spelling not in by_spelling:
            raise row.error(f'"{key}" has {item!r}. Use one of: {", ".join(by_spelling)}.')
        labels.append(by_spelling[spelling])
    return tuple(dict.fromkeys(labels))
