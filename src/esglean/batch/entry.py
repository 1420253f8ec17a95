"""`esglean.run_batch`. This module imports without the extra, so that it can name it."""

from collections.abc import Iterable
from importlib.util import find_spec
from os import PathLike

from esglean.batch.places import Place
from esglean.batch.result import BatchResult
from esglean.errors import UsageError
from esglean.extras import cure_for
from esglean.models.catalogue import ModelName, describe_model
from esglean.models.devices import DEVICES, checked_device
from esglean.models.folders import SHIPPED
from esglean.models.modes import BALANCED, checked_mode
from esglean.progress import Progress, silent
from esglean.taxonomy.metrics import Files, load_metrics

_AnyPath = str | PathLike[str]


def run_batch(
    sources: _AnyPath | Iterable[_AnyPath],
    destination: _AnyPath,
    *,
    model: ModelName = None,
    mode: str | float = BALANCED,
    metric_files: Files = (),
    password: str | None = None,
    device: str | None = None,
    vectors: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
    wait: float = 60,
    prune: bool = False,
    progress: Progress = silent,
) -> BatchResult:
    """Analyse folders, manifests or URLs on a Dask cluster, into Parquet tables at `destination`.

    It starts `workers` one-core workers on this machine, or uses the cluster at `scheduler`, which
    may be without workers for `wait` seconds. A rerun does only what is missing or stale, and a
    bad file goes into the table `errors`. `vectors` keeps what `import_batch` needs to score
    nothing again. `prune` lets it remove the results of sources that are no longer named.

    >>> esglean.run_batch("reports", "results", model="lexical", workers=1).analysed
    1
    """
    if missing := [name for name in ("distributed", "pyarrow") if not find_spec(name)]:
        raise UsageError(f"A batch needs {' and '.join(missing)}. {cure_for('cluster')}")
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise UsageError(f"{workers!r} workers cannot be used. Give a whole number, 1 or more.")
    if workers and scheduler:
        raise UsageError("--workers starts workers on this machine. Leave it or --scheduler out.")
    named = [sources] if isinstance(sources, str | PathLike) else list(sources)
    if not named or "" in (*named, destination, scheduler):
        raise UsageError("A source, the output or the scheduler has no name. Give it one.")
    from esglean.batch.cluster.joining import has_ocr
    from esglean.batch.running import Run, carry_out
    from esglean.batch.settings import Settings, model_files, model_key

    installed, mode = describe_model(model), checked_mode(mode)
    if installed.card.labels:
        raise UsageError(
            f"The model '{installed.card.name}' classifies texts, and cannot analyse reports. "
            "Name another model."
        )
    installed.card.point(mode)
    if not (scheduler and device in (None, *DEVICES)):  # only the workers need have a GPU
        device = checked_device(device)
    is_shipped = installed.folder.parent == SHIPPED
    settings = Settings(
        model=installed.folder.name if is_shipped else str(installed.folder.resolve()),
        model_key=model_key(model_files(installed.folder)),
        mode=mode,
        metrics=load_metrics(metric_files),
        vectors=vectors,
        has_ocr=has_ocr(),
        device=device,
        password=password,
    )
    run = Run(
        sources=list(map(Place.of, named)),
        destination=Place.of(destination),
        settings=settings,
        workers=workers,
        scheduler=scheduler,
        wait=wait,
        prune=prune,
        progress=progress,
    )
    return carry_out(run)
