"""What a retraining would have to learn from, known without starting one."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from esglean.models.retrained import RETRAINED, learnt_decisions
from esglean.taxonomy import Topic
from esglean.wording import counted
from esglean.workspace import history
from esglean.workspace.database import Store
from esglean.workspace.own.definitions import own_definitions
from esglean.workspace.own.learning import MOST_DECISIONS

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
    """`changes` counts decisions made or taken back since the model in use learnt its own.

    `own` has the user's own topics, which learn by themselves and count in nothing else here.
    """

    decisions: int
    companies: int
    changes: int
    evidence: tuple[Evidence, ...]
    own: tuple[Evidence, ...] = ()

    @property
    def can_be_checked(self) -> bool:
        """A company can be held out only where another one is left to learn from."""
        return any(one.companies > 1 for one in self.evidence)

    def own_remark(self, topics: Mapping[str, Topic]) -> str:
        learnt = {one.topic: min(one.accepted + one.rejected, MOST_DECISIONS) for one in self.own}
        parts = [
            f"{topics[id].name} from {counted(n, 'decision')}" for id, n in learnt.items() if id
        ]
        said = f"Your own topics need no retraining. They learn by themselves: {'; '.join(parts)}."
        return said if parts else ""


def measure_readiness(store: Store) -> Readiness:
    with store.reading() as db:
        model, rows = history.active_model(store, db), db.execute(_STANDING).fetchall()
        own = own_definitions(db)
    card = history.card_of(model)
    learnt = learnt_decisions(history.kept_folder(model)) if card.type == RETRAINED else []
    answers = Counter((topic, accepted) for _, topic, accepted, _ in rows)
    companies = defaultdict(set)
    for _, topic, _, company in rows:
        companies[topic].add(company)
    evidence = {
        topic: Evidence(
            topic=topic or None,
            accepted=answers[topic, 1],
            rejected=answers[topic, 0],
            companies=len(companies[topic]),
        )
        for topic in (*card.topics, *[""] * bool(card.kinds), *own)
        if topic in companies or topic in own
    }
    ranked = sorted(evidence.values(), key=lambda one: -one.accepted - one.rejected)
    rows = [row for row in rows if row[1] in evidence and row[1] not in own]
    return Readiness(
        decisions=len(rows),
        companies=len({row[3] for row in rows}),
        changes=len({row[0] for row in rows}.symmetric_difference(learnt)),
        evidence=tuple(one for one in ranked if one.topic not in own),
        own=tuple(one for one in ranked if one.topic in own),
    )
