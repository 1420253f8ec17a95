"""A file of news as rows: each one's text, date, source, address and companies."""

import datetime
import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from esglean.classification.article_cells import ArticleCells
from esglean.classification.columns import listed
from esglean.classification.languages import language_warnings
from esglean.classification.texts import read_texts
from esglean.errors import UsageError
from esglean.models.card import Card
from esglean.tables import Row, Table
from esglean.tables.row import Warn, name_lines
from esglean.workspace.details import checked_details, tidy
from esglean.workspace.news.dates import DateOrder, read_dates
from esglean.workspace.news.duplicates import address_of, host_of
from esglean.workspace.news.names import bare_key
from esglean.workspace.news.records import joined
from esglean.workspace.words import WORD, encodable, letters_of

# The headings of each field, in the order in which they are tried.
FIELDS = {
    "date": """date published published_at publication_date date_published publish_date pub_date
        published_date post_date news_date article_date date_time timestamp seen_date day time
        date_de_publication publié_le 日期 发布日期 發布日期 發佈日期 发布时间 發布時間 發佈時間
        时间 時間""",
    "source": """source source_name publisher publication outlet newspaper media journal site
        domain éditeur 来源 來源 媒体 媒體""",
    "url": "url link article_url news_url source_url href lien 网址 網址 链接 連結",
    "company": """company companies company_name firm issuer organisation organization entity
        entreprise société 公司 公司名称 公司名稱 企业 企業""",
}
_MOST_TITLES = 3  # an address with more is that of a list of articles
_BETWEEN_COMPANIES = re.compile("[;；|、]")
_NO_COMPANY = ("na", "nan", "none", "null", "unknown")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read a file. `fields` names the columns of any of FIELDS; "" is for none."""

    company: str | None = None
    dates: DateOrder | None = None
    columns: Sequence[str] = ()
    fields: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    whole: bool | None = None
    name: str | None = None

    def __post_init__(self) -> None:
        if unknown := [name for name in self.fields if name not in FIELDS]:
            raise UsageError(f"Unknown field '{unknown[0]}'. Use one of: {', '.join(FIELDS)}.")


@dataclass(frozen=True, slots=True, kw_only=True)
class NewsRow:
    line: int
    title: str
    body: str
    date: datetime.date | None
    source: str | None
    url: str | None
    address: str | None
    companies: tuple[str, ...]


def read_rows(path: Path, how: Reading, card: Card, warn: Warn) -> tuple[list[NewsRow], int]:
    """Those that have a text, and how many have none. A fault in any row gives none."""
    table = read_texts(path, how.columns, how.sheet, whole=how.whole)
    texts, place = ArticleCells(table, how.columns), table.place
    for warning in (*table.warnings, *texts.warnings()):
        warn(warning)
    keys = {name: _key_of(table, name, how.fields.get(name)) for name in FIELDS}
    rows, cells, empty = [], [], []
    for number, found in enumerate(table, start=1):
        row = found if table.has_lines else replace(found, line=number, place=place)
        title, body = map(_clean, texts.read(found))
        if not WORD.search(title + body):
            empty.append(row.line)
            continue
        date, source, url, company = (row.fields.get(key) if key else None for key in keys.values())
        rows.append(_news_row(row, title, body, source, url, _companies(row, company, how)))
        cells.append((replace(row, fields={}), date))
    if empty:
        warn(f"There is no text on {name_lines(empty, place)}, so no article was added for it.")
    dates = read_dates(cells, how.dates, warn, place)
    if rows and not any(tidy(cell) for _, cell in cells):
        warn("It gives no dates, so its articles are in no chart. --field date=COLUMN names them.")
    dated = [replace(row, date=date) for row, date in zip(rows, dates, strict=True)]
    _warn_of_commas(rows, warn, place)
    worded = ((row.line, joined(row.title, row.body)) for row in rows)
    for warning in language_warnings(worded, card, place):
        warn(warning)
    return _without_lists(dated, warn, place), len(empty)


def _key_of(table: Table, name: str, heading: str | None) -> str | None:
    keys = {letters_of(key): key for key in reversed(table.columns)}
    wanted = FIELDS[name].split() if heading is None else [heading]
    found = next((keys[one] for one in map(letters_of, wanted) if one in keys), None)
    if heading and not found:
        problem = f'no column is named "{heading}". Use one of: {listed(table)}.'
        raise UsageError(f"{table[0].path}: {problem}")
    return found


def _news_row(
    row: Row, title: str, body: str, source: object, url: object, companies: tuple[str, ...]
) -> NewsRow:
    if isinstance(source, Mapping):  # as news services give it
        source = source.get("name") or source.get("title")
    name, link = tidy(source), tidy(url)
    if name and not link and re.match("https?://", name, re.I):
        name, link = None, name
    return NewsRow(
        line=row.line,
        title=" ".join(title.split()),
        body=body,
        date=None,
        source=name or host_of(link),
        url=link,
        address=address_of(link),
        companies=companies,
    )


def _companies(row: Row, cell: object, how: Reading) -> tuple[str, ...]:
    if isinstance(cell, str):
        cell = _BETWEEN_COMPANIES.split(html.unescape(cell))
    try:
        names = [
            checked_details(one).company for one in (cell if isinstance(cell, list) else [cell])
        ]
    except UsageError as error:
        raise row.error(str(error)) from None
    given = tuple(name for name in names if name and name.lower() not in _NO_COMPANY)
    return given or tuple(filter(None, [how.company]))


def _warn_of_commas(rows: list[NewsRow], warn: Warn, place: str) -> None:
    """A comma may part two companies, or lie within one's name, so it parts nothing."""
    doubted = {
        row.line: name
        for row in rows
        for name in row.companies
        if (comma := re.search("[,，]", name)) and bare_key(name) != bare_key(name[: comma.start()])
    }
    if doubted:
        warn(
            f'A name with a comma, such as "{next(iter(doubted.values()))[:60]}", was taken for '
            f"one company, on {name_lines([*doubted], place)}. If it lists several, remove those "
            'articles, part the names by ";", and add the file again.'
        )


def _clean(text: str) -> str:
    lines = unicodedata.normalize("NFC", encodable(text)).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _without_lists(rows: list[NewsRow], warn: Warn, place: str) -> list[NewsRow]:
    titles = defaultdict(set)
    for row in rows:
        if row.address:
            titles[row.address].add(letters_of(row.title or row.body[:200]))
    shared = {address for address, its in titles.items() if len(its) > _MOST_TITLES}
    if lines := [row.line for row in rows if row.address in shared]:
        where = name_lines(lines, place)
        warn(f"Many different texts share a URL, on {where}. It does not merge them.")
    return [replace(row, address=None) if row.address in shared else row for row in rows]
