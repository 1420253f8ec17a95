"""Labelled and unlabelled news, from the files that a recipe names."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from esglean.classification.texts import read_texts, text_of, title_and_body
from esglean.errors import InputError
from esglean.tables import Row, Table, read_table
from esglean.taxonomy import ISSUES
from esglean.training.news.files import news_files

NO_ISSUE = "NN"
OUTPUTS = (*ISSUES, NO_ISSUE)

_RANKED = "issues"  # in a column of this name, the first is the main one
_LABELS = (_RANKED, "labels", "label", "esg_label", "esg_category")
_ARTICLE = ("article", "url")
_CODES = re.compile(r"(?:(?:[ESG]\d\d|NN)[\s,]*)+", re.I)
_CODE_AND_NAME = re.compile(r"([ESG]\d\d)\s*[-:]")
_OF_NO_COMPANY = ("E00", "S00", "G00")
_NO_ISSUE_NAMES = ("not related to esg", "no esg issue", "none")


@dataclass(frozen=True)
class Item:
    """`article` is shared by the rows of one article. With `ranked`, the main issue is first."""

    text: str
    issues: tuple[str, ...]
    article: str = ""
    source: str = ""
    ranked: bool = False
    share: float = 1.0  # how much it counts in training


def read_items(path: Path, names: Mapping[str, str], source: str = "") -> list[Item]:
    items = []
    for file in news_files(path):
        table = read_texts(file, (), None)
        keys = _text_keys(table)
        column = next((key for key in _LABELS if key in table.columns), None)
        if column is None:
            raise InputError(file, 'no column is named "issues" or "labels". Add one, with codes.')
        for row in table:
            if not (text := text_of(row, keys)):
                raise row.error("it has no text. Fill it in, or take the row out.")
            issues = tuple(dict.fromkeys(_codes(row, column, names)))
            article = next(filter(None, (row.text(key, "") for key in _ARTICLE)), text)
            items.append(Item(text, issues, article, source, column == _RANKED))
    return items


def read_unlabelled(path: Path) -> list[str]:
    tables = [read_texts(file, (), None) for file in news_files(path)]
    columns = [_text_keys(table) for table in tables]
    texts = (
        text_of(row, keys) for table, keys in zip(tables, columns, strict=True) for row in table
    )
    return list(dict.fromkeys(filter(None, texts)))


def read_names(path: Path | None) -> dict[str, str]:
    """Codes by name: our own names, and every cell beside a code in the table at `path`."""
    names = dict.fromkeys(_NO_ISSUE_NAMES, NO_ISSUE)
    for code, issue in ISSUES.items():
        names |= {name.lower(): code for name in (issue.name, *issue.names.values())}
    for row in read_table(path, expected=("code",)) if path else ():
        if (code := row.text("code").upper()) not in OUTPUTS:
            raise row.error(f'"{code}" is not the code of an issue. Use one such as E01.')
        names |= {row.text(key, "").lower(): code for key in row.fields if key.startswith("name")}
    return names


def targets_of(items: Sequence[Item], single: bool, lesser: float = 1.0) -> np.ndarray:
    """A column for each of `OUTPUTS`. A ranked item's later issues count for `lesser`."""
    targets = np.zeros((len(items), len(OUTPUTS)), dtype=np.float32)
    for row, item in zip(targets, items, strict=True):
        issues = (item.issues or (NO_ISSUE,))[:1] if single else item.issues
        for place, code in enumerate(issues):
            row[OUTPUTS.index(code)] = lesser if place and item.ranked else 1
    return targets


def _text_keys(table: Table) -> list[str]:
    title, body = title_and_body(table, ())
    return title + body


def _codes(row: Row, column: str, names: Mapping[str, str]) -> Iterator[str]:
    cell = row.fields.get(column)
    parts = cell if isinstance(cell, list) else row.text(column, "").split(";")
    if not (labels := [label for part in parts if (label := str(part).strip())]):
        raise row.error(f'"{column}" is empty. Give its issues, or {NO_ISSUE} if it has none.')
    for label in labels:
        if _CODES.fullmatch(label):
            codes = re.findall(r"[ESG]\d\d|NN", label.upper())
        elif coded := _CODE_AND_NAME.match(label):
            codes = [coded[1]]
        else:  # data sets differ by a plural or a word
            near = difflib.get_close_matches(label.lower(), names, n=1, cutoff=0.82)
            codes = [names[near[0]] if near else label]
        for code in codes:
            if code in OUTPUTS:
                yield code
            elif code not in _OF_NO_COMPANY:
                raise row.error(
                    f'"{code[:60]}" is not an issue. Use codes such as E01, or set `issue_names` '
                    "to a table of codes and names."
                )
