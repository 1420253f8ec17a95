"""The text that Word shows of one paragraph."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from esglean.reading.documents.blocks import Look
from esglean.reading.documents.runs import PAGE_TURN
from esglean.reading.documents.word.package import Element, attribute, is_on, name_of
from esglean.reading.documents.word.pages import Pages
from esglean.reading.documents.word.styles import Settings, Styles, look_of

_UNSHOWN = frozenset("pPr rPr del moveFrom sdtPr sdtEndPr rt tblPr tblGrid trPr tcPr".split())
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_DEEPEST_FIELD = 20  # Word nests no more, so any others were left open
_SYMBOLS = {"B0": "°", "B1": "±", "A3": "≤", "B3": "≥", "B4": "×", "2D": "−", "6D": "µ"}


def shown(parent: Element, wanted: tuple[str, ...]) -> Iterator[Element]:
    """The wanted elements, through links, insertions, content controls and other wrappers."""
    for child in parent:
        name = name_of(child)
        if name in wanted:
            yield child
        elif name == "AlternateContent":  # the same content for new and for old versions
            branches = (list(shown(branch, wanted)) for branch in child)
            yield from next(filter(None, branches), ())
        elif name and name not in _UNSHOWN:
            yield from shown(child, wanted)


@dataclass(slots=True)
class Content:
    """`lines` are the runs between line breaks, each with the page on which it begins."""

    lines: list[tuple[int, list[tuple[str, Look]]]]
    notes: list[tuple[str, str]] = field(default_factory=list)
    text_boxes: list[Element] = field(default_factory=list)


class Inline:
    def __init__(self, styles: Styles, pages: Pages) -> None:
        self._styles, self._pages = styles, pages
        self._fields: list[
            str
        ] = []  # how the codes of open fields start; fields may span paragraphs
        self._in_code: list[bool] = []

    def read(self, paragraph: Element, inherited: Settings, centred: bool) -> Content:
        content = Content([(self._pages.current, [])])
        self._in_code = [False] * len(self._fields)  # a field left open must not hide the rest
        for run in shown(paragraph, ("r",)):
            settings = self._styles.of_run(run, inherited)
            if is_on(settings.get("vanish")):
                continue
            look = look_of(settings, centred)
            if name_of(link := run.getparent()) == "hyperlink" and attribute(link, "anchor"):
                look = look._replace(linked=len(link.attrib) <= 2)
            for child in run:
                if text := self._text_of(child, content):
                    content.lines[-1][1].append((text, look))
        return content

    def _text_of(self, element: Element, content: Content) -> str:
        name = name_of(element)
        if name == "lastRenderedPageBreak":
            return PAGE_TURN * self._pages.start_page()
        if name == "br" and attribute(element, "type") == "page":
            self._pages.turn()
            content.lines.append((self._pages.current, []))
        elif name in ("fldChar", "instrText"):
            self._follow_field(element, name)
        elif name in ("br", "cr"):
            content.lines.append((self._pages.current, []))
        elif name in ("footnoteReference", "endnoteReference"):
            content.notes.append((name.removesuffix("Reference"), attribute(element, "id")))
        elif name in ("drawing", "pict", "object", "AlternateContent"):
            content.text_boxes += shown([element], ("txbxContent",))
            self._pages.is_blank = False
        elif text := _characters(element, name):
            self._pages.is_blank &= text.isspace()
            in_contents = any(code.split()[:1] == ["TOC"] for code in self._fields)
            return "" if in_contents or any(self._in_code) else text
        return ""

    def _follow_field(self, element: Element, name: str) -> None:
        step = attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append("")
            self._in_code.append(True)
            del self._fields[:-_DEEPEST_FIELD], self._in_code[:-_DEEPEST_FIELD]
        elif not self._fields:
            return
        elif name == "instrText":
            self._fields[-1] = (self._fields[-1] + (element.text or "")).lstrip()[:20]
        elif step == "separate":
            self._in_code[-1] = False
        else:
            del self._fields[-1], self._in_code[-1]


def _characters(element: Element, name: str) -> str:
    if name == "t":
        return str(element.text or "")
    if name == "ruby":
        return "".join(text.text or "" for text in shown(element, ("t",)))
    if name == "sym":
        is_symbol = attribute(element, "font") == "Symbol"
        return _SYMBOLS.get(attribute(element, "char")[-2:].upper(), "•") if is_symbol else "•"
    return _CHARACTERS.get(name, "")
