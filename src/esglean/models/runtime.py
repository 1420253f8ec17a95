"""Running a model's encoder in ONNX Runtime, the same on any number of cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

from esglean.cores import available_cores
from esglean.errors import ModelError
from esglean.models.assembly import ENCODER_FILE, assemble
from esglean.models.card import WEIGHTS_FILE, Card
from esglean.models.hub import TOKENIZER_FILE
from esglean.models.windows import Packer

_MAX_THREADS = 8
_JOBS_AHEAD = 4 * _MAX_THREADS

_Result = TypeVar("_Result")


class Runtime:
    """`heads` holds every weight that is not the encoder's."""

    def __init__(self, folder: Path, card: Card) -> None:
        self.heads = {
            name: values.astype(np.float32)
            for name, values in load_file(folder / WEIGHTS_FILE).items()
            if not name.startswith("encoder.")
        }
        assembled = assemble(folder, card)
        # One window a run and one thread a window: no padding, and the same result on any
        # number of cores.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for each window length
        options.log_severity_level = 3
        try:
            self.packer = Packer(assembled / TOKENIZER_FILE)
            self._session = onnxruntime.InferenceSession(
                str(assembled / ENCODER_FILE), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has an error class of its own to catch
            raise ModelError(
                f"{assembled}: the cached encoder is damaged. Delete that folder and try again."
            ) from error

    def tokens(self, ids: Sequence[int]) -> np.ndarray:
        """A vector for each token of one window."""
        (vectors,) = self._session.run(None, {"ids": np.array([ids], dtype=np.int64)})
        return np.asarray(vectors[0])


def in_order(groups: Iterable[Iterable[Callable[[], _Result]]]) -> Iterator[list[_Result]]:
    """Each group's results. The jobs run in threads, a few ahead of the caller."""
    pool = ThreadPoolExecutor(_thread_count())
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


def _thread_count() -> int:
    return min(available_cores(), _MAX_THREADS)
