"""The layout of Hirlea, Bryant, Zollo and Rei (2022): one JSON object for a whole report."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from esglean.errors import InputError
from esglean.labelled import values
from esglean.labelled.units import Entry, LabelledUnit, company_of, report_of
from esglean.tables import Row, read_text
from esglean.tables.row import readable

SENTENCES = "tokenised_sentences"
_SHAPE = '{"text": "...", "initiative_ids": [], "sdg1": null, "sdg2": null}'
_LIST_START = re.compile(rf'"\s*{SENTENCES}\s*"\s*:\s*\[\s*', re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder(strict=False)


@dataclass(frozen=True, kw_only=True)
class _Sentence(Row):
    number: int

    def error(self, problem: str) -> InputError:
        place = f"line {self.line}, sentence {self.number}"
        return InputError(self.path, f"{place}: {readable(problem)}")


def read_sentences(reports: Sequence[Row]) -> list[list[Entry]]:
    """The units of each report in one file. The authors' code writes one report a file."""
    path = reports[0].path
    lines = _sentence_lines(_text_of(path))
    read = []
    for number, report in enumerate(reports, start=1):
        name = report_of(path) + (f" ({number})" if len(reports) > 1 else "")
        read.append(_entries(report, report.text("report", "").strip() or name, lines))
    return read


def check_syntax(path: Path) -> None:
    """A report is one object of thousands of lines, so say where in it the JSON breaks."""
    text = _text_of(path).strip("\ufeff")
    if _LIST_START.search(text):
        try:
            _DECODER.raw_decode(text, len(text) - len(text.lstrip()))
        except json.JSONDecodeError as error:
            raise InputError(
                path,
                f"line {error.lineno}: not valid JSON at column {error.colno} ({error.msg}). "
                "Mend it, or copy the file again if it is cut off.",
            ) from None
        except (ValueError, RecursionError):
            return


def _entries(report: Row, name: str, lines: Iterator[int]) -> list[Entry]:
    sentences = report.fields.get(SENTENCES)
    if not isinstance(sentences, list):
        raise report.error(f'"{SENTENCES}" is missing or is not a list. Give a list of {_SHAPE}.')
    rows = []
    for number, sentence in enumerate(sentences, start=1):
        fields = sentence if isinstance(sentence, dict) else {}
        fields = {key.strip().lower(): value for key, value in fields.items()}
        rows.append(_Sentence(report.path, next(lines, report.line), fields, number=number))
    has_goals = any("sdg1" in row.fields for row in rows)
    company = report.text("company", "").strip().lower() or company_of(name)
    language = (report.text("language", "") or report.text("predicted_language", "")).strip()
    language = "" if language.lower() == "unknown" else language
    return [Entry(row, _unit(row, name, company, language, has_goals)) for row in rows]


def _unit(row: Row, report: str, company: str, language: str, has_goals: bool) -> LabelledUnit:
    initiative = values.initiative_id(row, "initiative_ids")
    for key in ("text", "initiative_ids", *(["sdg1"] if initiative and has_goals else [])):
        if key not in row.fields:
            raise row.error(f'"{key}" is missing. Write each sentence as {_SHAPE}.')
    return LabelledUnit(
        text=row.text("text"),
        report=report,
        company=company,
        language=language,
        has_topics=False,
        initiative=initiative,
        sdgs=tuple(dict.fromkeys(values.goals(row, "sdg1") + values.goals(row, "sdg2"))),
    )


def _text_of(path: Path) -> str:
    return re.sub(r"\r\n?", "\n", read_text(path))


def _sentence_lines(text: str) -> Iterator[int]:
    """The line on which each sentence starts, which Python's JSON parser does not tell."""
    line, counted = 1, 0
    while start := _LIST_START.search(text, counted):
        position = start.end()
        while True:
            line, counted = line + text.count("\n", counted, position), position
            if text[position] == "]":
                break
            yield line
            position = _DECODER.raw_decode(text, position)[1]
            gap = _BETWEEN_ITEMS.match(text, position)
            position = gap.end() if gap else position
