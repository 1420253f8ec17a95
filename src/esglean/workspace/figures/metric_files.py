"""The user's own metrics: TOML files in the workspace, read in the order of their names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from esglean.errors import InputError, UsageError
from esglean.storage import replacing
from esglean.taxonomy.metrics import Metrics, load_metrics
from esglean.wording import did_you_mean
from esglean.workspace.database import Store
from esglean.workspace.figures.records import MetricFile
from esglean.workspace.words import encodable

FOLDER = "metrics"


def metric_files(store: Store) -> list[MetricFile]:
    paths = sorted((store.folder / FOLDER).glob("[!.]*.toml"))
    return [MetricFile(name=path.name, file=path) for path in paths]


def metrics_of(store: Store) -> Metrics:
    """A file may also be edited where it lies."""
    marks = [(one.file, one.file.stat()) for one in metric_files(store)]
    return _loaded(tuple((path, mark.st_mtime_ns, mark.st_size) for path, mark in marks))


def add_files(store: Store, paths: Sequence[Path]) -> list[MetricFile]:
    """One whose name is known replaces that file."""
    new = {_kept_name(path.name): path for path in paths}
    if not paths or len(new) < len(set(paths)):
        raise UsageError("Name one or more TOML files of metrics, each with a name of its own.")
    together = {one.name: one.file for one in metric_files(store)} | new
    load_metrics([together[name] for name in sorted(together)])
    try:
        contents = {name: path.read_bytes() for name, path in new.items()}
    except OSError as error:
        raise InputError(error.filename, f"{error.strerror}. Check the name.") from error
    with store.writing():  # for its lock, and its words on a full disk
        for name, content in contents.items():
            with replacing(store.folder / FOLDER / name) as scratch:
                scratch.write_bytes(content)
    return [one for one in metric_files(store) if one.name in new]


def remove_files(store: Store, names: Iterable[str]) -> list[MetricFile]:
    kept = {one.name: one for one in metric_files(store)}
    gone = {_kept_name(Path(name).name) for name in names}
    if unknown := sorted(gone - kept.keys()):
        known = f"Its files are: {', '.join(kept)}." if kept else "It has only the shipped ones."
        raise UsageError(f"The workspace has no file of metrics '{unknown[0]}'. {known}")
    try:
        load_metrics([one.file for name, one in kept.items() if name not in gone])
    except InputError as error:
        raise UsageError(f"Another file would not load. Remove that too. {error}") from error
    with store.writing():
        for name in gone:
            kept[name].file.unlink(missing_ok=True)
    return [one for name, one in kept.items() if name in gone]


def chosen_metrics(metrics: Metrics, named: str | Iterable[str] | None) -> tuple[str, ...]:
    """By id or by name, in any case. None gives all."""
    ids = {one.name.casefold(): id for id, one in metrics.by_id.items()}
    ids |= {id.casefold(): id for id in metrics.by_id}
    chosen = []
    for name in [named] if isinstance(named, str) else named or ():
        if (key := name.strip().casefold()) not in ids:
            raise UsageError(
                f"Unknown metric '{encodable(name)}'.{did_you_mean(key, ids)} "
                f"The metrics are: {', '.join(metrics.by_id)}."
            )
        chosen.append(ids[key])
    return tuple(dict.fromkeys(chosen or metrics.by_id))


def _kept_name(name: str) -> str:
    stem = name[: -len(".toml")] if name.lower().endswith(".toml") else name
    return f"{encodable(stem).lstrip('.') or 'metrics'}.toml"


@lru_cache(maxsize=8)
def _loaded(marks: tuple[tuple[Path, int, int], ...]) -> Metrics:
    return load_metrics([path for path, *_ in marks])
