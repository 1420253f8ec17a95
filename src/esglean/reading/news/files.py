"""Telling a page or a feed from a table, and reading it as rows."""

import email
import email.policy
import re
from collections.abc import Sequence
from pathlib import Path

from esglean.errors import InputError
from esglean.reading.documents.encoding import decoded
from esglean.reading.kinds import sketch
from esglean.reading.limits import MAX_NEWS_BYTES
from esglean.reading.news.article import Article
from esglean.reading.news.page import parse_page
from esglean.reading.news.plain import parse_article
from esglean.tables import Row, Table
from esglean.tables.files import read_bytes

_HEAD = 2**16
_PREAMBLE = r"\s*+(?:(?:<\?[^>]*+>|<!--(?s:.*?)-->)\s*+)*+"
_FEED = re.compile(rf"{_PREAMBLE}<(?:!doctype\s+)?(?:\w+:)?(?:rss|feed|rdf)[\s>\[]", re.I)
_PAGE = re.compile(
    rf"{_PREAMBLE}<(?:!doctype\s+html|html|head|body|meta|title|script|style|link|article|main)[\s>]",
    re.I,
)
_ARCHIVE = re.compile(r"(?:(?:[\w-]+:|[ \t]).*\n)*?Content-Type: *multipart/related", re.I)
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".json", ".jsonl")


def read_markup(path: Path) -> Table | None:
    """The articles of a saved page or feed. None for any other file."""
    head = sketch(read_bytes(path, _HEAD))
    name, warnings = path.name.lower().removesuffix(".gz"), list[str]()
    if _FEED.match(head):
        from esglean.reading.news.feed import parse_feed  # feedparser is slow to import

        articles = parse_feed(path, _text(path, _bytes(path), warnings), warnings.append)
    elif name.endswith(_TABLE_SUFFIXES):  # a page by such a name is a download that failed
        return None
    elif _ARCHIVE.match(head):
        articles = [parse_page(path, _page_in_archive(path, warnings), warnings.append)]
    elif _PAGE.match(head) or (name.endswith(_PAGE_SUFFIXES) and re.search("</[a-zA-Z]", head)):
        articles = [parse_page(path, _text(path, _bytes(path), warnings), warnings.append)]
    else:
        return None
    return _table(path, articles, warnings)


def read_article(path: Path) -> Table:
    """Plain text, as one article."""
    warnings: list[str] = []
    return _table(path, [parse_article(_text(path, _bytes(path), warnings))], warnings)


def _bytes(path: Path) -> bytes:
    data = read_bytes(path, MAX_NEWS_BYTES + 1)
    if len(data) > MAX_NEWS_BYTES:
        limit = f"the limit of {MAX_NEWS_BYTES >> 20} MB for a page, a feed or one article"
        raise InputError(path, f"over {limit}. Split it, or save the articles as CSV.")
    return data


def _text(path: Path, data: bytes, warnings: list[str]) -> str:
    text = decoded(path, data, is_markup=True)
    if "\ufffd" in text:
        warnings.append("Damaged characters were read as \ufffd. Save the original again.")
    return text.replace("\ufeff", "")


def _page_in_archive(path: Path, warnings: list[str]) -> str:
    """MHTML, which browsers save as "a single file"."""
    for part in email.message_from_bytes(_bytes(path), policy=email.policy.compat32).walk():
        data = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(data, bytes):
            return _text(path, data, warnings)
    raise InputError(path, "a web archive without a page. Save the page again, as HTML.")


def _table(path: Path, articles: Sequence[Article], warnings: list[str]) -> Table:
    rows = [Row(path, number, one._asdict()) for number, one in enumerate(articles, start=1)]
    return Table({key: key for key in Article._fields}, rows, tuple(warnings), has_lines=False)
