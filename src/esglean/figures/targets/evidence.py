"""Whether an amount is one that the company aims at."""

from dataclasses import dataclass

from esglean.figures.targets.clauses import Clause
from esglean.figures.targets.marks import VERBS, Mark, at, first
from esglean.figures.targets.vocabulary import Vocabulary
from esglean.figures.targets.voices import Voice

_SHORT = 30  # marks of a line that states a target without a sentence around it


@dataclass(frozen=True, slots=True, kw_only=True)
class Setting:
    """What is known from outside a text.

    It is `listed` under a heading or header of targets, and `supposed` under one of scenarios.
    `year` is that of the report.
    """

    listed: bool = False
    supposed: bool = False
    kind: str | None = None
    year: int | None = None
    target_year: int | None = None
    base_year: int | None = None
    direction: str | None = None
    subject: str | None = None


def is_aim(
    clause: Clause, voice: Voice, deadline: Mark | None, setting: Setting, words: Vocabulary
) -> bool:
    """The less the words say, the more must come from the model's kind or from the setting."""
    if voice in ("foreign", "history") or _is_over(clause, voice, deadline, setting):
        return False
    firm = deadline is not None and "deadline_year" in deadline.lists
    if first(clause.after[:3], "scenario"):
        return False
    if clause.amount.lists & {"neutral", "zero"} and not (setting.listed and clause.head < 3):
        # As an adjective it only names things: "our net-zero transition plan".
        beside = clause.before[-20 if words.amount_last else -2 :] + clause.after[:7]
        verb = first(clause.before[-4:], "reach", "aim")
        if not (
            deadline in beside
            or (verb and (firm or setting.listed or "zero" in clause.amount.lists))
        ):
            return False
    if deadline is None:
        # Under a heading of targets, a whole sentence may still tell of something else.
        tells = first(clause.before, "self", "loose_year") and first(
            clause.before[:3], "self", "when", "link"
        )
        listed = setting.listed and not (tells and not first(clause.before, "aim", "will"))
        return voice != "past" and (listed or _is_aim_without_year(clause, voice, setting))
    ahead = not setting.year or deadline.value > setting.year
    if voice == "past":
        return firm and ahead and bool(setting.year) and deadline in clause.after[:10]
    if setting.listed or (setting.kind == "target" and (firm or voice != "will")):
        return True
    own = first(clause.marks[: clause.head], "self")
    if voice == "aim":
        return bool(own) or setting.kind is None or (firm and setting.kind != "statement")
    opens = clause.head == 0 or first(clause.marks[:1], *VERBS, "deadline_year")
    return ahead and bool(
        (firm and opens) or (voice == "will" and own and (firm or setting.kind == "target"))
    )


def _is_over(clause: Clause, voice: Voice, deadline: Mark | None, setting: Setting) -> bool:
    year = setting.year or 0
    following = at(clause.after, 0)
    if "loose_year" in following.lists and following.value <= year and following is not deadline:
        return not setting.listed  # "81% in 2022"
    if deadline is None:
        return False
    # "49% by 2023, against a target of": a result. The year is a guess, so one is allowed for.
    result = (
        voice == "none" and deadline.value <= year and first(clause.marks[clause.head :], "aim")
    )
    return deadline.value < year - 1 or bool(result)


def _is_aim_without_year(clause: Clause, voice: Voice, setting: Setting) -> bool:
    """Reports are full of amounts, so the cue must lead straight to it."""
    marks, head = clause.marks, clause.head
    if first(clause.before + clause.after, "loose_year"):
        return False
    phrase: list[Mark] = []
    for one in reversed(marks[max(head - 16, 0) : head]):
        if one.lists & {"comma", "stop", "open"} or (
            "cut" in one.lists and one.lists.isdisjoint(("extent", "self"))
        ):
            break
        phrase.insert(0, one)
    called, verb = setting.kind == "target", first(phrase, *VERBS) or "spelt" in clause.amount.lists
    if voice == "aim" and first(phrase, "aim"):
        direct = verb or (first(phrase[-3:], "aim") and clause.lead.lists & {"extent", "colon"})
        return bool(direct and (called or setting.kind is None or first(marks[:head], "self")))
    if voice == "will":
        return bool(called and verb and first(phrase, "self") and "bare" not in clause.amount.lists)
    if voice == "none" and called and len(marks) <= _SHORT:
        return head == 0 or bool(
            first(marks[:1], *VERBS) or first(phrase[-1:], "reduce", "increase", "bound")
        )
    return False
