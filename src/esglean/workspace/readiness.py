"""What a retraining would have to learn from, known without starting one."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from esglean.models.retrained import RETRAINED, learnt_decisions
from esglean.workspace import history
from esglean.workspace.database import Store

# As in retraining, a report without a company stands for one of its own.
_STANDING = """
SELECT decisions.id, verdicts.topic, verdicts.answer = 'accept', coalesce(company, sha256)
FROM verdicts JOIN decisions ON number = decision JOIN reports ON reading = unit >> 20
WHERE verdicts.question IN ('topic', 'kind')
"""


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """The standing decisions on one topic, or on kinds if `topic` is None."""

    topic: str | None
    accepted: int
    rejected: int
    companies: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Readiness:
    """`changes` counts decisions made or taken back since the model in use learnt its own."""

    decisions: int
    companies: int
    changes: int
    evidence: tuple[Evidence, ...]

    @property
    def can_be_checked(self) -> bool:
        """A company can be held out only where another one is left to learn from."""
        return any(one.companies > 1 for one in self.evidence)


def measure_readiness(store: Store) -> Readiness:
    with store.reading() as db:
        model, rows = history.active_model(store, db), db.execute(_STANDING).fetchall()
    card = history.card_of(model)
    learnt = learnt_decisions(history.kept_folder(model)) if card.type == RETRAINED else []
    rows = [row for row in rows if (row[1] in card.topics if row[1] else card.kinds)]
    answers = Counter((topic, accepted) for _, topic, accepted, _ in rows)
    companies = defaultdict(set)
    for _, topic, _, company in rows:
        companies[topic].add(company)
    evidence = [
        Evidence(
            topic=topic or None,
            accepted=answers[topic, 1],
            rejected=answers[topic, 0],
            companies=len(companies[topic]),
        )
        for topic in (*card.topics, "")
        if topic in companies
    ]
    return Readiness(
        decisions=len(rows),
        companies=len({row[3] for row in rows}),
        changes=len({row[0] for row in rows}.symmetric_difference(learnt)),
        evidence=tuple(sorted(evidence, key=lambda one: -one.accepted - one.rejected)),
    )
