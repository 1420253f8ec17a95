"""Whether an amount is one that the company aims at."""

from dataclasses import dataclass

from esglean.figures.targets.amounts import PERCENT
from esglean.figures.targets.clauses import FAR, Clause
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
    if voice in ("foreign", "history") or first(clause.after[:3], "scenario"):
        return False
    if _is_result(clause, deadline, setting) or _only_names(clause, deadline, setting, words):
        return False
    if deadline is None:
        return voice != "past" and _is_aim_without_year(clause, voice, setting)
    firm, called = "deadline_year" in deadline.lists, setting.kind == "target"
    ahead = not setting.year or deadline.value > setting.year
    if voice == "past":
        return firm and ahead and bool(setting.year) and deadline in clause.after[:10]
    if setting.listed or (called and firm):
        return True
    own = bool(first(clause.marks[: clause.head], "self"))
    if voice == "aim":
        return own or called or setting.kind is None or (firm and setting.kind != "statement")
    if voice == "will" and own:
        return ahead and (firm or called)
    if not firm:  # "61% in 2025" is a result, unless that year is known to lie ahead
        return called and voice == "none" and bool(setting.year or deadline.value >= FAR)
    return ahead and (clause.head == 0 or bool(first(clause.marks[:1], *VERBS, "deadline_year")))


def _is_result(clause: Clause, deadline: Mark | None, setting: Setting) -> bool:
    year, following = setting.year or 0, at(clause.after, 0)
    if "loose_year" in following.lists and following.value <= year and not setting.listed:
        return True  # "81% in 2022"
    if deadline and deadline.value < year - 1:  # the year is a guess, so one is allowed for
        return True
    # "Women hold 31%, and our goal is 40% by 2030"
    rest = clause.marks[clause.head + 1 :]
    cue = first(rest, "aim")
    if not cue or first(clause.marks[: clause.head], "aim", "will"):
        return False
    dated = deadline is not None and deadline.start < cue.start and deadline.value > year
    parted = first(rest[: rest.index(cue)], "comma", "and", "since", "cut")
    return bool(parted and not dated and first(rest[rest.index(cue) :], "amount"))


def _only_names(clause: Clause, deadline: Mark | None, setting: Setting, words: Vocabulary) -> bool:
    """As "net zero" does in "our net-zero transition plan"."""
    lists = clause.amount.lists
    if lists.isdisjoint(("neutral", "zero")) or (setting.listed and clause.head < 3):
        return False
    if deadline in clause.before[-20 if words.amount_last else -2 :] + clause.after[:7]:
        return False
    firm = deadline is not None and "deadline_year" in deadline.lists
    verb = first(clause.before[-4:], "reach", "aim")
    return not (verb and (firm or setting.listed or "zero" in lists))


def _is_aim_without_year(clause: Clause, voice: Voice, setting: Setting) -> bool:
    """Reports are full of amounts, so the cue must lead straight to it."""
    marks, head, one = clause.marks, clause.head, clause.amount
    # Under a heading of targets, a whole sentence may still tell of something else.
    tells = first(clause.before, "self", "loose_year") and first(marks[:1], "self", "when", "link")
    if setting.listed and not (tells and not first(clause.before, "aim", "will")):
        return True
    aside = first(clause.after, "open")
    dated = first(clause.before + clause.after, "loose_year")
    if dated and not (aside and aside.start < dated.start):
        return False
    phrase, called = _leading_phrase(clause), setting.kind == "target"
    verb = first(phrase, *VERBS) or "spelt" in one.lists
    if voice == "aim" and first(phrase, "aim"):
        direct = verb or (first(phrase[-3:], "aim") and clause.lead.lists & {"extent", "colon"})
        return bool(direct and (called or setting.kind is None or first(marks[:head], "self")))
    if not called or len(marks) > _SHORT or voice == "aim":
        return False
    if first(marks[:head], "self") and not first(marks[:1], *VERBS):
        return voice == "will" and bool(verb) and "bare" not in one.lists
    bounded = first(phrase[-1:], "reduce", "increase", "bound")
    labelled = one.unit == PERCENT and 2 * len(marks) <= _SHORT  # "Executives: 40% women"
    return labelled or head == 0 or bool(first(marks[:1], *VERBS) or bounded)


def _leading_phrase(clause: Clause) -> list[Mark]:
    phrase: list[Mark] = []
    for one in reversed(clause.marks[max(clause.head - 16, 0) : clause.head]):
        parts = "cut" in one.lists and one.lists.isdisjoint(("extent", "self"))
        if parts or one.lists & {"comma", "stop", "open"}:
            break
        phrase.append(one)
    return phrase[::-1]
