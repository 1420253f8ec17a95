"""What an export was asked for, checked before anything is written."""

from collections.abc import Iterable
from dataclasses import dataclass

from esglean.errors import UsageError
from esglean.wording import did_you_mean
from esglean.workspace.records import Verdict

# The first of each is that of standard output.
FORMATS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(
        ("findings", "initiatives", "figures", "targets"),
        ("table", "csv", "jsonl", "json", "xlsx", "parquet", "html", "pdf"),
    ),
    "decisions": ("jsonl", "json", "csv"),
    "training": ("jsonl",),
    "label-studio": ("json", "xml"),
}
STATES = ("unreviewed", "accepted", "rejected", "disputed")


@dataclass(frozen=True)
class Request:
    """The arguments of `Workspace.export`, as they were typed."""

    what: str
    format: str | None
    topics: str | Iterable[str] | None
    companies: str | Iterable[str] | None
    years: int | str | Iterable[int | str] | None
    sector: str | None
    report: int | str | None
    states: str | Iterable[str] | None
    password: str | None
    mode: str | float | None = None


def checked_what(typed: str) -> str:
    what = "-".join(typed.lower().replace("_", " ").split())
    if what == "news":
        raise UsageError("`esglean news list -o FILE` exports the news.")
    if what not in FORMATS:
        hint = did_you_mean(what, list(FORMATS))
        raise UsageError(
            f"Cannot export '{typed}'.{hint} Name one of: {', '.join(FORMATS)}. "
            "Name the file with -o."
        )
    return what


def checked_states(what: str, wanted: str | Iterable[str] | None) -> frozenset[str]:
    typed = [wanted] if isinstance(wanted, str) else wanted or ()
    chosen = {word.strip().lower() for entry in typed for word in entry.split(",")} - {""}
    if chosen and what in ("decisions", "training"):
        raise UsageError(f"An export of {what} holds every answer. Leave out --state.")
    if chosen and what == "targets":
        raise UsageError("Targets are not reviewed, so they have no state. Leave out --state.")
    if unknown := sorted(chosen - {*STATES, "all"}):
        raise UsageError(f"Unknown state '{unknown[0]}'. Use: {', '.join(STATES)} or all.")
    if "all" in chosen or (not chosen and what == "label-studio"):
        return frozenset(STATES)
    return frozenset(chosen or ("unreviewed", "accepted"))


def state_of(verdict: Verdict | None) -> str:
    return "unreviewed" if verdict is None else "accepted" if verdict.accepted else "rejected"


def is_in(states: frozenset[str], verdict: Verdict | None) -> bool:
    is_disputed = verdict is not None and verdict.disputed
    return state_of(verdict) in states or (is_disputed and "disputed" in states)
