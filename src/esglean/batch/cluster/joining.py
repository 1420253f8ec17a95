"""Joining a cluster that somebody else has started, if it can do the work."""

import logging
import pkgutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec

from distributed import Client

from esglean.batch.secrets import scrubbed, without_secrets
from esglean.errors import EsgleanError
from esglean.extras import cure_for
from esglean.version import __version__

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10.0
_LOOK_SECONDS = 2.0
_VERSION = "esglean.version:__version__"


@dataclass(frozen=True)
class Cluster:
    """`slots` gives the tasks that it can run at once. `check` raises if it can no longer work."""

    client: Client
    slots: Callable[[], int]
    check: Callable[[], None]


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None


@contextmanager
def joined(scheduler: str, wait: float) -> Iterator[tuple[Cluster, bool]]:
    """The cluster once it has a worker, and whether it has OCR. `wait` is its time to get one."""
    shown = without_secrets(scheduler)
    try:
        client = Client(
            scheduler, timeout=min(max(wait, 1), _CONNECT_SECONDS), set_as_default=False
        )
    except Exception as error:
        reason = scrubbed(str(error.__cause__ or error), scheduler).rpartition(": ")[2]
        raise EsgleanError(
            f"{shown}: no Dask scheduler answers there ({reason or type(error).__name__}). Give "
            "the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786, or leave out "
            "--scheduler to use this machine."
        ) from error
    with client:
        watch = _Watch(client, shown, wait)
        watch.check()
        while not watch.workers:
            time.sleep(0.1)
            watch.check()
        yield Cluster(client, lambda: sum(watch.workers.values()), watch.check), bool(watch.has_ocr)


class _Watch:
    def __init__(self, client: Client, shown: str, wait: float) -> None:
        self.workers: dict[str, int] = {}  # the threads of each
        self.has_ocr: bool | None = None
        self._client, self._shown, self._wait = client, shown, wait
        self._looked, self._idle_since = -_LOOK_SECONDS, 0.0
        self._is_idle = False
        try:
            # It unpickles each task. The function is Python's own, so any version can run it.
            client.run_on_scheduler(pkgutil.resolve_name, _VERSION)
            client.run_on_scheduler(pkgutil.resolve_name, "pyarrow:__version__")
        except Exception as error:
            raise _lacks(f"The scheduler {shown}", error) from error

    def check(self) -> None:
        now = time.monotonic()
        if self.workers and now - self._looked < _LOOK_SECONDS:
            return
        self._looked = now
        try:
            if self._client.status != "running":
                raise ConnectionError(self._client.status)
            workers = self._client.nthreads()
            self._admit([address for address in workers if address not in self.workers])
        except OSError as error:
            raise EsgleanError(
                f"{self._shown}: the scheduler no longer answers. Start it again and rerun the "
                "batch, which keeps what is done."
            ) from error
        self.workers, was_idle, self._is_idle = workers, self._is_idle, not workers
        if self._is_idle and not was_idle:
            self._idle_since = now
            log.info("%s has no workers. Waiting up to %g s for one.", self._shown, self._wait)
        if self._is_idle and now - self._idle_since >= self._wait:
            raise EsgleanError(
                f"{self._shown}: the scheduler has no workers. Start some with `dask worker "
                f"{self._shown} --nthreads 1 --nworkers auto`, or allow more time with --wait."
            )

    def _admit(self, workers: list[str]) -> None:
        """A worker that dies meanwhile gives an `OSError`, and is passed over."""
        if not workers:
            return
        found = self._client.run(pkgutil.resolve_name, _VERSION, workers=workers, on_error="return")
        for address, version in found.items():
            if isinstance(version, ImportError):
                raise _lacks(f"The worker {address}", version)
            if isinstance(version, str) and version != __version__:
                raise other_version(f"The worker {address}", version, __version__)
        for address, answer in self._client.run(
            has_ocr, workers=workers, on_error="return"
        ).items():
            if isinstance(answer, bool):
                self.has_ocr = answer if self.has_ocr is None else self.has_ocr
                if answer != self.has_ocr:
                    raise EsgleanError(
                        f"The worker {address} has {'' if answer else 'no '}OCR, unlike others, "
                        "so results would vary. Install the extra ocr on all or on none."
                    )


def _lacks(who: str, error: BaseException) -> EsgleanError:
    cure = f"Install esglean {__version__} there. {cure_for('cluster')}"
    return EsgleanError(f"{who} cannot run esglean ({error}). {cure}")


def other_version(who: str, found: str, wanted: str) -> EsgleanError:
    return EsgleanError(
        f"{who} has esglean {found}, and this machine has {wanted}. Install the same version on "
        "both, and restart the workers."
    )
