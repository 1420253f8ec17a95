"""Labels that are kept apart from their text, which is not ours to publish."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from esglean.labelled import LabelledPage, LabelledUnit, company_of
from esglean.labelled.lines import read_lines
from esglean.labelled.paging import pages_of
from esglean.tables import Row, read_jsonl


def read_more_labels(
    labels: Path, unlabelled: Path, held_out: Collection[str]
) -> list[LabelledPage]:
    """Each line of `labels` covers one whole page of `unlabelled`. Held-out companies stay out."""
    texts = _by_page(unlabelled)
    rows = []
    for line in read_jsonl(labels):
        page, units = texts.get((line.text("report"), line.page())), line.fields.get("units")
        if page is None:
            raise line.error(f'{unlabelled} has no such page. Correct "report" or "page".')
        places = [str(place) for place in range(len(page))]
        if not isinstance(units, dict) or not all(
            place in places and isinstance(given, dict) for place, given in units.items()
        ):
            raise line.error(
                f'"units" must give labels for places from 0 to {places[-1]}, '
                'such as {"0": {"topics": ["water"]}}.'
            )
        blank: dict[str, object] = {"topics": [], "initiative": None}
        rows += [
            replace(line, fields=unit.fields | blank | units.get(place, {}))
            for place, unit in zip(places, page, strict=True)
        ]
    pages = (page for report in read_lines(rows) for page in pages_of(report, False)[0])
    return [page for page in pages if page[0].company not in held_out]


def read_unlabelled(unlabelled: Path) -> list[LabelledPage]:
    """Its pages, with every label unknown."""
    return [
        [
            LabelledUnit(
                text=row.text("text"),
                report=report,
                company=row.text("company", "").strip().lower() or company_of(report),
                language=row.text("language", ""),
                page=page,
                has_topics=False,
                has_initiatives=False,
            )
            for row in rows
        ]
        for (report, page), rows in _by_page(unlabelled).items()
    ]


def _by_page(unlabelled: Path) -> dict[tuple[str, int | None], list[Row]]:
    texts: dict[tuple[str, int | None], list[Row]] = {}
    for row in read_jsonl(unlabelled):
        texts.setdefault((row.text("report"), row.page()), []).append(row)
    return texts
