"""A report's initiatives: the model's, but for those that reviewers have decided on."""

from collections.abc import Mapping

from esglean.workspace.database import listed
from esglean.workspace.readings import id_range, passage_id
from esglean.workspace.records import Entry, ReviewedInitiative, Verdict
from esglean.workspace.scores import View
from esglean.workspace.vectors import initiatives_from
from esglean.workspace.verdicts import Key


def reviewed_initiatives(
    view: View, entry: Entry, verdicts: Mapping[Key, Verdict]
) -> list[ReviewedInitiative]:
    """In reading order. A decision replaces, whole, each earlier initiative that it overlaps."""
    reading = entry.reading or 0
    decided = {id: one for (id, question, _), one in verdicts.items() if question == "initiative"}
    row = view.db.execute("SELECT initiatives FROM cache.scored WHERE reading = ?", (reading,))
    proposed = {
        tuple(passage_id(reading, place) for place in one.units): one
        for (text,) in (row if entry.scored else ())
        for one in initiatives_from(text)
    }
    found = [
        ReviewedInitiative(passages=span, sdgs=one.sdgs, score=one.score, verdict=None)
        for span, one in proposed.items()
        if decided.keys().isdisjoint(span) and view.flagging.point.admits(one)
    ]
    for decision, span in _spans(view, reading, {one.decision for one in decided.values()}).items():
        if all(id in decided and decided[id].decision == decision for id in span):
            verdict = max((decided[id] for id in span), key=lambda one: one.disputed)
            own = proposed.get(span)
            goals = verdict.value if isinstance(verdict.value, tuple) else own.sdgs if own else ()
            score = own.score if own else None
            found.append(
                ReviewedInitiative(passages=span, sdgs=goals, score=score, verdict=verdict)
            )
    return sorted(found, key=lambda one: one.passages)


def _spans(view: View, reading: int, decisions: set[str]) -> dict[str, tuple[int, ...]]:
    rows = view.db.execute(
        "SELECT id, unit FROM decisions CROSS JOIN placements USING (anchor) "
        "WHERE id IN (SELECT value FROM json_each(?)) AND unit BETWEEN ? AND ? ORDER BY unit",
        (listed(decisions), *id_range(reading)),
    )
    spans: dict[str, tuple[int, ...]] = {}
    for decision, unit in rows:
        spans[decision] = (*spans.get(decision, ()), unit)
    return spans
