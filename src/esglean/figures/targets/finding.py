"""The targets of a report: which units to read, and in what setting."""

import re
from dataclasses import replace
from functools import lru_cache

from esglean.figures.targets.repeats import without_repeats
from esglean.figures.targets.rows import column_of, read_row
from esglean.figures.targets.statements import Setting, Stated, read_marks, read_statement
from esglean.figures.targets.subjects import is_content
from esglean.figures.targets.vocabulary import vocabulary_for
from esglean.figures.targets.voices import voices
from esglean.figures.targets.years import report_year
from esglean.report import Report, Target, Unit

VERSION = 1  # raise it when the same report would give other targets

_MEASURED = re.compile(
    r"[\d零半倍成百]|z[eé]ro|eutr|alv|half|oubl|moitié|中和|par deux|illion|cent"
)
_LEAST_SCORE = 0.1  # on any topic; below it a target is taken to be one of business alone
_SHORT_HEADING = 4  # words that say something, beside "targets"


def find_targets(report: Report, year: int | None = None) -> tuple[Target, ...]:
    """The company's aims that have an amount or a deadline, each once, in reading order.

    `year` is the one reported on, and is guessed if not given. It tells deadlines from history.
    """
    plain = Setting(year=year or report_year(report))
    by_id = {unit.id: unit for unit in report.units}
    found = []
    for unit in report.units:
        if unit.role == "header":
            continue
        lead = by_id.get(unit.lead_in) if unit.lead_in is not None else None
        for stated in _read(unit, lead, report.language, plain):
            if topic := _topic(stated, unit, lead):
                found.append(_target(stated, unit, topic))
            elif not unit.scores or stated.topic:
                found.append(_target(stated, unit, None))
    return without_repeats(found, report.language)


def _read(unit: Unit, lead: Unit | None, language: str, plain: Setting) -> list[Stated]:
    text = unit.text
    if unit.cells and (row := read_row(unit, language, plain)) is not None:
        return row
    if not _MEASURED.search(text):
        return []
    above = lead.text if lead else unit.section[-1] if unit.section else ""
    setting = _setting(above, lead is not None, language, plain.year) if above else plain
    if setting is None:
        return []
    words = vocabulary_for(text, language)
    if unit.kind != "target" and not setting.listed:
        lowered = text.lower()
        for word in words.gate:
            if word in lowered:
                break
        else:
            return []
    if not lead and unit.kind != "target" and (unit.kind or len(text) > 120):
        # A heading holds for a whole section, which also tells of what was done.
        setting = replace(setting, listed=False, target_year=None)
    setting = replace(setting, kind=unit.kind)
    if len(unit.cells) < 2:
        return read_statement(text, words, setting)
    return [
        stated
        for cell in unit.cells
        if column_of(cell.headers, language).role != "result"
        for stated in read_statement(cell.text, words, setting)
    ]


@lru_cache(maxsize=1024)
def _setting(above: str, leads_in: bool, language: str, year: int | None) -> Setting | None:
    """What a lead-in or heading says of the units under it. None if they are others' targets."""
    words, plain = vocabulary_for(above, language), Setting(year=year)
    lowered = above.lower()
    if not any(word in lowered for word in words.gate):
        return plain
    marks = read_marks(above, words)
    voice = voices(marks, "none")[-1]
    if voice in ("foreign", "history"):
        return None if leads_in else plain
    lists = {name for one in marks for name in one.lists}
    brief = sum(map(is_content, marks)) <= _SHORT_HEADING * (1 + 2 * words.amount_last)
    introduces = leads_in and "colon" in marks[-1].lists
    aims = voice in ("aim", "will") or (voice == "none" and "deadline_year" in lists)
    if not aims or "result" in lists or not (brief or introduces):
        return plain
    bases = [int(one.value) for one in marks if "base_year" in one.lists]
    years = {int(one.value) for one in marks if "when" in one.lists} - set(bases)
    if brief and year and years and max(years) < year:
        return None if leads_in else plain
    ahead = [one for one in years if brief or not year or one > year]
    ways = [name for one in marks[-6:] for name in ("reduce", "increase") if name in one.lists]
    return Setting(
        listed=True,
        year=year,
        target_year=ahead[0] if len(ahead) == 1 else None,
        base_year=min(bases, default=None),
        direction=ways[0] if ways and introduces and "amount" not in lists else None,
    )


def _topic(stated: Stated, unit: Unit, lead: Unit | None) -> str | None:
    """The model's, unless the subject names one: a sentence may hold targets on several."""
    if stated.topic and (not unit.scores or unit.scores.get(stated.topic, 0) >= _LEAST_SCORE):
        return stated.topic
    for one in filter(None, (unit, lead)):
        if one.topics:
            return one.topics[0]
        best = max(one.scores, key=one.scores.__getitem__, default=None)
        if best and one.scores[best] >= _LEAST_SCORE:
            return best
    return stated.topic


def _target(stated: Stated, unit: Unit, topic: str | None) -> Target:
    base, deadline = stated.base_year, stated.target_year
    return Target(
        passage=unit.id,
        page=unit.page,
        text=unit.text,
        topic=topic,
        subject=stated.subject,
        direction=stated.direction,
        amount=stated.amount,
        unit=stated.unit,
        printed=stated.printed,
        base_year=None if base and deadline and base >= deadline else base,
        target_year=deadline,
    )
