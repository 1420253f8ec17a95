"""A number that a reviewer clicked on the page, with the unit that is printed for it."""

from esglean.figures.lexicon import lexicon_of
from esglean.figures.measures import measure_after, measure_in
from esglean.figures.tokens import tokens_of
from esglean.report import Unit
from esglean.taxonomy.metrics import Metric, Metrics


def with_its_unit(unit: Unit, span: tuple[int, int], metric: Metric, metrics: Metrics) -> str:
    """In prose the unit follows the number. In a table it may be in its row or its headers."""
    lexicon, number = lexicon_of(metrics), unit.text[slice(*span)]
    if not unit.cells:
        rest = unit.text[span[0] :]
        tokens = tokens_of(rest, lexicon)
        return rest[: max(measure_after(tokens, 0)[0].end, len(number))] if tokens else number
    above = [head for cell in unit.cells if cell.text == number for head in reversed(cell.headers)]
    for text in (number, *(cell.text for cell in unit.cells), *above, *unit.cells[0].headers):
        measure = measure_in(tokens_of(text, lexicon), metric)
        if measure.fits(metric):
            return number if text == number else f"{number} {text[measure.start : measure.end]}"
    return number
