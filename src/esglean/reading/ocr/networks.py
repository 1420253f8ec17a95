"""The three PaddleOCR networks that rapidocr's wheel holds.

They are run here, and rapidocr itself is never imported: its code downloads whatever model,
dictionary or font it misses, logs to stderr, and loads OpenCV, which can need system libraries.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from esglean.reading.ocr.rendering import Pixels


class Network:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # files are read side by side, each in its own process
        options.log_severity_level = 4
        # Every input has another shape, so memory that is kept for the next one only piles up.
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            str(path), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, picture: Pixels) -> NDArray[np.float32]:
        """One picture at a time: batches are no faster on a CPU, and padding changes results."""
        planes = picture.transpose(2, 0, 1)[None, ::-1]  # they were trained on blue, green, red
        scaled = np.ascontiguousarray(planes, dtype=np.float32) / 127.5 - 1
        output: NDArray[np.float32] = self._session.run(None, {"x": scaled})[0][0]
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
