"""The three PaddleOCR networks that rapidocr's wheel holds.

They are run here, and rapidocr itself is never imported: its code downloads whatever model,
dictionary or font it misses, logs to stderr, and loads OpenCV, which can need system libraries.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from esglean.cores import available_cores
from esglean.reading.ocr.rendering import Pixels

_MOST_THREADS = 4  # a line's picture is too small to share among more


class Network:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(available_cores(), _MOST_THREADS)
        # Other readers and the encoder want the same cores, so a thread must not spin on one.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 4
        # Every input has another shape, so memory that is kept for the next one only piles up.
        # An arena that is emptied after each run has half the peak of none, which leaves holes.
        options.enable_mem_pattern = False
        self._emptying = onnxruntime.RunOptions()
        self._emptying.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        self._session = onnxruntime.InferenceSession(
            str(path), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, picture: Pixels) -> NDArray[np.float32]:
        """One picture at a time: batches are no faster on a CPU, and padding changes results."""
        planes = picture.transpose(2, 0, 1)[None, ::-1]  # they were trained on blue, green, red
        scaled = np.ascontiguousarray(planes, dtype=np.float32) / 127.5 - 1
        output: NDArray[np.float32] = self._session.run(None, {"x": scaled}, self._emptying)[0][0]
        return output

    def metadata(self, key: str) -> str:
        return str(self._session.get_modelmeta().custom_metadata_map[key])


@dataclass(frozen=True)
class Networks:
    detector: Network
    classifier: Network
    recogniser: Network
    alphabet: list[str]  # the recogniser's classes: "no character" first and the space last


def load_networks(folder: Path) -> Networks:
    recogniser = Network(folder / "PP-OCRv6_rec_small.onnx")
    return Networks(
        detector=Network(folder / "PP-OCRv6_det_small.onnx"),
        classifier=Network(folder / "ch_ppocr_mobile_v2.0_cls_mobile.onnx"),
        recogniser=recogniser,
        alphabet=["", *recogniser.metadata("character").splitlines(), " "],
    )
