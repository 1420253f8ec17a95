"""What each element is to a reader: a block, something unseen, or the site around the report."""

import re
from collections.abc import Mapping

from esglean.reading.documents.html.styles import Style
from esglean.report import Role

BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dir div dl dt fieldset figure
    figcaption footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre
    section summary table tbody td tfoot th thead tr ul""".split()
)
ROLES: dict[str, tuple[Role, int]] = {
    **{f"h{level}": ("heading", level) for level in range(1, 7)},
    "caption": ("caption", 0),
    "figcaption": ("caption", 0),
}
_UNSEEN = frozenset(
    """script style title template noscript svg canvas iframe object audio video select datalist
    textarea rt rp del s strike xml noembed ix:header ix:hidden""".split()
)
_FOR_SCREEN_READERS = frozenset("sr-only visually-hidden visuallyhidden screen-reader-text".split())
_SITE_ROLES = frozenset("navigation banner contentinfo search menu menubar alertdialog".split())
_SITE_NAME = re.compile(
    r"(?:(?:site|page|global|main|top|primary|js)[-_]{0,2})?"
    r"(?:nav|navbar|navigation|menu|footer|breadcrumbs?|skip-?links?|toc|pagination)"
    r"|site[-_]?header|social[-_]?(?:share|links|icons)|share[-_]?(?:buttons|bar|links)"
    r"|.{0,30}(?:cookie|onetrust|didomi|usercentrics|(?<!prior-)(?<!informed-)consent[-_]).*"
)


def is_unseen(tag: str, attributes: Mapping[str, str], style: Style) -> bool:
    if tag in _UNSEEN:
        return True
    # A page hides itself until its scripts have run, and a tab is one click from being seen.
    if tag in ("html", "body") or attributes.get("role") == "tabpanel":
        return False
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or attributes.get("hidden", "until-found") != "until-found"
        or not _FOR_SCREEN_READERS.isdisjoint(attributes.get("class", "").split())
    )


def is_site_furniture(tag: str, attributes: Mapping[str, str], in_content: bool) -> bool:
    """The footer of an article or a table is part of the report; that of the page is not."""
    if tag == "nav" or attributes.get("role") in _SITE_ROLES:
        return True
    if tag in ("footer", "header"):
        return not in_content
    if tag not in ("div", "ul", "ol", "section", "aside", "form", "p", "dialog"):
        return False
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}".lower().split()
    return any(_SITE_NAME.fullmatch(name) for name in names if name != "footer" or not in_content)


def is_block(tag: str, style: Style) -> bool:
    display = style.get("display", "")
    if tag == "div" and display == "inline":
        return False
    return tag in BLOCKS or tag in ("button", "dialog") or display in ("block", "list-item")
