"""A number that may be a metric's figure, while it is still being judged."""

from dataclasses import dataclass, field

from esglean.figures.across import amount
from esglean.figures.bases import RATE, is_rate
from esglean.figures.measures import COUNT, Measure
from esglean.figures.numbers import Number
from esglean.report import Box, Cell, Flag, Unit
from esglean.taxonomy.metrics import Metric

# A claim with one of these is shown, and chosen only if the report gives its value elsewhere.
DOUBTS = frozenset(("ambiguous_number", "ambiguous_unit", "no_unit", "no_base", "implausible"))
_ALIKE = 0.25
_FEW = 1_000  # so many "MT" could be millions of tonnes; more could not


@dataclass(kw_only=True, eq=False)
class Claim:
    """`step` is what the last printed digit counts, in the standard unit."""

    metric: Metric
    year: int | None
    score: float
    unit: Unit
    span: tuple[int, int]
    boxes: tuple[Box, ...]
    value: float = 0
    step: float = 1
    printed: str = ""
    boundary: str | None = None
    method: str | None = None
    totals_method: str | None = None
    is_stand_in: bool = False
    is_rough: bool = False
    is_superseded: bool = False
    is_narrowed: bool = False
    lacks_base: bool = False
    chosen: bool = False
    flags: list[Flag] = field(default_factory=list)

    @property
    def is_doubted(self) -> bool:
        return any(flag.code in DOUBTS for flag in self.flags)

    def has(self, code: str) -> bool:
        return any(flag.code == code for flag in self.flags)

    def assume_year(self, year: int | None, on_its_page: set[int]) -> None:
        """That of the report. There is nothing to check if its page names that year alone."""
        self.year = year
        if on_its_page != {year}:
            taken = f"It is taken to be for {year}, the report's year." if year else "Check which."
            self.flag("year_assumed", f"No year is printed beside this number. {taken}")

    def shares_a_table_with(self, other: "Claim") -> bool:
        return self.unit.table is not None and self.unit.table == other.unit.table

    def stands_beside(self, other: "Claim") -> bool:
        """In its table, and named about as well."""
        return self.shares_a_table_with(other) and abs(self.score - other.score) < _ALIKE

    def flag(self, code: str, message: str) -> None:
        if (flag := Flag(code=code, message=message)) not in self.flags:
            self.flags.append(flag)

    def is_near(self, other: "Claim") -> bool:
        """Within a twentieth, as any two that agree are."""
        return abs(self.value - other.value) <= max(self.value, other.value) / 20

    def agrees_with(self, other: "Claim") -> bool:
        """Within the rounding of the coarser one, but never by more than a twentieth."""
        slack = max(one.step * (1 if one.is_rough else 0.55) for one in (self, other))
        most = max(self.value, other.value)
        return abs(self.value - other.value) <= max(min(slack, most / 20), most / 1000)

    def measure(self, number: Number, measure: Measure, largest: float = 0) -> None:
        """Set its value. `largest` is the largest number that shares its unit."""
        factors = measure.unit.factors.get(self.metric.unit, (1,)) if measure.unit else (1,)
        factor = factors[0]
        if factors[1:]:
            factor = self._settled(factors, max(number.value, largest) * measure.scale)
        factor *= measure.scale
        self.value = float(f"{number.value * factor:.12g}")
        self.step = _rough_step(number) * factor if self.is_rough else number.step * factor
        self.lacks_base = measure.unit is None and is_rate(self.metric.unit)
        if self.lacks_base and self.metric.unit != RATE:
            self.flag(
                "no_base",
                "No base was found for this rate. Accept it only if it is "
                f"{self.metric.unit}, or else type it with its base.",
            )
        elif measure.unit is None and self.metric.unit not in (COUNT, RATE):
            self.flag(
                "no_unit", f"No unit is printed near it. Check that it is in {self.metric.unit}."
            )
        if self.metric.unit == COUNT and self.value % 1 and self.step == 0.001:
            self.value, self.step = round(self.value * 1000), 1  # 2.569 people are thousands
        elif number.otherwise is not None and self.metric.unit != COUNT:
            self.flag(
                "ambiguous_number",
                "The report has both points and commas as decimal marks, so this could be "
                f"{amount(number.otherwise * factor, self.metric.unit)}.",
            )
        if not self.metric.range[0] <= self.value <= self.metric.range[1] and self.value:
            self.flag("implausible", "It is too large or too small to be likely. Check its unit.")

    def _settled(self, factors: tuple[float, ...], number: float) -> float:
        """Of a symbol with two meanings, such as MT."""
        small, large = min(factors), max(factors)
        if number * large > self.metric.range[1] or (number >= _FEW and factors[0] == small):
            if factors[0] == large:
                self.flag(
                    "unit_reread",
                    f"Its unit usually means {large / small:,.0f} times as much. That would be "
                    "too large, so its smaller meaning is taken.",
                )
            return small
        if factors[0] == small:
            self.flag(
                "ambiguous_unit",
                f"Its unit has two meanings, so it could be {large / small:,.0f} times larger.",
            )
        return factors[0]


def boxes_of(unit: Unit, span: tuple[int, int], cell: Cell | None = None) -> tuple[Box, ...]:
    """Of the number itself where the reader placed it, else of its cell or its sentence."""
    own = [box for one in unit.numbers if span[0] <= one.column < span[1] for box in one.boxes]
    if len(own) > 1 and len({(box.page, box.box[1]) for box in own}) == 1:  # as of 1 234 567
        return (Box(own[0].page, (*own[0].box[:2], *own[-1].box[2:])),)
    return tuple(own) or (cell.boxes if cell else unit.boxes)


def _rough_step(number: Number) -> float:
    """ "Over 12,000" counts in thousands."""
    step = number.step
    while number.value and number.value % (10 * step) == 0:
        step *= 10
    return step
