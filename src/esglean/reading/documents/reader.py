"""Reading a Word, HTML, Markdown or text file into a report."""

from pathlib import Path

from esglean.errors import InputError
from esglean.progress import Progress
from esglean.reading.documents.blocks import Document, Paragraph
from esglean.reading.documents.contents import without_contents
from esglean.reading.documents.drafting import Drafter
from esglean.reading.documents.encoding import read_decoded
from esglean.reading.documents.heartbeat import Heartbeat
from esglean.reading.documents.html.parser import parse_html
from esglean.reading.documents.joining import join_run_ons
from esglean.reading.documents.markdown import parse_markdown
from esglean.reading.documents.roles import assign_roles
from esglean.reading.documents.text.paragraphs import parse_text
from esglean.reading.documents.word.body import parse_word
from esglean.reading.drafts import assemble
from esglean.reading.hyphens import Spellings
from esglean.reading.kinds import Kind
from esglean.reading.limits import MAX_PAGES
from esglean.report import Report, ReportWarning
from esglean.storage import sha256_of

_PARSERS = {"html": parse_html, "markdown": parse_markdown, "text": parse_text}
_NO_TEXT = {
    "word": "If it holds only pictures, save it as a PDF, whose pages can be read by OCR.",
    "html": "If scripts build the page, open it in a browser and print it to a PDF.",
}


def read_document(path: Path, kind: Kind, progress: Progress) -> Report:
    beat = Heartbeat(progress)
    beat()
    document = _parse(path, kind, beat)
    if document.page_count > MAX_PAGES:
        raise InputError(path, f"over the limit of {MAX_PAGES:,} pages. Split the file.")
    spellings = Spellings()
    for block in document.blocks:
        beat()
        if isinstance(block, Paragraph):
            spellings.learn(block.text)
    document.blocks = join_run_ons(without_contents(document.blocks), spellings)
    assign_roles(document.blocks)
    units, tables = assemble(Drafter(document, beat).drafts())
    if not units:
        cure = _NO_TEXT.get(kind, "Check that it is the right file.")
        raise InputError(path, f"there is no text in it. {cure}")
    beat(1)
    return Report(
        source=str(path),
        sha256=sha256_of(path),
        language="",
        page_count=document.page_count,
        units=units,
        tables=tables,
        warnings=tuple(ReportWarning(message=message) for message in document.warnings),
    )


def _parse(path: Path, kind: Kind, beat: Heartbeat) -> Document:
    if kind == "word":
        return parse_word(path, beat)
    text = read_decoded(path, is_markup=kind == "html")
    document = _PARSERS[kind](text, beat)
    if unread := text.count("\ufffd"):
        document.warnings.append(
            f"{unread:,} character{'s' * (unread > 1)} could not be decoded, so some words may be "
            "garbled. Save the original again as UTF-8."
        )
    return document
