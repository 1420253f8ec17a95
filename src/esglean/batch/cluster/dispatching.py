"""Keeping a cluster busy with a bounded number of tasks, and dealing with those that come back."""

import logging
import queue
import uuid
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass, replace
from pathlib import Path

from distributed import Future, KilledWorker

from esglean.batch.cluster.joining import Cluster
from esglean.batch.cluster.work import Bundle, Reply, work
from esglean.batch.fetching import fetched
from esglean.batch.items import Item
from esglean.batch.outcomes import Outcome, Recorder
from esglean.batch.plan import Plan
from esglean.batch.settings import Settings
from esglean.errors import EsgleanError, InputError
from esglean.version import __version__

log = logging.getLogger(__name__)

# Small files share a task, which costs about as much as analysing one of them.
_BUNDLE_BYTES, _BUNDLE_FILES = 2**16, 32
_TASKS_A_SLOT = 2
_CARRIED_BYTES = 2**29  # in all the tasks that are on their way
_MISSES = 3  # in a row, after which the workers are taken not to reach such files at all
_DEATHS = 2  # of workers that had only this file, after which it is to blame
_TICK_SECONDS = 0.25


@dataclass(frozen=True)
class _Task:
    """`deaths` is None unless it runs alone, under suspicion. The model is sent to `lacking`."""

    items: list[Item]
    carries: bool = False
    lacking: str | None = None
    deaths: int | None = None
    patience: float = 5  # seconds, for its result to arrive once it is done


class Dispatcher:
    def __init__(
        self, cluster: Cluster, settings: Settings, recorder: Recorder, model: Mapping[str, Path]
    ) -> None:
        self._cluster, self._settings = cluster, settings
        self._recorder, self._model = recorder, model
        self._flying: dict[Future[Reply], tuple[_Task, int]] = {}  # with the bytes that it carries
        self._landed: queue.SimpleQueue[Future[Reply]] = queue.SimpleQueue()
        self._again: deque[_Task] = deque()
        self._suspects: deque[_Task] = deque()
        self._misses: Counter[bool] = Counter()  # for local files, and for URLs

    def outcomes(self, plan: Plan) -> Iterator[Outcome | None]:
        """Of every file once, as they come. While none does, None a few times a second."""
        fresh = self._bundled(plan)
        while True:
            self._cluster.check()
            while self._has_room() and (task := self._next(fresh)):
                yield from self._submit(task)
            if not self._flying:
                return
            try:
                future = self._landed.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                yield None
            else:
                yield from self._receive(future)

    def _bundled(self, plan: Plan) -> Iterator[_Task]:
        """Bundles shrink towards the end, so that the workers finish together."""
        items: list[Item] = []
        for left, item in zip(range(len(plan) - 1, -1, -1), plan, strict=True):
            items.append(item)
            size = sum(_BUNDLE_BYTES if one.size is None else one.size for one in items)
            most = min(_BUNDLE_FILES, left // (4 * max(self._cluster.slots(), 1)))
            if size >= _BUNDLE_BYTES or len(items) >= most:
                yield _Task(items)
                items = []

    def _has_room(self) -> bool:
        carried = sum(size for _, size in self._flying.values())
        most = _TASKS_A_SLOT * self._cluster.slots() + 1
        return len(self._flying) < most and carried < _CARRIED_BYTES

    def _next(self, fresh: Iterator[_Task]) -> _Task | None:
        """Dask blames every task that a dead worker had, so suspects run last, and alone."""
        task = self._again.popleft() if self._again else next(fresh, None)
        if task is None and self._suspects and not self._flying:
            return self._suspects.popleft()
        return task

    def _submit(self, task: _Task) -> Iterator[Outcome]:
        items, contents = [], {}
        for item in task.items:
            try:
                if item.problem:
                    raise InputError(item.url, item.problem)
                if task.carries or self._misses[item.place.is_local] >= _MISSES:
                    with fetched(item.place) as path, item.place.reading():
                        contents[item.url] = path.read_bytes()
                    self._note_miss(item)
                items.append(item)
            except InputError as error:
                yield self._failed(item, error.problem)
        if not items:
            return
        model = {name: path.read_bytes() for name, path in self._model.items() if task.lacking}
        future = self._cluster.client.submit(
            work,
            __version__,
            self._settings,
            Bundle(items, contents, model),
            key=f"esglean-{uuid.uuid4().hex}",
            workers=[task.lacking] if task.lacking else None,
            allow_other_workers=bool(task.lacking),
        )
        carried = sum(map(len, [*contents.values(), *model.values()]))
        self._flying[future] = replace(task, items=items), carried
        future.add_done_callback(self._landed.put)

    def _note_miss(self, item: Item) -> None:
        self._misses[item.place.is_local] += 1
        if self._misses[item.place.is_local] == _MISSES:
            log.info(
                "The workers cannot reach %s, so this machine sends them such files.", item.url
            )

    def _receive(self, future: "Future[Reply]") -> Iterator[Outcome]:
        task, carried = self._flying[future]
        try:
            reply = future.result(task.patience)
        except TimeoutError:  # the line is slow, or its worker died and another must redo it
            self._flying[future] = replace(task, patience=2 * task.patience), carried
            future.add_done_callback(self._landed.put)
            return
        except KilledWorker as error:
            yield from self._suspect(task, error.allowed_failures + 1)
        except CancelledError as error:
            raise EsgleanError(
                "The cluster was stopped or restarted. Rerun the batch, which keeps what is done."
            ) from error
        else:
            if reply.outcome is None:
                self._again.append(replace(task, lacking=reply.worker))
            else:
                if reply.unseen:
                    self._again.append(_Task(list(reply.unseen), True, deaths=task.deaths))
                elif not carried and self._misses[task.items[0].place.is_local] < _MISSES:
                    self._misses[task.items[0].place.is_local] = 0
                yield reply.outcome
        del self._flying[future]
        future.release()

    def _suspect(self, task: _Task, deaths: int) -> Iterator[Outcome]:
        if task.deaths is None:
            log.debug("A worker died. Its files will be tried again at the end.")
            self._suspects += (_Task([item], task.carries, deaths=0) for item in task.items)
        elif task.deaths + deaths < _DEATHS:
            self._suspects.append(replace(task, deaths=task.deaths + deaths))
        else:
            cure = "Give the workers more memory (on this machine, use fewer), or split the file."
            yield self._failed(task.items[0], f"every worker that was given it died. {cure}")

    def _failed(self, item: Item, problem: str) -> Outcome:
        return Outcome.of([self._recorder.failure(item, problem)])
