"""A manifest as a source. Its rows may be URLs, and it may lie at one."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path
from urllib.parse import urljoin

from esglean.batch.fetching import fetched
from esglean.batch.items import Item, looked_up
from esglean.batch.places import Place, scheme_of
from esglean.errors import InputError, UsageError
from esglean.workspace.listed_files import expected_place, find_listed
from esglean.workspace.manifest import ManifestRow, faults, read_rows

_SUFFIXES = (".csv", ".tsv", ".tab", ".csv.gz", ".tsv.gz", ".xlsx", ".xlsm", ".xls", ".json")
_ROWS_AT_ONCE = 500
_REQUESTS_AT_ONCE = 16


def is_manifest(place: Place) -> bool:
    return place.name.lower().endswith(_SUFFIXES)


def listed_in(manifest: Place) -> Iterator[Item]:
    """Its files, whether or not they exist. Faulty rows are reported together, at the end."""
    problems: dict[int, str] = {}
    with fetched(manifest) as path, ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
        try:
            rows = read_rows(path, problems)
            while some := list(islice(rows, _ROWS_AT_ONCE)):
                places = _places(manifest, some, problems)
                if not problems:
                    for row, item in zip(some, pool.map(looked_up, places), strict=True):
                        yield replace(item, details=row.details)
        except InputError as error:  # it may name the copy
            raise InputError(str(manifest), error.problem) from error
    if problems:
        raise InputError(str(manifest), faults(problems))


def _places(manifest: Place, rows: Sequence[ManifestRow], problems: dict[int, str]) -> list[Place]:
    folder = Path(manifest.address).parent
    paths = [row.name for row in rows if manifest.is_local and not scheme_of(row.name)]
    found = find_listed(paths, folder, ())
    places = []
    for row in rows:
        try:
            if row.name in found:
                places.append(Place.of((found[row.name] or [expected_place(row.name, folder)])[0]))
            else:
                places.append(_at_url(manifest, row.name))
        except UsageError as error:
            problems[row.line] = str(error)
    return places


def _at_url(manifest: Place, name: str) -> Place:
    """A manifest from elsewhere may not name the files of this machine."""
    if scheme_of(name):
        place = Place.of(name)
    elif manifest.is_web:
        place = Place.of(urljoin(manifest.address, name.replace("\\", "/")))
    else:
        inner = name.replace("\\", "/").removeprefix("./")
        place = Place.of(
            name if os.path.isabs(name) else f"{manifest.address.rpartition('/')[0]}/{inner}"
        )
    if place.is_local and not manifest.is_local:
        raise UsageError(f"{name} is a local path. Give its URL, or copy the manifest here.")
    place.check()
    return place
