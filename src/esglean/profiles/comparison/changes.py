"""A key figure's change, in words."""

from esglean.figures.across import amount
from esglean.profiles.comparison.records import ComparedFigure


def signed(share: float) -> str:
    """A change as a percentage. A small one keeps a decimal, so that it is not shown as none."""
    digits = 1 if 0 < abs(share) < 0.0995 else 0
    return f"{share:+,.{digits}%}".replace("-", "−") if share else "no change"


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
    moved = amount(abs(step), "" if unit == "percent" else unit)
    if unit == "percent":
        moved += " point" if moved == "1" else " points"
    return f"{'+' if step > 0 else '−'}{moved}"
