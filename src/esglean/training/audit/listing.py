"""An audit as tables for people, and as rows for programs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from rich.console import Console
from rich.table import Column, Table

from esglean.errors import UsageError
from esglean.export.listing import FORMATS, write_listing
from esglean.export.outputs import Output, chosen_format
from esglean.export.table.parts import cell_of, number_column, plain_table
from esglean.training.audit.records import Audit, Doubt

_COLUMNS = (
    *("rank", "topic", "given", "suggestion", "score", "text"),
    *("report", "company", "page", "line", "passage", "decision"),
)
_IN_A_TABLE = 10
_LONGEST_TEXT = 240
_TITLES = {True: "Given, but probably wrong", False: "Not given, but probably on the topic"}


def write_audit(audit: Audit, output: Output, format: str | None, limit: int | None) -> None:
    chosen_format(output, format, FORMATS, [audit.file])
    if limit is not None and limit < 1:
        raise UsageError(f"The limit is {limit}. Give a number from 1 up.")
    seen, rows = Counter[bool](), []
    for rank, doubt in enumerate(audit.doubts, start=1):
        seen[doubt.given] += 1
        if limit is None or seen[doubt.given] <= limit:
            rows.append(_row(rank, doubt))
    noise = {topic: asdict(one) for topic, one in audit.noise.items()}
    envelope = {"method": audit.method, "queued": audit.queued, "noise": noise}
    show = partial(_print, audit, limit or _IN_A_TABLE)
    write_listing(output, format, "doubts", _COLUMNS, rows, show, envelope)


def _row(rank: int, doubt: Doubt) -> dict[str, Any]:
    labels = {key: "yes" if getattr(doubt, key) else "no" for key in ("given", "suggestion")}
    fields = asdict(doubt) | labels | {"rank": rank}
    return {column: fields[column] for column in _COLUMNS}


def _print(audit: Audit, limit: int, console: Console) -> None:
    console.print(cell_of(audit.summary), cell_of(audit.method), sep="\n")
    for given, title in _TITLES.items():
        if doubts := [one for one in audit.doubts if one.given == given]:
            part = f": the first {limit:,} of {len(doubts):,}" if doubts[limit:] else ""
            console.print(f"\n{title}{part}", style="bold", highlight=False)
            console.print(_doubts_table(doubts[:limit]))
    console.print("\nEstimated noise", style="bold")
    console.print(_noise_table(audit))
    console.print("The estimates count the model's own mistakes too, so they run high.")


def _doubts_table(doubts: Sequence[Doubt]) -> Table:
    has_lines = any(one.line for one in doubts)
    table = plain_table(
        Column("Suggestion", no_wrap=True),
        number_column("Score"),
        Column("Report", max_width=22, overflow="fold"),
        *map(number_column, ("Page", "Line")[: 1 + has_lines]),
        Column("Passage", overflow="fold"),
    )
    for one in doubts:
        suggestion = f"{'remove' if one.given else 'add'} {one.topic}"
        text = one.text[:_LONGEST_TEXT] + "…" * (len(one.text) > _LONGEST_TEXT)
        place = (one.page, one.line)[: 1 + has_lines]
        table.add_row(*map(cell_of, (suggestion, f"{one.score:.3f}", one.report, *place, text)))
    return table


def _noise_table(audit: Audit) -> Table:
    headers = "Yes", "Wrongly given", "No", "Missing", "Doubted", "Unchecked"
    table = plain_table("Topic", *map(number_column, headers))
    doubted = Counter(one.topic for one in audit.doubts)
    for topic, one in audit.noise.items():
        cells = ["-"] * 5
        if one.yes:
            wrong = f"{one.wrongly_given:,} ({one.wrongly_given / one.yes:.0%})"
            cells = [
                f"{one.yes:,}",
                wrong,
                *(f"{n:,}" for n in (one.no, one.missing, doubted[topic])),
            ]
        table.add_row(*map(cell_of, (topic, *cells, f"{one.unchecked:,}" if one.unchecked else "")))
    return table
