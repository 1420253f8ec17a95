"""From a file or a folder to labelled pages."""

import logging
import re
from collections.abc import Collection
from pathlib import Path

from esglean.errors import InputError
from esglean.labelled.lines import read_lines
from esglean.labelled.paging import is_running_text, pages_of
from esglean.labelled.sentences import SENTENCES, check_syntax, read_sentences
from esglean.labelled.units import Entry, LabelledPage
from esglean.tables import read_jsonl

log = logging.getLogger(__name__)


def read_labelled(path: Path, languages: Collection[str] = ()) -> list[LabelledPage]:
    """The pages in `languages` (default: all). Units that state no language are kept.

    `path` is a file of units or of one report's sentences, or a folder of .json files.
    """
    pages, resumed = [], []
    for file in labelled_files(path):
        reports = _reports(file)
        running_text = any(map(is_running_text, reports))
        for report in reports:
            its_pages, its_resumed = pages_of(report, running_text)
            pages += its_pages
            resumed += its_resumed
    if not pages:
        raise InputError(path, "there are no units in it. Write one JSON object a line.")
    if resumed:
        others = f" (and in {len(resumed) - 1} more places)" if resumed[1:] else ""
        problem = f"an initiative goes on after a gap or a page break{others}."
        log.warning("%s Each part counts as one initiative.", resumed[0].row.error(problem))
    return _in_languages(pages, languages, path) if languages else pages


def labelled_files(path: Path) -> list[Path]:
    """A file, or the .json files in a folder. Not its subfolders, which may hold other splits."""
    try:
        if not path.is_dir():
            return [path]
        files = sorted(
            file
            for file in path.iterdir()
            if _is_json(file) and not file.name.startswith(".") and not file.is_dir()
        )
    except OSError as error:
        raise InputError(
            path, f"cannot be opened ({error.strerror}). Check that you may read it."
        ) from error
    if not files:
        raise InputError(
            path,
            "there is no .json file in this folder. "
            "Name the folder that holds the reports, or one .jsonl file.",
        )
    return files


def _is_json(file: Path) -> bool:
    return file.name.lower().endswith((".json", ".json.gz"))


def _reports(file: Path) -> list[list[Entry]]:
    try:
        rows = list(read_jsonl(file))
    except InputError:
        check_syntax(file)
        raise
    if not rows:
        return []
    keys = rows[0].fields
    is_a_whole_report = SENTENCES in keys or (
        _is_json(file) and not rows[1:] and "text" not in keys
    )
    return read_sentences(rows) if is_a_whole_report else read_lines(rows)


def _in_languages(
    pages: list[LabelledPage], languages: Collection[str], path: Path
) -> list[LabelledPage]:
    wanted = {"", *map(base_language, languages)}
    present = sorted({unit.language for page in pages for unit in page})
    codes = {code for code in present if base_language(code) in wanted}
    if not codes:
        raise InputError(
            path, f"no unit is in {', '.join(languages)}. Choose among: {', '.join(present)}."
        )
    kept = ([unit for unit in page if unit.language in codes] for page in pages)
    return [page for page in kept if page]


def base_language(code: str) -> str:
    return re.split("[-_]", code.strip().lower())[0]
