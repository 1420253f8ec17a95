"""Small reports for the tests of key figures."""

from esglean.figures.finding import find_figures
from esglean.reading.files import read_file
from esglean.report import Report, Unit


def said(*sentences, language="en", year=2023, metrics=None, one_page=False, pages=None):
    pages = pages or [1 if one_page else id + 1 for id in range(len(sentences))]
    units = tuple(Unit(id=id, text=text, page=pages[id]) for id, text in enumerate(sentences))
    report = Report(source="a", sha256="", language=language, page_count=len(units), units=units)
    return find_figures(report, metrics, year)


def table(*rows):
    """Rows with | between their cells, as Markdown."""
    rule = "|".join(["---"] * (rows[0].count("|") + 1))
    return "\n".join(f"| {row} |" for row in (rows[0], rule, *rows[1:]))


def written(folder, *parts, metrics=None, year=2023):
    path = folder / "report.md"
    path.write_text("\n\n".join(parts), encoding="utf-8")
    return find_figures(read_file(path)[0].report, metrics, year)


def chosen(figures, year=2023):
    return {one.metric: one.value for one in figures if one.chosen and one.year == year}


def flags(figure):
    return {flag.code for flag in figure.flags}
