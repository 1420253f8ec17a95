"""Finding an article's own text among the menus, teasers and comments of its page."""

import re
from collections import Counter
from typing import Any

from lxml import etree

from esglean.reading.documents.html.elements import BLOCKS, is_site_furniture, is_unseen
from esglean.reading.documents.html.styles import StyleSheet
from esglean.reading.language import size_of
from esglean.reading.news.markup import text_of_html

_BESIDE = frozenset("aside button dialog figcaption footer label".split())
_COMMENTS = re.compile(r"(?<!\S)(?:comment(?!ary)|disqus|(?!has-|with-|no-)\S+[-_]comments(?!\S))")
_ASIDE = re.compile(
    r"(?<![a-z])(?:related|recommend\w*|sidebar|newsletter|subscri\w+|paywall|promo|ads?|advert\w*"
    r"|sponsor\w*|share|sharing|social|byline|author|tags|popular|trending|most-?read|read-?more"
    r"|teaser|outbrain|taboola|caption|credit|copyright|disclaimer|modal|popup)(?![a-z])"
)
_SENTENCE_END = re.compile(r"[.!?。！？][\s\"'”’»」』)）]*$")
_SHORTEST_SENTENCE, _SHORTEST_PARAGRAPH = 20, 120
_MOST_LINKED = 0.7
_LONE_DATES = ".//time[not(../text()[normalize-space()])]"
_MARKED = "//*[@itemprop='articleBody']"


def body_of(root: Any) -> str:
    """The part in which prose most outweighs links and scraps. It takes `root` apart."""
    sheet = StyleSheet()
    sheet.add("".join(root.xpath("//style/text()")))
    for element in list(root.iterdescendants()):
        tag, attributes = element.tag, element.attrib
        if is_unseen(tag, attributes, sheet.style_of(tag, attributes)):
            element.clear(keep_tail=True)
    _clear_asides(root)

    prose, scraps, links = _weigh(root)
    # Where the page marks the article, nothing outside can be part of it.
    marked = root.xpath(_MARKED)
    scopes = (
        marked if len(marked) == 1 else root.xpath("//article[.//h1]|//main[not(.//article//h1)]")
    )
    scope = max((one for one in scopes if prose[one]), key=prose.__getitem__, default=root)
    if not prose[scope]:
        return ""
    inside = [*reversed([*scope.iter()])]
    if scope in marked or scope.tag == "article":
        holders = (one for one in inside if prose[one] == prose[scope] and one.tag != "p")
        best = next(holders, scope)
    else:
        best = max((one for one in inside if prose[one]), key=lambda one: prose[one] - scraps[one])
    for element in [*links, *best.iter("h1"), *best.xpath(_LONE_DATES)]:
        _clear_own_text(element)
    return text_of_html(etree.tostring(best, encoding="unicode", method="html", with_tail=False))


def _clear_asides(root: Any) -> None:
    """Names mislead ("has-sidebar"), so what holds the headline or most of the prose is kept."""
    anchors = root.xpath(f"{_MARKED}|//main|//h1")
    holders = {root, *anchors, *root.iter("body")}
    holders.update(holder for anchor in anchors for holder in anchor.iterancestors())
    names = {
        one: f"{one.get('class', '')} {one.get('id', '')}".lower()
        for one in root.iter(*BLOCKS, *_BESIDE)
        if one not in holders
    }
    for element, name in names.items():
        if element.tag in _BESIDE or element.tag == "nav" or _COMMENTS.search(name):
            element.clear(keep_tail=True)
    prose, _, _ = _weigh(root)
    for element, name in names.items():
        is_furniture = is_site_furniture(element.tag, element.attrib, in_content=True)
        if (is_furniture or _ASIDE.search(name)) and prose[element] <= prose[root] / 2:
            element.clear(keep_tail=True)


def _weigh(root: Any) -> tuple[Counter[Any], Counter[Any], list[Any]]:
    """The size of the prose and of the rest under each element, and the blocks that are links."""
    owner, in_link = {root: root}, {root: False}
    texts: dict[Any, list[str]] = {root: [root.text or ""]}
    linked, prose, scraps = Counter[Any](), Counter[Any](), Counter[Any]()
    for element in root.iterdescendants():
        parent = element.getparent()
        owner[element] = element if element.tag in BLOCKS else owner[parent]
        in_link[element] = in_link[parent] or (element.tag == "a" and "href" in element.attrib)
        for holder, text in ((element, element.text), (parent, element.tail)):
            if text := " ".join((text or "").split()):
                texts.setdefault(owner[holder], []).append(text)
                linked[owner[holder]] += in_link[holder] * size_of(text)
    links = []
    for block, parts in texts.items():
        size = sum(map(size_of, parts))
        is_sentence = size >= _SHORTEST_SENTENCE and any(map(_SENTENCE_END.search, parts))
        if linked[block] > _MOST_LINKED * size and (linked[block] == size or not is_sentence):
            links.append(block)
            scraps[block] = size
        elif block.tag != "h1" and (is_sentence or size >= _SHORTEST_PARAGRAPH):
            prose[block] = size
        elif block.tag not in ("h2", "h3", "h4", "li", "td", "th"):
            scraps[block] = size // 2
    for element in reversed([*root.iterdescendants()]):
        prose[element.getparent()] += prose[element]
        scraps[element.getparent()] += scraps[element]
    return prose, scraps, links


def _clear_own_text(block: Any) -> None:
    """The blocks inside it are judged by themselves."""
    waiting = [block]
    for element in waiting:
        element.text = None
        for child in element:
            child.tail = None
            waiting += [child] * (child.tag not in BLOCKS)
