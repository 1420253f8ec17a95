"""A run from start to end: list, compare with what is there, analyse the rest, and save."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace

import dask

from esglean.batch.claiming import check_destination, check_sources
from esglean.batch.cluster.dispatching import Dispatcher
from esglean.batch.cluster.joining import Cluster, joined
from esglean.batch.cluster.local import default_workers, local_cluster
from esglean.batch.committing import recover
from esglean.batch.lease import leased
from esglean.batch.listing import items_of
from esglean.batch.outcomes import Recorder
from esglean.batch.parts import State, read_state, write_state
from esglean.batch.places import Place
from esglean.batch.plan import Plan
from esglean.batch.result import BatchResult
from esglean.batch.saving import Saver
from esglean.batch.settings import Settings, model_files
from esglean.batch.store import Store
from esglean.batch.tables.records import Maker
from esglean.models.catalogue import describe_model, fetch_model
from esglean.progress import Progress
from esglean.storage import scratch_file, setting_aside
from esglean.wording import counted

log = logging.getLogger(__name__)

_LISTED_A_LINE = 20_000


@dataclass(frozen=True, kw_only=True)
class Run:
    sources: Sequence[Place]
    destination: Place
    settings: Settings
    workers: int | None
    scheduler: str | None
    wait: float
    prune: bool
    progress: Progress


def carry_out(run: Run) -> BatchResult:
    """Whatever can be refused is refused before the destination is changed."""
    with ExitStack() as stack:
        with run.destination.writing():
            store = Store(run.destination)
            check_destination(store)
            read_state(store)
        stack.enter_context(_quiet_dask())
        cluster = None
        if run.scheduler:
            cluster, has_ocr = stack.enter_context(joined(run.scheduler, run.wait))
            run = replace(run, settings=replace(run.settings, has_ocr=has_ocr))
        spool = stack.enter_context(scratch_file())
        plan = Plan(spool)
        with setting_aside():
            _list(run, plan)
            spool.flush()
        with run.destination.writing():
            saver = _compared(run, plan, store, stack.enter_context(leased(store)))
        failed = 0
        if plan:
            with nullcontext(cluster) if cluster else _started(run, len(plan)) as cluster:
                failed = _analyse(run, plan, cluster, saver)
        saver.finish()
        with run.destination.writing():
            _mark(run, store, finished=True)
    return BatchResult(
        destination=str(run.destination),
        analysed=len(plan),
        unchanged=plan.counts["unchanged"],
        failed=failed + plan.counts["failed"],
        removed=plan.counts["removed"],
    )


def _list(run: Run, plan: Plan) -> None:
    items = (item for source in run.sources for item in items_of(source, run.destination))
    for number, item in enumerate(items, start=1):
        plan.add(item)
        if number % _LISTED_A_LINE == 0:
            log.info("Found %s so far.", counted(number, "file"))


def _compared(run: Run, plan: Plan, store: Store, check: Callable[[], None]) -> Saver:
    parts = recover(store)
    plan.compare(store, parts, run.settings, run.sources)
    if not run.prune:
        check_sources(run.destination, read_state(store), run.sources, plan.counts["foreign"])
    if redone := plan.counts["redone"]:
        log.info(
            "Another model, version or setting made the results of %s.", counted(redone, "file")
        )
    if unchecked := plan.counts["unchecked"]:
        log.warning(
            "Kept the results of %s that cannot be reached now.", counted(unchecked, "file")
        )
    if plan or plan.stale:
        _mark(run, store, finished=False)
    return Saver(store, parts, plan.stale, check)


def _mark(run: Run, store: Store, finished: bool) -> None:
    if (state := State(list(map(str, run.sources)), finished)) != read_state(store):
        write_state(store, state)


def _started(run: Run, files: int) -> AbstractContextManager[Cluster]:
    fetch_model(run.settings.model)  # once, and not by every worker
    return local_cluster(min(run.workers or default_workers(), files))


def _analyse(run: Run, plan: Plan, cluster: Cluster, saver: Saver) -> int:
    """Returns how many files failed."""
    settings, folder = run.settings, describe_model(run.settings.model).folder
    recorder = Recorder(Maker.of(folder, settings.metrics), settings.recipe, settings.vectors)
    log.info("Analysing %s on %s.", counted(len(plan), "file"), counted(cluster.slots(), "core"))
    done = failed = 0
    try:
        for outcome in Dispatcher(cluster, settings, recorder, model_files(folder)).outcomes(plan):
            if outcome:
                saver.add(outcome)
                for entry in outcome.entries:
                    done, failed = done + 1, failed + bool(entry.errors)
                    for message in entry.errors:
                        log.error("%s", message)
            saver.save_if_due()
            run.progress("Analysing", done, len(plan))
    except BaseException:  # Ctrl-C too
        saver.save()
        raise
    return failed


@contextmanager
def _quiet_dask() -> Iterator[None]:
    """Dask logs a traceback for each thing that a batch deals with itself. --debug shows them."""
    loggers = map(logging.getLogger, ("distributed", "distributed.client"))
    levels = {} if log.isEnabledFor(logging.DEBUG) else {one: one.level for one in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
