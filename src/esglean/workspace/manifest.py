"""A manifest: a table that gives each report's file, company, year and sector."""

import filecmp
import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.storage import user_path
from esglean.tables import Row, Table, read_table
from esglean.tables.row import name_lines
from esglean.workspace.details import Details, checked_details
from esglean.workspace.listed_files import expected_place, find_listed

log = logging.getLogger(__name__)

# Where a table has several of a kind, the earliest counts: "report" may be a title beside "file".
_HEADINGS = {
    "file": """file, path, file path, filepath, filename, file name, report file, report path, pdf,
        pdf file, source file, files, document, report, report name, source, fichier, datei""",
    "company": """company, company name, organisation, organization, issuer, issuer name, firm,
        entity, name, entreprise, société, unternehmen, firma""",
    "year": """year, report year, reporting year, fiscal year, financial year, fy, reporting period,
        period, year end, période, année, exercice, jahr""",
    "sector": "sector, sector name, industry, industry sector, gics sector, secteur, branche",
}
_SYNONYMS = {column: re.split(r",\s+", names) for column, names in _HEADINGS.items()}
_MOST_PROBLEMS = 10
_LONGEST_HEADING = 255


@dataclass(frozen=True)
class ManifestRow:
    line: int
    name: str
    details: Details


_Files = dict[str, tuple[Path, ManifestRow]]  # by real path


def read_manifest(path: Path, named: Sequence[Path] = ()) -> list[tuple[Path, Details]]:
    """Each file once with its details, in the order of the rows, whether or not it exists.

    With `named` files, the rows of other files are left out, and a named file without a row comes
    last, with no details. Faulty rows are reported together, in one InputError.
    """
    path = user_path(path)
    problems: dict[int, str] = {}
    files = _files(list(read_rows(path, problems)), path.parent, named, problems)
    if problems:
        raise InputError(path, faults(problems))
    if not files:
        raise InputError(path, "it lists no file. Add a row for each report, under the header.")

    wanted = {os.path.realpath(file): file for file in named}
    files |= _copies(wanted, files)
    rows = [
        (wanted.get(real, file), entry)
        for real, (file, entry) in files.items()
        if not wanted or real in wanted
    ]
    if wanted and (lines := [one.line for file, one in files.values() if not os.path.exists(file)]):
        log.warning("%s: no file was found for %s.", path, name_lines(lines))
    for field in ("company", "year"):
        if lines := [one.line for _, one in rows if getattr(one.details, field) is None]:
            log.warning("%s: no %s on %s.", path, field, name_lines(lines))
    listed = {*files, os.path.realpath(path)}
    unlisted = [file for real, file in wanted.items() if real not in listed]
    for file in unlisted:
        log.warning("%s: no row in %s gives its company and year.", file, path)
    return [(file, one.details) for file, one in rows] + [(file, Details()) for file in unlisted]


def read_rows(path: Path, problems: dict[int, str]) -> Iterator[ManifestRow]:
    """The sound rows, one by one. What is wrong with the others goes into `problems`, by line."""
    table = read_table(path, expected=[name for names in _SYNONYMS.values() for name in names])
    for warning in table.warnings:
        log.warning("%s: %s", path, warning.removesuffix(" --sheet chooses another."))
    columns = _columns(path, table)
    return (entry for row in table if (entry := _entry(row, columns, problems)))


def _columns(path: Path, table: Table) -> dict[str, str]:
    """The key in `Row.fields` of each column that we read."""
    keys = {_plain(key): key for key in reversed(table.columns)}
    columns = {
        column: keys[found[0]]
        for column, names in _SYNONYMS.items()
        if (found := [name for name in names if name in keys])
    }
    if missing := [column for column in ("file", "company", "year") if column not in columns]:
        raise InputError(
            path,
            f"no column for the {' or the '.join(missing)} (its columns: {table.some_headings}). "
            "A manifest's first row names the columns file, company, year and, if wanted, sector.",
        )
    for key in columns.values():
        if any(row.fields.get(f"{key}_2") not in (None, "", row.fields.get(key)) for row in table):
            heading = table.columns[key]
            raise InputError(path, f'two columns are headed "{heading}". Rename one of them.')
    return columns


def _plain(heading: str) -> str:
    """What "Sector (optional)", "sector*" and "SECTOR:" have in common."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", heading[:_LONGEST_HEADING])))


def _entry(row: Row, columns: dict[str, str], problems: dict[int, str]) -> ManifestRow | None:
    cells = {column: row.fields.get(key) for column, key in columns.items()}
    written = cells.pop("file")
    name = "" if written is None else str(written).strip().strip('"')  # "Copy as path" quotes it
    try:
        details = checked_details(**cells)
    except UsageError as error:
        problems[row.line] = str(error)
        return None
    if re.search("[\0-\x1f]", name):
        problems[row.line] = "The file's name holds a line break or tab. Give each file a row."
    elif name:
        return ManifestRow(row.line, _as_on_disk(name), details)
    elif details != Details():
        problems[row.line] = "No file is named. Name one, or delete the row."
    return None


def _as_on_disk(name: str) -> str:
    """Under an ASCII locale, Python refuses a name with accents unless it is escaped."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode(errors="replace"))
    return name


def _files(
    entries: list[ManifestRow], folder: Path, named: Sequence[Path], problems: dict[int, str]
) -> _Files:
    """Rows of one file are merged, unless they contradict each other."""
    found = find_listed((entry.name for entry in entries), folder, named)
    files: _Files = {}
    for entry in entries:
        file, *rivals = found[entry.name] or [expected_place(entry.name, folder)]
        real = os.path.realpath(file)
        first = files[real][1] if real in files else entry
        pairs = list(zip(astuple(first.details), astuple(entry.details), strict=True))
        if rivals:
            problem = f"may be {file} or {rivals[0]}. Give its folder too."
        elif os.path.isdir(file):
            problem = "is a folder. Give each of its files a row."
        elif clash := next(((a, b) for a, b in pairs if a and b and a != b), None):
            problem = f'has "{clash[1]}" here, but "{clash[0]}" on line {first.line}. Keep one row.'
        else:
            merged = Details(*(a or b for a, b in pairs))
            files[real] = (file, ManifestRow(first.line, first.name, merged))
            continue
        problems[entry.line] = f"{entry.name} {problem}"
    return files


def _copies(wanted: dict[str, Path], files: _Files) -> _Files:
    """A named file without a row takes that of its original, which lies beside the manifest."""
    originals: dict[str, list[tuple[Path, ManifestRow]]] = {}
    for file, row in files.values():
        originals.setdefault(file.name, []).append((file, row))
    copies = {}
    for real, file in wanted.items():
        for original, row in () if real in files else originals.get(file.name, ()):
            with suppress(OSError):
                if filecmp.cmp(file, original, shallow=False):
                    copies[real] = file, row
    return copies


def faults(problems: dict[int, str]) -> str:
    lines = sorted(problems)
    listed = [f"line {line}: {problems[line]}" for line in lines[:_MOST_PROBLEMS]]
    if rest := lines[_MOST_PROBLEMS:]:
        listed.append(f"There are more faults on {name_lines(rest)}.")
    if len(lines) == 1:
        return listed[0]
    return "\n  ".join([f"{len(lines):,} rows need correcting.", *listed])
