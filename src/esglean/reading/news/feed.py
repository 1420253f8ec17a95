"""RSS and Atom into articles."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import feedparser

from esglean.errors import InputError
from esglean.reading.news.article import Article
from esglean.reading.news.markup import text_of_html
from esglean.tables.row import Warn

_ROOT = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|(<(?:\w+:)?(?:rss|feed|rdf)[\s>])", re.I)
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z))|&(?!#?\w{1,32};)")
_END = re.compile(r"</(?:\w+:)?(?:rss|feed|rdf)\s*>", re.I)


def parse_feed(path: Path, text: str, warn: Warn) -> list[Article]:
    # All before the root is left out, so that no entity is ever declared.
    start = next((found.start() for found in _ROOT.finditer(text) if found[1]), len(text))
    if not _END.search(text, start):
        raise InputError(path, "the feed is cut off. Download or save it again.")
    if "<!ENTITY" in text[:start]:
        warn("The feed declares entities of its own, which are not filled in.")
    escaped = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text[start:])
    source = escaped.replace("<!ENTITY", "&lt;!ENTITY").encode(errors="replace")
    try:
        # A stream, since feedparser would take a string for an address and fetch it.
        feed = feedparser.parse(
            io.BytesIO(source), sanitize_html=False, resolve_relative_uris=False
        )
    except Exception as error:  # its lenient parser lets out whatever broken markup causes
        raise InputError(path, "the feed is damaged. Download or save it again.") from error
    if not feed.entries:
        raise InputError(path, "the feed has no items. Save it again when it has some.")
    return [_article(entry, _title(feed.feed)) for entry in feed.entries]


def _article(entry: Any, feed_title: str) -> Article:
    # Without details, feedparser's summary is its copy of the content, with the markup still in.
    bare = "" if entry.get("content") else entry.get("summary", "")
    summary = entry.get("summary_detail") or {"value": bare}
    title, source = _title(entry), _title(entry.get("source", {}))
    body = max(map(_text, [*entry.get("content", ()), summary]), key=len)
    if source:  # aggregators add it to the headline, and repeat both as the description
        title = title.removesuffix(f" - {source}")
    dates = (dict.get(entry, key) for key in ("published", "updated", "created"))
    link = entry.get("link", "")
    return Article(
        title=title,
        body="" if body in (title, f"{title} {source}") else body,
        date=next(filter(None, dates), ""),
        source=source or feed_title,
        url="" if entry.get("guidislink") and not re.match("https?://", link) else link,
    )


def _title(item: Any) -> str:
    return " ".join(_text(item.get("title_detail") or {"value": item.get("title", "")}).split())


def _text(part: Mapping[str, str]) -> str:
    value = part.get("value", "")
    return text_of_html(value) if "html" in part.get("type", "") else value.strip()
