"""Opening a cached encoder in the quickest form that gives the right answer on this machine.

Integer arithmetic and GPUs depend on the hardware and its drivers. So the cache keeps what the
32-bit encoder made of one window, and another form is used only if it repeats that closely.
"""

import logging
import sys
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime import InferenceSession
from safetensors.numpy import load_file

from esglean.errors import ModelError
from esglean.models.assembly import ENCODER_FILE, INT8_FILE, PROBE_FILE
from esglean.models.card import Card
from esglean.models.devices import AUTO, CUDA, CUDA_PROVIDER, has_cuda_provider
from esglean.models.hub import TOKENIZER_FILE
from esglean.models.merging import merges
from esglean.models.windows import Packer
from esglean.models.words import WordTable

log = logging.getLogger(__name__)

_CPU_PROVIDER = "CPUExecutionProvider"
_PROBE_TEXTS = (
    "In 2024 we cut our Scope 1 emissions by 12% and put solar panels on three plants.",
    "The board reviews pay, safety and suppliers' conduct twice a year.",
)
_MOST_ERROR = 0.2  # as a share of the vectors' length. Sound 8-bit arithmetic gives under 0.1


def open_graph(
    file: Path, provider: str = _CPU_PROVIDER, words: WordTable | None = None
) -> InferenceSession:
    # One window a run and one thread a window: no padding, and the same result on any number of
    # cores.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for each window length
    options.log_severity_level = 3
    if words:
        words.lend(options)
    session = InferenceSession(str(file), options, providers=[provider], enable_fallback=False)
    session.disable_fallback()  # version 1.22 ignores the argument
    return session


def open_encoder(
    folder: Path, card: Card, device: str, words: WordTable | None
) -> InferenceSession:
    if device == CUDA or (device == AUTO and has_cuda_provider()):
        try:
            return _on_gpu(folder)
        except Exception as error:  # ONNX Runtime has no error class of its own to catch
            trouble = f"ONNX Runtime cannot use the GPU ({first_line(error)})."
            if device == CUDA:
                raise ModelError(
                    f"{trouble} Check the NVIDIA driver, CUDA and cuDNN, or use --device cpu."
                ) from error
            log.warning("%s The CPU is used instead; --device cpu does so at once.", trouble)
    if card.recipe.get("int8"):
        session = open_graph(folder / INT8_FILE, words=words)
        if probe_error(session, folder) <= _MOST_ERROR:
            return session
        log.warning(
            "This processor gets the %s model wrong in 8-bit integers, so it runs in 32-bit "
            "floats, which is slower.",
            card.name,
        )
    return open_graph(folder / ENCODER_FILE, words=words)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200]


def _on_gpu(folder: Path) -> InferenceSession:
    with redirect_stdout(sys.stderr):  # both print their troubles, which would spoil the results
        onnxruntime.preload_dlls()  # CUDA and cuDNN, where pip installed them
        session = open_graph(folder / ENCODER_FILE, CUDA_PROVIDER)
    if CUDA_PROVIDER not in session.get_providers():  # it falls back without an error
        raise RuntimeError("its provider did not start")
    if not probe_error(session, folder) <= _MOST_ERROR:
        raise RuntimeError("its results differ from the CPU's")
    return session


def probe_of(folder: Path, card: Card) -> dict[str, np.ndarray]:
    """The inputs for one window, and the `tokens` that the 32-bit encoder gives."""
    packer = Packer(folder / TOKENIZER_FILE)
    ids = packer.pack(packer.tokenise(_PROBE_TEXTS), card.recipe["window_tokens"])[0].ids
    inputs = {"ids": np.array([ids], dtype=np.int64)}
    if merges(card.recipe):
        inputs["rows"] = np.arange(len(ids), dtype=np.int64)
    return inputs | {"tokens": open_graph(folder / ENCODER_FILE).run(None, inputs)[0]}


def probe_error(session: InferenceSession, folder: Path) -> float:
    inputs = load_file(folder / PROBE_FILE)
    right = inputs.pop("tokens")
    return float(np.linalg.norm(session.run(None, inputs)[0] - right) / np.linalg.norm(right))
