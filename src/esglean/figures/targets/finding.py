"""The targets of a report: which units to read, and in what setting."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from esglean.figures.targets.evidence import Setting
from esglean.figures.targets.marks import first, is_content
from esglean.figures.targets.repeats import without_repeats
from esglean.figures.targets.rows import has_targets, read_other_row, read_target_row
from esglean.figures.targets.statements import Stated, read_marks, read_statement, way_of, year_of
from esglean.figures.targets.vocabulary import currencies, vocabulary_for
from esglean.figures.targets.voices import voices
from esglean.figures.targets.years import report_year
from esglean.report import Report, Target, Unit
from esglean.taxonomy import TOPICS

VERSION = 2  # raise it when the same report would give other targets

_LEAST_SCORE = 0.1  # on any topic; below it a target is taken to be one of business alone
_MEASURED_IN_KIND = ("ghg", "energy", "water", "waste")
_SHORT_HEADING = 4  # words that say something, beside "targets"


def find_targets(report: Report, year: int | None = None) -> tuple[Target, ...]:
    """The company's aims that have an amount or a deadline, each once, in reading order.

    `year` is the one reported on, and is guessed if not given. It tells deadlines from history.
    """
    return without_repeats(list(stated_targets(report, year)), report.language)


def stated_targets(report: Report, year: int | None = None) -> Iterator[Target]:
    """Every statement of a target, with the repeats."""
    plain = Setting(year=year or report_year(report))
    by_id = {unit.id: unit for unit in report.units}
    for unit in report.units:
        if unit.role == "header":
            continue
        lead = None if unit.lead_in is None else by_id.get(unit.lead_in)
        for stated in _read(unit, lead, report.language, plain):
            topic = _topic(stated, unit, lead)
            if topic or not unit.scores:
                yield _target(stated, unit, topic)


def _read(unit: Unit, lead: Unit | None, language: str, plain: Setting) -> list[Stated]:
    text = unit.text
    if unit.cells and has_targets(unit, language):
        return read_target_row(unit, language, plain)
    words = vocabulary_for(text, language)
    cued = unit.kind == "target" or words.has_cue(text)
    # A heading holds for a whole section, which also tells of what was done.
    inherits = lead is not None or unit.kind == "target" or (not unit.kind and len(text) < 120)
    if not cued and not inherits:
        return []
    above = lead.text if lead else unit.section[-1] if unit.section else ""
    setting = _setting(above, lead is not None, language, plain.year)
    if setting is None or not (cued or setting.listed) or not words.has_measure(text):
        return []
    if setting.listed and not inherits:
        setting = plain
    setting = replace(setting, kind=unit.kind)
    if len(unit.cells) > 1:
        return read_other_row(unit, language, setting)
    found = read_statement(text, words, setting)
    return [one for one in found if one.amount is not None or unit.role != "heading"]


@lru_cache(maxsize=1024)
def _setting(above: str, leads_in: bool, language: str, year: int | None) -> Setting | None:
    """What a lead-in or heading says of the units under it. None if they are others' targets."""
    words, plain = vocabulary_for(above, language), Setting(year=year)
    marks = read_marks(above, words) if words.has_cue(above) else []
    if first(marks, "scenario") and not first(marks, "self"):
        return Setting(year=year, supposed=True)
    voice = voices(marks, "none")[-1] if marks else "past"
    if voice in ("foreign", "history"):
        return None if leads_in else plain
    brief = sum(map(is_content, marks)) <= _SHORT_HEADING * (1 + 2 * words.amount_last)
    introduces = leads_in and bool(first(marks[-1:], "colon"))
    aims = voice in ("aim", "will") or (voice == "none" and first(marks, "deadline_year"))
    if not aims or first(marks, "result") or not (brief or introduces):
        return plain
    base = year_of(marks, "base_year")
    years = {int(one.value) for one in marks if "when" in one.lists and one.value != base}
    if brief and year and years and max(years) < year:
        return None if leads_in else plain
    ahead = [one for one in years if brief or not year or one > year]
    return Setting(
        listed=True,
        year=year,
        target_year=ahead[0] if len(ahead) == 1 else None,
        base_year=base,
        direction=way_of(marks[-6:]) if introduces and not first(marks, "amount") else None,
    )


def _topic(stated: Stated, unit: Unit, lead: Unit | None) -> str | None:
    """The model's, unless the subject names one: a sentence may hold targets on several."""
    if stated.topic and (not unit.scores or unit.scores.get(stated.topic, 0) >= _LEAST_SCORE):
        return stated.topic
    if not stated.topic and stated.unit in currencies() and (other := _topic_of_money(unit)):
        return other
    for one in filter(None, (unit, lead)):
        if one.topics:
            return one.topics[0]
        best = max(one.scores, key=one.scores.__getitem__, default=None)
        if best and one.scores[best] >= _LEAST_SCORE:
            return best
    return stated.topic


def _topic_of_money(unit: Unit) -> str | None:
    """A sum whose subject names no emissions or water is a target on another topic, if one fits."""
    fitting = [id for id in TOPICS if unit.scores.get(id, 0) >= _LEAST_SCORE]
    best, *others = sorted(fitting, key=lambda id: -unit.scores[id]) or [""]
    if best not in _MEASURED_IN_KIND:
        return None
    return next((id for id in others if id not in _MEASURED_IN_KIND), None)


def _target(stated: Stated, unit: Unit, topic: str | None) -> Target:
    base, deadline = stated.base_year, stated.target_year
    return Target(
        unit_id=unit.id,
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
