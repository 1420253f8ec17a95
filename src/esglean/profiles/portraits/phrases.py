"""The words in which the terminal and the app both give a profile."""

from esglean.figures.across import amount
from esglean.profiles.comparison.records import ComparedFigure
from esglean.profiles.portraits.peers import MOST_SIMILAR

SIMILAR = (
    f"Similar companies are those of its sector, at most {MOST_SIMILAR}, whose coverage of the "
    "topics is most like its own. An initiative is lacking if none of the company's, in any year, "
    "is near it in meaning or wording. That says what it reports, not what it does."
)
LIKELY = (
    "The chance that a company which talks about topics as this one does has an initiative on the "
    "goal. It is learnt from the other companies alone, and this one's initiatives are not used. "
    "The base rate is the share of its sector's other companies that have one."
)
TARGETS = (
    "Rules match the targets, and a reworded one can look as if it vanished. Read both reports "
    "before you say so."
)
MOVES = {"started": "Now reported", "stopped": "No longer reported", "rose": "Rose", "fell": "Fell"}


def signed(share: float) -> str:
    """A change as a percentage. A small one keeps a decimal, so that it is not shown as none."""
    digits = 1 if 0 < abs(share) < 0.0995 else 0
    return f"{share:+,.{digits}%}".replace("-", "−") if share else "no change"


def sector_change(change: float, unit: str) -> str:
    """Of a `SectorFigure`."""
    if unit != "percent" or not change:
        return signed(change)
    return f"{change:+.1f} points".replace("-", "−")


def earlier_value(cell: ComparedFigure) -> tuple[int, float] | None:
    """The year and value that the cell's `change` starts from."""
    return max((one for one in cell.trend if one[0] < (cell.year or 0)), default=None)


def figure_change(cell: ComparedFigure, unit: str) -> str:
    """Empty if there is no earlier value. A share moves by points, and zero by an amount."""
    if cell.value is None or not (earlier := earlier_value(cell)):
        return ""
    if not (step := cell.value - earlier[1]):
        return "no change"
    if unit != "percent" and cell.change is not None:
        return signed(cell.change)
    moved = f"{amount(abs(step))} points" if unit == "percent" else amount(abs(step), unit)
    return f"{'+' if step > 0 else '−'}{moved}"
