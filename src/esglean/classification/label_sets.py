"""What texts can be labelled with."""

from collections.abc import Mapping
from dataclasses import dataclass

from esglean.errors import UsageError
from esglean.taxonomy import ISSUES, SDGS

Label = int | str


@dataclass(frozen=True)
class LabelSet:
    noun: str
    one: str  # the noun with its article
    default_model: str
    names: Mapping[Label, str]
    is_news: bool = False  # texts are articles, and each label comes with a sentence


NO_ISSUE = "no ESG issue"
LABEL_SETS = {
    "issues": LabelSet(
        "issue",
        "an ESG issue",
        "news",
        {code: one.name for code, one in ISSUES.items()},
        is_news=True,
    ),
    "sdgs": LabelSet(
        "goal", "a goal", "goals", {number: goal.name for number, goal in SDGS.items()}
    ),
}


def find_label_set(name: str) -> LabelSet:
    if not isinstance(name, str) or name.lower() not in LABEL_SETS:
        raise UsageError(
            f"Unknown label set '{str(name)[:80]}'. Name {' or '.join(LABEL_SETS)} first, "
            "and then what to classify."
        )
    return LABEL_SETS[name.lower()]
