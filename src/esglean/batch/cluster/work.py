"""Inside a Dask worker: analysing a few files. It writes nothing to the destination."""

import logging
import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from distributed import get_worker

from esglean import cores
from esglean.analysis import READ_AS_ENGLISH, analysed
from esglean.batch.cluster.joining import other_version
from esglean.batch.fetching import fetched, scratch_for
from esglean.batch.items import Item, looked_up
from esglean.batch.outcomes import Outcome, Recorder, Rows
from esglean.batch.settings import Settings, model_files, model_key
from esglean.batch.tables.records import Analysed, Maker
from esglean.errors import EsgleanError, InputError, MissingLanguageError, ModelError, PasswordError
from esglean.models.catalogue import describe_model, load_model
from esglean.models.protocol import Model
from esglean.progress import silent
from esglean.reading.isolation import Languages, read_ahead
from esglean.report import Failure, Report
from esglean.storage import replacing, sha256_of
from esglean.version import __version__
from esglean.workers.failures import WorkerError

log = logging.getLogger(__name__)

_MODELS_KEPT = 2  # two batches may share a cluster


@dataclass(frozen=True)
class Bundle:
    """One task. It carries what a worker cannot reach: files by their URL, and the model."""

    items: Sequence[Item]
    contents: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    model: Mapping[str, bytes] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Reply:
    """`unseen` are the files that the worker could not reach. Without the model, it does none."""

    worker: str
    outcome: Outcome | None
    unseen: Sequence[Item] = ()


@dataclass(frozen=True)
class _Kit:
    model: Model
    recorder: Recorder


_kits: dict[tuple[str, bool, str | None], _Kit] = {}
_loading = threading.Lock()


def work(version: str, settings: Settings, bundle: Bundle) -> Reply:
    worker = get_worker()
    if version != __version__:  # it may get a task before the driver has noticed it
        raise other_version(f"The worker {worker.address}", __version__, version)
    with _loading:
        kit = _kit(settings, bundle.model, Path(worker.local_directory, settings.model_key))
    if kit is None:
        return Reply(worker.address, None)
    files, unseen = [], []
    for item in bundle.items:
        with ExitStack() as copies:
            content = bundle.contents.get(item.url)
            try:
                path = _at_hand(item, content, worker.local_directory, copies)
                sha256 = sha256_of(path)
            except (EsgleanError, OSError) as error:
                if content is not None:
                    raise EsgleanError(
                        f"The worker {worker.address} cannot keep a copy of a file ({error}). "
                        "Give it a --local-directory with room."
                    ) from error
                unseen.append(item)
            else:
                files.append(_rows(item, path, sha256, settings, kit))
    return Reply(worker.address, Outcome.of(files), unseen)


def _kit(settings: Settings, sent: Mapping[str, bytes], own: Path) -> _Kit | None:
    key = settings.recipe, settings.vectors, settings.device
    if key not in _kits:
        os.environ.setdefault(cores.SETTING, "1")  # a task is one of the worker's threads
        for name, content in sent.items():
            with replacing(own / name) as scratch:
                scratch.write_bytes(content)
        folder = _folder_with(settings.model_key, [settings.model, own])
        if folder is None:
            if sent:
                raise ModelError(f"{settings.model}: the model has changed. Run the batch again.")
            return None
        for old in list(_kits)[: 1 - _MODELS_KEPT]:
            del _kits[old]
        recorder = Recorder(Maker.of(folder, settings.metrics), settings.recipe, settings.vectors)
        _kits[key] = _Kit(load_model(folder, device=settings.device), recorder)
    return _kits[key]


def _folder_with(key: str, models: Sequence[str | Path]) -> Path | None:
    for model in models:
        try:
            folder = describe_model(model).folder
            if model_key(model_files(folder)) == key:
                return folder
        except (EsgleanError, OSError):
            continue
    return None


def _at_hand(item: Item, content: bytes | None, scratch: str, copies: ExitStack) -> Path:
    if content is not None:
        path = copies.enter_context(scratch_for(item.place, scratch))
        path.write_bytes(content)
        return path
    if item.place.is_local and looked_up(item.place).stamp != item.stamp:
        raise FileNotFoundError  # this machine has none, or another of that name
    return copies.enter_context(fetched(item.place, scratch))


def _rows(item: Item, path: Path, sha256: str, settings: Settings, kit: _Kit) -> Rows:
    try:
        # One file at a time, so that the worker and its reader take turns on one core.
        with closing(read_ahead([path], settings.password, workers=1)) as reads:
            readings = next(reads)(silent)
        results = [
            _result(
                item,
                replace(read, source=item.url) if read.source == str(path) else read,
                languages,
                settings,
                kit,
            )
            for read, languages in readings
        ]
        return kit.recorder.rows(item, results, sha256, any(map(_lacks_an_encoder, results)))
    except InputError as error:
        # A reader that refuses a file will do so again. One that died or hung may have been
        # short of memory or time, and another run may bring the password.
        again = isinstance(error.__cause__, WorkerError) or isinstance(error, PasswordError)
        return kit.recorder.failure(item, error.problem, sha256, again)
    except ModelError:
        raise
    except Exception as error:  # one strange file must not end a run over thousands
        log.debug("Could not analyse %s", item.url, exc_info=True)
        return kit.recorder.failure(
            item, f"could not be analysed ({error!r}). Report this as a bug."
        )


def _result(
    item: Item, read: Report, languages: Languages, settings: Settings, kit: _Kit
) -> Analysed | Failure:
    metrics, year = kit.recorder.maker.metrics, item.details.year
    try:
        report, pages = analysed(
            read, languages, kit.model, settings.mode, metrics, silent, year=year
        )
    except MissingLanguageError as error:
        return Failure(source=read.source, message=f"{read.source}: {error}")
    return Analysed(read, languages, report, pages, year)


def _lacks_an_encoder(result: Analysed | Failure) -> bool:
    return isinstance(result, Failure) or any(
        warning.message.startswith(READ_AS_ENGLISH) for warning in result.report.warnings
    )
