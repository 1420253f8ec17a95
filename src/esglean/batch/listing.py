"""The files of a source, one by one, so that a million of them take no more memory than ten."""

import logging
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from esglean.batch.items import Item, described, looked_up, unreachable
from esglean.batch.manifests import is_manifest, listed_in
from esglean.batch.places import Place, scheme_of
from esglean.errors import InputError
from esglean.reading.folders import (
    WEB_PAGES,
    is_named_as_report,
    looks_like_report,
    may_hold_reports,
)

log = logging.getLogger(__name__)

_Found = Iterator[Item | str]  # a text is the name of a file that is no report
_Facts = Mapping[str, Any]
_HIDDEN = (".", "~$")
_NAMED_AT_MOST = 5


def items_of(source: Place, skip: Place) -> Iterator[Item]:
    """Of a folder, without the folder `skip`; of a manifest; or the one file that it is.

    A source with no file within reach raises `InputError`: a drive that is not mounted must not
    pass for one whose reports were all deleted.
    """
    reached, first = False, None
    for item in _items(source, skip):
        reached, first = reached or item.size is not None or not item.problem, first or item
        yield item
    if first is None:
        kinds = "PDF, Word, HTML, Markdown, text or .jsonl"
        raise InputError(str(source), f"it has no {kinds} file to read. Name another source.")
    if not reached:
        which = "" if first.place == source else f"none of its files can be read. {first.url}: "
        raise InputError(str(source), f"{which}{first.problem}")


def _items(source: Place, skip: Place) -> Iterator[Item]:
    with source.reading():
        if _is_folder(source):
            found = _on_disk(source, skip) if source.is_local else _in_store(source, skip)
            yield from _reports(source, found)
        elif is_manifest(source):
            yield from listed_in(source)
        else:
            yield looked_up(source)


def _is_folder(place: Place) -> bool:
    if place.is_web:
        return place.address.endswith("/")
    fs, path = place.opened()
    fs.invalidate_cache()
    return bool(os.path.isdir(path) if place.is_local else fs.info(path)["type"] == "directory")


def _reports(source: Place, found: _Found) -> Iterator[Item]:
    others: list[str] = []
    count = 0
    for one in found:
        if isinstance(one, Item):
            yield one
        else:
            others, count = sorted([*others, one])[:_NAMED_AT_MOST], count + 1
    if others:
        more = f" and {count - len(others):,} more" if count > len(others) else ""
        listed = ", ".join(others) + more
        log.warning("%s: left out these files, which are not reports: %s.", source, listed)


def _on_disk(folder: Place, skip: Place) -> _Found:
    folders, pages = [], set()
    try:
        with os.scandir(folder.address) as entries:
            for entry in entries:
                if entry.is_dir():
                    folders += [] if entry.is_symlink() else [entry.name]
                elif not entry.name.startswith(_HIDDEN):
                    if entry.name.lower().endswith(WEB_PAGES):
                        pages.add(Path(entry.name).stem)
                    is_report = looks_like_report(Path(entry.path))
                    yield looked_up(folder / entry.name) if is_report else entry.name
    except OSError as error:
        yield unreachable(folder, error)
    for name in sorted(folders):
        if may_hold_reports(name, pages) and folder / name != skip:
            yield from _on_disk(folder / name, skip)


def _in_store(folder: Place, skip: Place) -> _Found:
    """By their names alone: a look into each would cost a request."""
    fs, root = folder.opened()
    root, pages = root.rstrip("/"), set[str]()
    is_s3 = scheme_of(folder.address) in ("s3", "s3a")
    for path, facts in _objects(fs, root) if is_s3 else _walked(fs, root, folder.is_web):
        inner = path.removeprefix(root).lstrip("/")
        *folders, name = inner.split("/")
        place = folder / inner
        if not name or name.startswith(_HIDDEN) or skip.holds(str(place)):
            continue
        if name.lower().endswith(WEB_PAGES):
            pages.add(Path(name).stem)
        if not all(may_hold_reports(one, pages) for one in folders):
            continue
        if not is_named_as_report(name):
            yield name
        else:  # a web page's links say nothing of their files
            yield looked_up(place) if folder.is_web else described(place, facts)


def _objects(fs: Any, root: str) -> Iterator[tuple[str, _Facts]]:
    """A thousand at a time. s3fs itself would gather the whole listing first."""
    bucket, _, prefix = f"{root}/".partition("/")
    resume: dict[str, str] = {}
    while True:
        page = fs.call_s3("list_objects_v2", Bucket=bucket, Prefix=prefix, **resume, **fs.req_kw)
        for one in page.get("Contents", ()):
            yield f"{bucket}/{one['Key']}", one | {"size": one["Size"]}
        if not page.get("IsTruncated"):
            return
        resume = {"ContinuationToken": page["NextContinuationToken"]}


def _walked(fs: Any, folder: str, is_web: bool) -> Iterator[tuple[str, _Facts]]:
    found = fs.ls(f"{folder}/" if is_web else folder or "/", detail=True)
    for facts in sorted(found, key=lambda one: one["name"]):
        path = facts["name"].rstrip("/")
        if not path.startswith(f"{folder}/") or (is_web and "?" in path):
            continue  # the folder itself, or a link that sorts its index
        if facts["type"] == "directory":
            yield from _walked(fs, path, is_web)
        else:
            yield path, facts
