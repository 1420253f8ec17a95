"""What an annotation says. A topic that it does not name stays unknown."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from esglean.taxonomy import KINDS, Topic
from esglean.workspace.exchange.label_studio.configuration import ANSWER, KIND
from esglean.workspace.exchange.label_studio.layouts import Annotation
from esglean.workspace.records import Answer, Decision

_ANSWERS: dict[str, Answer] = {
    **dict.fromkeys(("yes", "accept", "accepted", "relevant"), "accept"),
    **dict.fromkeys(("no", "reject", "rejected", "irrelevant", "not relevant"), "reject"),
}


class Said(NamedTuple):
    """On a topic, or else that the passage is of a kind."""

    topic: Topic | None
    answer: Answer
    kind: str | None = None
    note: str = ""

    def repeats(self, decision: Decision) -> bool:
        topic = self.topic.id if self.topic else None
        is_same = (topic, self.answer, self.kind) == (
            decision.topic,
            decision.answer,
            decision.value,
        )
        return is_same and (not topic or self.note.split() == decision.note.split())


def said_in(
    annotation: Annotation, asked: Topic | None, topics: Mapping[str, Topic], unread: list[str]
) -> Iterator[Said]:
    """`topics` are by id and by name, in lower case. Choices that mean nothing go to `unread`."""
    # In JSON-MIN a field of the data can look like a control, so the usual name goes first.
    has_answer = ANSWER in annotation.choices
    for control, choices in annotation.choices.items():
        said = []
        for choice in choices:
            word = " ".join(choice.lower().split())
            subject = topics.get(control) or (
                asked if control == ANSWER or not has_answer else None
            )
            if word in _ANSWERS and subject:
                said.append(Said(subject, _ANSWERS[word], note=annotation.note))
            elif word in topics and not has_answer:
                said.append(Said(topics[word], "accept", note=annotation.note))
            elif word in KINDS and control == KIND:
                said.append(Said(None, "accept", word))
            elif control in (ANSWER, KIND) or annotation.result_ids:
                unread.append(choice)
        if len({one.topic for one in said}) < len(set(said)):
            raise annotation.data.error(
                f'one annotation has both {choices[0]} and {choices[1]} for "{control}". '
                "Keep one in Label Studio, and export again."
            )
        yield from said
