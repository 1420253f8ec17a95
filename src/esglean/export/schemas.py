"""The columns of each table. CSV, JSON Lines, Parquet and workbooks all take them from here."""

from esglean.export.columns import Column

_SOURCE = Column("source", "text", "The report's file.")
_PLACE = (
    _SOURCE,
    Column("page", "integer", "Counted from 1, from the first page of the file."),
    Column("page_label", "text", "The page number as it is printed."),
)
_MODEL = Column("model", "text", "The model that scored the report.")
_MODE = Column("mode", "text", "The mode that decided what is flagged.")
_SECTION = Column("section", "text", "The headings above it, outermost first.")
_SDGS = Column("sdgs", "integers", "The initiative's UN Sustainable Development Goals.")
_UNIT_ID = Column("unit_id", "integer", "The id of the passage within its report.")

BOXES = Column("boxes", "boxes", "Its place on the page, in points from the top left.")

FINDINGS = (
    *_PLACE,
    Column("topic", "text", "The topic's id."),
    Column("score", "number", "The probability that the passage is on the topic.", "0.00"),
    Column("kind", "text", "action, figure, target or statement."),
    Column("text", "text", "The passage."),
    _UNIT_ID,
    _MODEL,
    _SECTION,
    Column("initiative", "integer", "The number of the initiative that it is part of."),
    Column("initiative_score", "number", "That initiative's score.", "0.00"),
    _SDGS,
    _MODE,
)
INITIATIVES = (
    *_PLACE,
    Column("initiative", "integer", "Its number within the report."),
    Column("score", "number", "The probability that it overlaps a real initiative.", "0.00"),
    _SDGS,
    Column("sdg_names", "texts", "Their names."),
    Column("topics", "texts", "Those of its passages, best first."),
    Column("kinds", "texts", "One for each passage."),
    Column("text", "text", "Its passages, joined."),
    Column("unit_ids", "integers", "Their ids within the report."),
    _MODEL,
    _SECTION,
    _MODE,
)
FIGURES = (
    *_PLACE,
    Column("metric", "text", "The metric's id."),
    Column("metric_name", "text", "Its name."),
    Column("year", "integer", "The year in which the period ends. Empty if the report is silent."),
    Column("value", "number", "In the standard unit. A percentage runs from 0 to 100."),
    Column("unit", "text", "The metric's standard unit."),
    Column("printed", "text", "The number and its unit as they stand in the report."),
    Column("chosen", "boolean", "True for at most one row of a report, metric and year."),
    Column("choice", "text", "chosen; rival, where another is chosen; or unsure, where none is."),
    Column("score", "number", "How well the candidate fits, from 0 to 1.", "0.00"),
    Column("boundary", "text", "What the figure covers, where the report says so."),
    Column("method", "text", "market or location, for Scope 2."),
    Column("flags", "texts", "The codes of the reasons to look at the page."),
    Column("flag_messages", "texts", "Those reasons in words."),
    Column("text", "text", "The sentence or table row that holds the number."),
    _UNIT_ID,
    Column("span", "integers", "Where the number starts and ends in the text."),
)
TARGETS = (
    *_PLACE,
    Column("topic", "text", "The topic's id."),
    Column("subject", "text", "What is measured, in the report's words."),
    Column("direction", "text", "reduce, increase or reach."),
    Column("amount", "number", "How much, where it is stated."),
    Column("unit", "text", "The amount's unit."),
    Column("printed", "text", "The amount and its unit as they stand in the report."),
    Column("base_year", "integer", "The year that it is measured from, where it is stated."),
    Column("target_year", "integer", "The deadline, where it is stated."),
    Column("text", "text", "The passage."),
    _UNIT_ID,
)
UNITS = (
    *_PLACE,
    _UNIT_ID,
    Column("text", "text", "The passage."),
    Column("role", "text", "sentence, heading, bullet, footnote, caption, header or row."),
    _SECTION,
    Column("kind", "text", "action, figure, target or statement."),
    Column("topics", "texts", "Those that are flagged, best first."),
    BOXES,
)
WARNINGS = (
    _SOURCE,
    Column("level", "text", "error: the file was not read. warning: results may be missing."),
    Column("pages", "integers", "Empty for the whole report."),
    Column("message", "text", "The cause and the cure.", wraps=True),
)
REPORTS = (
    _SOURCE,
    Column("language", "text", "An ISO 639 code."),
    Column("page_count", "integer", "The pages of the file."),
    Column("unit_count", "integer", "Its sentences, bullets, headings and table rows."),
    _MODEL,
    _MODE,
    Column("sha256", "text", "The digest of the file."),
)

TABLES: dict[str, tuple[Column, ...]] = {
    "figures": FIGURES,
    "targets": TARGETS,
    "findings": FINDINGS,
    "initiatives": INITIATIVES,
    "warnings": WARNINGS,
    "reports": REPORTS,
}
PARTS = ("figures", "targets", "findings", "initiatives")  # the tables whose rows are on a page


def names_of(columns: tuple[Column, ...]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)
