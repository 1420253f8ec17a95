"""A report at a glance, as a notebook shows it."""

from itertools import groupby
from textwrap import shorten

from esglean.export.answers import answers_of
from esglean.export.page.templates import page_templates
from esglean.export.rows import printable
from esglean.export.selection import Selection
from esglean.export.summary import facts_of
from esglean.figures.across import amount
from esglean.report import Report

_PASSAGE_LENGTH = 180


def report_html(report: Report) -> str:
    selection, balance = Selection(tuple(report.known_topics)), report.balance()
    by_topic = [list(its) for _, its in groupby(report.findings(), lambda one: one.topic)]
    topics = [
        {
            "topic": report.known_topics[its[0].topic],
            "count": len(its),
            "balance": balance.get(its[0].topic),
            "page": its[0].unit.page,
            "text": _shortened(its[0].unit.text),
        }
        for its in sorted(by_topic, key=len, reverse=True)
    ]
    answered = (one for one in answers_of(report, selection) if one.value is not None)
    latest = [next(its) for _, its in groupby(answered, lambda one: one.metric.id)]
    template = page_templates().get_template("notebook.html")
    return template.render(
        source=printable(report.source.encode(errors="replace").decode()),
        facts=facts_of(report, selection),
        warnings=report.warnings,
        topics=topics,
        has_kinds=bool(balance),
        figures=latest,
        amount=amount,
    )


def _shortened(text: str) -> str:
    """At a word's end, unless it is written without spaces."""
    short = shorten(text := printable(text), _PASSAGE_LENGTH, placeholder="…")
    return short if 2 * len(short) > _PASSAGE_LENGTH or short == text else text[:_PASSAGE_LENGTH]
