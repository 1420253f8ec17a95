"""Running a model's encoder in ONNX Runtime, the same on any number of cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors import safe_open

from esglean.cores import available_cores
from esglean.errors import EsgleanError, ModelError
from esglean.models.assembly import PAGE_FILE, TABLE_FILE, assemble
from esglean.models.card import WEIGHTS_FILE, Card
from esglean.models.devices import checked_device
from esglean.models.hub import TOKENIZER_FILE
from esglean.models.sessions import first_line, open_encoder, open_graph
from esglean.models.windows import Packer
from esglean.models.words import WordTable

_MAX_THREADS = 8
_JOBS_AHEAD = 4 * _MAX_THREADS

_Result = TypeVar("_Result")


class Runtime:
    """`heads` holds every weight that is not the encoder's."""

    def __init__(self, folder: Path, card: Card, device: str | None = None) -> None:
        with safe_open(folder / WEIGHTS_FILE, framework="numpy") as file:
            names = [name for name in file.keys() if not name.startswith("encoder.")]  # noqa: SIM118
            self.heads = {name: file.get_tensor(name).astype(np.float32) for name in names}
        device, assembled = checked_device(device), assemble(folder, card)
        try:
            self.packer = Packer(assembled / TOKENIZER_FILE)
            self._words = WordTable(assembled) if (assembled / TABLE_FILE).exists() else None
            self._encoder = open_encoder(assembled, card, device, self._words)
            if card.type == "encoder":
                self._page = open_graph(assembled / PAGE_FILE)
        except (EsgleanError, MemoryError):
            raise
        except Exception as error:  # neither library has an error class of its own to catch
            raise ModelError(
                f"{assembled}: the cached encoder cannot be opened ({first_line(error)}). "
                "Delete that folder, or set ESGLEAN_CACHE to another, and try again."
            ) from error

    def tokens(self, ids: Sequence[int], rows: np.ndarray | None = None) -> np.ndarray:
        """A vector for each token of one window. An encoder that merges tokens needs `rows`."""
        inputs = {"ids": np.array([ids], dtype=np.int64)} | ({} if rows is None else {"rows": rows})
        (vectors,) = self._encoder.run(None, inputs)
        if self._words:
            self._words.note_window()
        return np.asarray(vectors[0])

    def page(self, **inputs: np.ndarray) -> dict[str, np.ndarray]:
        """See graphs/page.py."""
        names = [output.name for output in self._page.get_outputs()]
        return dict(zip(names, self._page.run(names, inputs), strict=True))


def in_order(groups: Iterable[Iterable[Callable[[], _Result]]]) -> Iterator[list[_Result]]:
    """Each group's results. The jobs run in threads, a few ahead of the caller."""
    if (cores := available_cores()) == 1:
        yield from ([job() for job in jobs] for jobs in groups)
        return
    pool = ThreadPoolExecutor(min(cores, _MAX_THREADS))
    queue: deque[list[Future[_Result]]] = deque()
    try:
        for jobs in groups:
            queue.append([pool.submit(job) for job in jobs])
            while sum(map(len, queue)) > _JOBS_AHEAD or len(queue) > _JOBS_AHEAD:
                yield [future.result() for future in queue.popleft()]
        for futures in queue:
            yield [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)
