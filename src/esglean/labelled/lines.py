"""esglean's own layout: one labelled unit a line."""

from collections.abc import Iterable, Sequence

from esglean.labelled import values
from esglean.labelled.tags import with_tagged_initiatives
from esglean.labelled.units import Entry, LabelledUnit, company_of, report_of
from esglean.tables import Row
from esglean.taxonomy import KINDS, TOPICS


def read_lines(rows: Sequence[Row]) -> list[list[Entry]]:
    """The units of each report, in the order of its first mention."""
    keys = {key for row in rows for key in row.fields}
    if "initiative_ids" in keys:
        raise next(row for row in rows if "initiative_ids" in row.fields).error(
            '"initiative_ids" belongs in a report\'s "tokenised_sentences". '
            'With one unit a line, name it "initiative", and give the goals as "sdgs".'
        )
    labelled = {_report(row) for row in rows if row.fields.keys() & {"initiative", "tag"}}
    has_topics = bool(keys & {"topics", "not_topics"}) or not labelled
    reports: dict[str, list[Entry]] = {}
    for row in rows:
        unit = _unit(row, has_topics, _report(row) in labelled)
        reports.setdefault(unit.report, []).append(Entry(row, unit))
    _refuse_flags([entry for report in reports.values() for entry in report])
    ordered = map(_in_reading_order, reports.values())
    if "tag" not in keys:
        return list(ordered)
    has_ids = any(entry.unit.initiative for report in reports.values() for entry in report)
    return [with_tagged_initiatives(report, has_ids) for report in ordered]


def _report(row: Row) -> str:
    return row.text("report", "").strip() or report_of(row.path)


def _refuse_flags(entries: Sequence[Entry]) -> None:
    """Where no unit is outside an initiative, 0 stands for none."""
    ids = [entry.unit.initiative for entry in entries if entry.unit.has_initiatives]
    if None not in ids and ids.count("0") > 1:
        raise next(entry for entry in entries if entry.unit.initiative == "0").row.error(
            '"initiative" is 0, and no unit is outside an initiative. '
            "Write null for none, and number the initiatives from 1."
        )


def _unit(row: Row, has_topics: bool, has_initiatives: bool) -> LabelledUnit:
    if has_topics and "topics" not in row.fields:
        raise row.error(
            '"topics" is missing. Give a list of topic ids, or [] for none. '
            'Only a file with "initiative" or "tag" may leave it out, and then on every line.'
        )
    report = _report(row)
    kinds = values.names(row, "kind", KINDS)
    if len(kinds) > 1:
        raise row.error(f'"kind" has {" and ".join(kinds)}. Keep one.')
    topics, initiative = (
        values.names(row, "topics", TOPICS),
        values.initiative_id(row, "initiative"),
    )
    return LabelledUnit(
        text=row.text("text"),
        report=report,
        company=row.text("company", "").strip().lower() or company_of(report),
        language=row.text("language", "").strip(),
        page=row.page(),
        topics=topics,
        has_topics=has_topics,
        not_topics=_not_topics(row, topics),
        kind=kinds[0] if kinds else None,
        initiative=initiative,
        has_initiatives=_is_initiative_known(row, initiative) and has_initiatives,
        sdgs=values.goals(row, "sdgs"),
        targeted=row.text("sampling", "").strip().lower() == "targeted",
        line=row.line,
    )


def _not_topics(row: Row, topics: Sequence[str]) -> tuple[str, ...] | None:
    if row.fields.get("not_topics") is None:
        return None
    rejected = values.names(row, "not_topics", TOPICS)
    if both := [topic for topic in rejected if topic in topics]:
        raise row.error(f'{both[0]!r} is in both "topics" and "not_topics". Keep it in one.')
    return rejected


def _is_initiative_known(row: Row, initiative: str | None) -> bool:
    if values.flag(row, "initiative_known", default=True):
        return True
    if initiative is not None or "tag" in row.fields:
        raise row.error(
            '"initiative_known" is false, but the unit has an initiative or a tag. '
            'Give such a unit "initiative": null, and use no tags in its file.'
        )
    return False


def _in_reading_order(report: Iterable[Entry]) -> list[Entry]:
    """Where every unit has a page and its own number on it, the order of the lines is free."""
    entries = list(report)
    pages: dict[int | None, int] = {}
    by_place = {}
    for entry in entries:
        number = entry.row.fields.get("unit")
        if not isinstance(number, int | float):
            return entries
        by_place[pages.setdefault(entry.page, len(pages)), number] = entry
    if None in pages or len(by_place) < len(entries):
        return entries
    return [by_place[place] for place in sorted(by_place)]
