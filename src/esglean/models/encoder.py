"""The page-window encoder, in ONNX Runtime: one pass gives each unit all its labels."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

from esglean.errors import ModelError
from esglean.models.assembly import ENCODER_FILE, assemble
from esglean.models.card import WEIGHTS_FILE, Card, sigmoid
from esglean.models.heads import head_logits
from esglean.models.hub import TOKENIZER_FILE
from esglean.models.protocol import PageScores
from esglean.models.spans import best_spans
from esglean.models.windows import Packer, Window
from esglean.report import Initiative
from esglean.taxonomy import GOALS

_MAX_THREADS = 8
_WINDOWS_AHEAD = 4 * _MAX_THREADS

_Pending = list[tuple[Window, Future[np.ndarray]]]


class EncoderModel:
    def __init__(self, folder: Path, card: Card) -> None:
        self.card = card
        self._window_tokens = card.recipe["window_tokens"]
        self._heads = {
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
            self._packer = Packer(assembled / TOKENIZER_FILE)
            self._session = onnxruntime.InferenceSession(
                str(assembled / ENCODER_FILE), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has an error class of its own to catch
            raise ModelError(
                f"{assembled}: the cached encoder is damaged. Delete that folder and try again."
            ) from error

    def score(self, pages: Sequence[Sequence[str]]) -> Iterator[PageScores]:
        pool = ThreadPoolExecutor(_thread_count())
        queue: deque[_Pending] = deque()
        try:
            for page in pages:
                windows = self._packer.pack(self._packer.tokenise(page), self._window_tokens)
                queue.append([(window, pool.submit(self._encode, window)) for window in windows])
                while sum(map(len, queue)) > _WINDOWS_AHEAD:
                    yield self._finish(queue.popleft())
            yield from map(self._finish, queue)
        finally:
            pool.shutdown(cancel_futures=True)

    def _encode(self, window: Window) -> np.ndarray:
        """The summed token vectors of each of the window's spans."""
        (tokens,) = self._session.run(None, {"ids": np.array([window.ids], dtype=np.int64)})
        return np.add.reduceat(tokens[0], [start for _, start, _ in window.spans])

    def _finish(self, pending: _Pending) -> PageScores:
        units, starts, ends = np.array([span for window, _ in pending for span in window.spans]).T
        sums = np.concatenate([future.result() for _, future in pending])
        firsts = np.flatnonzero(np.diff(units, prepend=-1))
        vectors = np.add.reduceat(sums, firsts) / np.add.reduceat(ends - starts, firsts)[:, None]
        logits = head_logits(vectors.astype(np.float32), self._heads)
        initiatives = tuple(
            Initiative(
                units=tuple(range(start, end)),
                score=round(score, 4),
                sdgs=_goals(logits["goals"][start:end]),
            )
            for (start, end), score in best_spans(
                logits["tags"], self._heads["transitions"]
            ).items()
        )
        calibration = self.card.calibration
        return PageScores(
            calibration.topics(logits["topics"]), calibration.kinds(logits["kinds"]), initiatives
        )


def _goals(logits: np.ndarray) -> tuple[int, ...]:
    """The likeliest goal, and a second if it is more likely than not."""
    scores = sigmoid(logits).mean(axis=0)
    first, second = np.argsort(-scores, kind="stable")[:2]
    return tuple(list(GOALS)[i] for i in ((first, second) if scores[second] >= 0.5 else (first,)))


def _thread_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_THREADS)
