"""The comparison as one HTML page that needs no network. The app shows the same `board`."""

from datetime import date
from typing import TextIO

from esglean.profiles.comparison.output.html import board
from esglean.profiles.comparison.output.html.bundle import script, styles
from esglean.profiles.comparison.output.html.held import held_evidence
from esglean.profiles.comparison.records import Comparison
from esglean.workspace.figures.records import STATE_NAMES


def write(comparison: Comparison, stream: TextIO) -> None:
    page = board.TEMPLATES.get_template("page.html").generate(
        comparison=comparison,
        board=board.board,
        evidence=held_evidence(comparison),
        script=script("alone.js"),
        styles=styles("alone.css"),
        states=STATE_NAMES,
        today=date.today(),
    )
    stream.writelines(page)
