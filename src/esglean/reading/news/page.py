"""A saved news page into an article."""

from pathlib import Path

from lxml import etree

from esglean.errors import InputError
from esglean.reading.documents.html.source import mended
from esglean.reading.news.article import Article
from esglean.reading.news.page_body import body_of
from esglean.reading.news.page_facts import facts_of
from esglean.tables.row import Warn

_CURE = "If scripts build the page, open it in a browser and save it from there."


def parse_page(path: Path, text: str, warn: Warn) -> Article:
    source, warnings = mended(text)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True, remove_pis=True)
    root = etree.fromstring(f"<html>{source} ".encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # as when thousands of tags are never closed
        warnings.append("The page is so damaged that its end is missing. Save its text instead.")
    etree.strip_tags(root, etree.Comment)
    stated = facts_of(root, text)
    shown = "\n".join(line for line in body_of(root).split("\n") if line != stated.title)
    # Behind a paywall, or where scripts build the page, only its data may hold the article.
    body = stated.body if len(stated.body) > 2 * len(shown) else shown
    if not (stated.title or body):
        raise InputError(path, f"there is no article in the page. {_CURE}")
    if not body:
        warnings.append(f"Only a headline was found in the page. {_CURE}")
    for warning in warnings:
        warn(warning)
    return stated._replace(body=body)
