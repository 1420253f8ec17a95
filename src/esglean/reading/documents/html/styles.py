"""As much of CSS as tells headings, hidden text and page breaks."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from esglean.reading.documents.blocks import Look

Style = Mapping[str, str]

_BOLD, _ITALIC = {"font-weight": "bold"}, {"font-style": "italic"}
_OF_TAG: dict[str, Style] = {
    "b": _BOLD,
    "strong": _BOLD,
    "dt": _BOLD,
    "summary": _BOLD,
    "i": _ITALIC,
    "em": _ITALIC,
    "u": {"text-decoration": "underline"},
    "sup": {"vertical-align": "super"},
    "center": {"text-align": "center"},
    "big": {"font-size": "larger"},
    "small": {"font-size": "smaller"},
}
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "rem": 12, "": 0.75}
_NAMED_SIZES = {"smaller": "83%", "larger": "120%", "small": "10pt", "medium": "12pt"}
_NAMED_SIZES |= {"x-small": "7.5pt", "large": "13.5pt", "x-large": "18pt", "xx-large": "24pt"}
_FONT_SIZES = dict(zip("1234567", "7.5pt 10pt 12pt 13.5pt 18pt 24pt 36pt".split(), strict=True))
_LENGTH = re.compile(r"(-?\d{0,5}\.?\d{1,9})(pt|px|in|cm|mm|rem|em|%|)")
_SIZE_IN_FONT = re.compile(r"[\d.]{1,9}(?:pt|px|r?em)")
_SIMPLE_SELECTOR = re.compile(r"[a-z\d]*(?:[.#][\w-]+)?")


class StyleSheet:
    """The page's own rules for a tag, a class or an id. Linked sheets are never fetched."""

    def __init__(self) -> None:
        self._rules: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def add(self, css: str) -> None:
        depth, selectors = 0, ""
        css = re.sub(r"/\*(?s:.*?)(?:\*/|\Z)|<!--|-->", "", css)
        for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", css):
            if brace == "{" and depth == 0:
                selectors = text.rpartition(";")[2]
            elif brace == "}" and depth == 1:  # deeper rules hold only for some screens
                for selector in map(str.strip, selectors.split(",")):
                    if _SIMPLE_SELECTOR.fullmatch(selector):
                        self._rules[selector].update(_declarations(text))
            depth = max(depth + (1 if brace == "{" else -1), 0)

    def style_of(self, tag: str, attributes: Mapping[str, str]) -> Style:
        style = dict(_OF_TAG.get(tag, ()))
        if tag == "font" and attributes.get("size") in _FONT_SIZES:
            style["font-size"] = _FONT_SIZES[attributes["size"]]
        if "align" in attributes:
            style["text-align"] = attributes["align"].lower()
        if self._rules:
            names = [f".{name}" for name in attributes.get("class", "").split()]
            names += [*(tag + name for name in names), f"#{attributes.get('id')}"]
            for name in (tag, *names):
                style.update(self._rules.get(name, ()))
        style.update(_declarations(attributes.get("style", "")))
        return style


@lru_cache(maxsize=2048)
def _declarations(css: str) -> Style:
    pairs = (part.partition(":") for part in css.lower().replace("!important", "").split(";"))
    style = {name.strip(): value.strip() for name, _, value in pairs if value}
    if font := style.get("font"):
        style.setdefault("font-weight", "bold" if "bold" in font else "normal")
        style.setdefault("font-style", "italic" if "italic" in font else "normal")
        if size := _SIZE_IN_FONT.search(font):
            style.setdefault("font-size", size[0])
    return style


def points(length: str, relative_to: float = 12) -> float:
    found = _LENGTH.fullmatch(_NAMED_SIZES.get(length, length))
    if not found:
        return 0
    scale = {"em": relative_to, "%": relative_to / 100}.get(found[2]) or _POINTS.get(found[2], 1)
    return float(found[1]) * scale


def restyled(look: Look, style: Style) -> Look:
    size, bold, italic, underlined, centred, raised, linked = look
    if "font-size" in style:
        size = min(round(points(style["font-size"], size), 1), 200) or size
    if weight := style.get("font-weight"):
        bold = weight in ("bold", "bolder", "600", "700", "800", "900")
    if slant := style.get("font-style"):
        italic = slant in ("italic", "oblique")
    if alignment := style.get("text-align"):
        centred = alignment == "center"
    underlined = underlined or "underline" in style.get("text-decoration", "")
    is_lifted = style.get("position") == "relative" and points(style.get("top", "")) < 0
    placed = style.get("vertical-align")
    raised = raised or placed == "super" or (size < look.size and (is_lifted or placed == "top"))
    return Look(size, bold, italic, underlined, centred, raised, linked)


def breaks_page(style: Style, side: str) -> bool:
    value = style.get(f"page-break-{side}") or style.get(f"break-{side}")
    return value in ("always", "page", "left", "right")
