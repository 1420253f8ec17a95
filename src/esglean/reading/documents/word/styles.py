"""What Word's styles and direct formatting make of a paragraph or a run."""

import re

from esglean.reading.documents.blocks import Look
from esglean.reading.documents.word.package import (
    Element,
    attribute,
    is_on,
    number,
    settings_of,
)
from esglean.report import Role

Settings = dict[str, Element]

# Word itself saves English names, but other programs save the names that they show.
_HEADING = re.compile(
    r"(?:heading|titre|[uü]?berschrift|t[ií]?tulo|titolo|kop|rubrik|overskrift|otsikko|nagłówek"
    r"|nadpis|заголовок|标题|標題|見出し|제목) ?([1-9])"
)
_TITLE = re.compile(r"title|titre|titel|t[ií]tulo|titolo|标题|標題")
_CAPTION = re.compile(r"caption|légende|beschriftung|descripción|didascalia|bijschrift|题注|標號")
_CONTENTS = re.compile(r"(?:toc|tm|verzeichnis|tdc|sommario|inhopg|目录|目錄) ?\d|table of figures")
_LIST = re.compile(r"list (?:bullet|number) ?(\d?)")
_LIST_INDENT = 36


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {attribute(one, "styleId"): one for one in root.iterfind("{*}style")}
        self._defaults = settings_of(root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._resolved: dict[str, tuple[list[str], Settings, Settings]] = {}
        self._normal = next(
            (
                key
                for key, style in self._styles.items()
                if attribute(style, "type") == "paragraph"
                and attribute(style, "default") in ("1", "true", "on")
            ),
            "",
        )

    def of_paragraph(self, paragraph: Element) -> tuple[list[str], Settings, Settings]:
        """The names of its style and of those it is based on; its settings; those of its runs."""
        own = settings_of(paragraph.find("{*}pPr"))
        key = attribute(own["pStyle"]) if "pStyle" in own else self._normal
        names, settings, for_runs = self._resolve(key)
        return names, settings | own, self._defaults | for_runs

    def of_run(self, run: Element, inherited: Settings) -> Settings:
        own = settings_of(run.find("{*}rPr"))
        styled = self._resolve(attribute(own["rStyle"]))[2] if "rStyle" in own else {}
        return inherited | styled | own

    def _resolve(self, key: str) -> tuple[list[str], Settings, Settings]:
        if key not in self._resolved:
            names: list[str] = []
            settings: Settings = {}
            for_runs: Settings = {}
            link = key
            while link in self._styles and len(names) < 20:  # styles may be based on each other
                parts = settings_of(self._styles[link])
                names.append((attribute(parts["name"]) if "name" in parts else link).lower())
                settings = settings_of(parts.get("pPr")) | settings
                for_runs = settings_of(parts.get("rPr")) | for_runs
                link = attribute(parts["basedOn"]) if "basedOn" in parts else "\0"
            self._resolved[key] = (names or [key.lower()], settings, for_runs)
        return self._resolved[key]


def is_contents(names: list[str]) -> bool:
    return _CONTENTS.fullmatch(names[0]) is not None or names[0] == "toc heading"


def role_of(names: list[str], settings: Settings) -> tuple[Role, float]:
    outline = number(settings.get("outlineLvl"), default=-1)
    if 0 <= outline < 9:
        return "heading", outline + 1
    for name in names:
        if outline < 0 and (heading := _HEADING.fullmatch(name)):
            return "heading", int(heading[1])
        if _CAPTION.fullmatch(name):
            return "caption", 0
    if _TITLE.fullmatch(names[0]):
        return "heading", 0
    numbering = settings_of(settings.get("numPr"))
    listed = _LIST.fullmatch(names[0])
    if number(numbering.get("numId"), default=int(bool(listed))):  # list 0 means none
        depth = number(numbering.get("ilvl")) + (int(listed[1] or 1) if listed else 1)
        return "bullet", depth * _LIST_INDENT
    return "sentence", 0


def indent_of(settings: Settings) -> float:
    indents = settings.get("ind")
    return (number(indents, "left") or number(indents, "start")) / 20


def look_of(settings: Settings, centred: bool) -> Look:
    placed = settings.get("vertAlign")
    return Look(
        size=number(settings.get("sz"), default=20) / 2,
        bold=is_on(settings.get("b")),
        italic=is_on(settings.get("i")),
        underlined=is_on(settings.get("u")),
        centred=centred,
        raised=placed is not None and attribute(placed) == "superscript",
    )
