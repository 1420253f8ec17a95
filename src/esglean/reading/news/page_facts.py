"""What a page states of itself, in JSON-LD and meta tags: headline, date, source and address."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from esglean.reading.news.article import Article
from esglean.reading.news.markup import text_of_html

_DATES = """article:published_time datepublished og:published_time pubdate publishdate publish_date
    publish-date date dc.date dc.date.issued dcterms.date dcterms.created parsely-pub-date
    sailthru.date article:modified_time""".split()
_ARTICLE = re.compile("Article|Posting|Report")
_SITE_AFTER_TITLE = re.compile(r"\s+[-–—·»]\s+|\s*[|｜]\s*|(?<=[^\0-\x7f])[_-]")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_HOST = re.compile(r"https?://(?:www\.)?([^/:?#]+)")


def facts_of(root: Any, source: str) -> Article:
    """`body` is the article as the page's data has it, else its summary."""
    meta: dict[str, str] = {}
    for element in root.xpath("//meta[@content]"):
        for name in map(element.get, ("property", "name", "itemprop")):
            meta.setdefault((name or "").lower(), _plain(element.get("content")))
    things = list(_things(root))
    data = next((one for one in things if _ARTICLE.search(str(one.get("@type")))), {})
    by_id = {str(one.get("@id")): one for one in things}
    publisher = _first(data.get("publisher"))
    if isinstance(publisher, dict):
        publisher = publisher.get("name") or by_id.get(str(publisher.get("@id")), {}).get("name")

    addresses = (
        *root.xpath("//link[@rel='canonical']/@href"),
        meta.get("og:url"),
        data.get("url"),
        *_SAVED_FROM.findall(source, 0, 2000),
    )
    url = next(filter(_HOST.match, map(_plain, addresses)), "")
    site = meta.get("og:site_name") or _plain(publisher) or meta.get("application-name", "")
    dates = (
        data.get("datePublished"),
        *map(meta.get, _DATES),
        *root.xpath("//*[@itemprop='datePublished']/@datetime"),
        *root.xpath("(//article|//main)[.//h1]//time[not(ancestor::aside)]/@datetime"),
        *root.xpath("//h1/..//time/@datetime"),
    )
    titles = (data.get("headline"), meta.get("og:title"), meta.get("twitter:title"))
    body = _first(data.get("articleBody"))
    lines = body.strip().replace("\n", "<br>") if isinstance(body, str) else ""
    summary = meta.get("og:description") or meta.get("description", "")
    return Article(
        title=_headline(root, next(filter(None, map(_plain, titles)), ""), site),
        body=text_of_html(lines) or ("" if root.xpath("//p[normalize-space()]") else summary),
        date=next(filter(None, map(_plain, dates)), ""),
        source=site or "".join(_HOST.findall(url)[:1]),
        url=url,
    )


def _headline(root: Any, stated: str, site: str) -> str:
    """A page's title is the headline and the site's name, and a heading may be either."""
    title = stated or _plain(root.findtext(".//title"))
    first, second = (
        [text for one in root.iter(tag) if (text := _plain("".join(one.itertext()))) not in site]
        for tag in ("h1", "h2")
    )
    longest = max(_SITE_AFTER_TITLE.split(title), key=len)
    if shown := [text for text in first + second if text in title and longest in text]:
        return shown[0]
    if not stated and (own := [text for text in first if text not in title]):
        return max(own, key=len)
    for mark in _SITE_AFTER_TITLE.finditer(title):
        is_site = title[mark.end() :] == site
        if is_site or (not stated and mark.start() > len(title) / 2):
            return title[: mark.start()]
    return title


def _things(root: Any) -> Iterator[dict[str, Any]]:
    for script in root.xpath("//script[contains(@type, 'ld+json')]"):
        with suppress(ValueError, RecursionError):  # the meta tags say much the same
            waiting = [json.loads(script.text or "", strict=False)]
            for value in waiting:
                if isinstance(value, list):
                    waiting += value
                elif isinstance(value, dict):
                    waiting += [value.get("@graph"), value.get("mainEntity")]
                    yield value


def _first(value: Any) -> Any:
    return value[0] if value and isinstance(value, list) else value


def _plain(value: Any) -> str:
    value = _first(value)
    return " ".join(html.unescape(value).split()) if isinstance(value, str) else ""
