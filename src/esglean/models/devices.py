"""Where an encoder runs, as users name it."""

import os

from esglean.errors import UsageError

AUTO, CUDA = "auto", "cuda"
DEVICES = AUTO, "cpu", CUDA
SETTING = "ESGLEAN_DEVICE"
CUDA_PROVIDER = "CUDAExecutionProvider"


def checked_device(device: str | None) -> str:
    """None stands for the user's setting. A GPU that cannot be had is refused before any work."""
    named = os.environ.get(SETTING, "") if device is None else device
    chosen = str(named).strip().lower() or AUTO
    if chosen not in DEVICES:
        source = f" in {SETTING}" if device is None else ""
        raise UsageError(f"Unknown device '{named}'{source}. Use auto, cpu or cuda.")
    if chosen == CUDA and not has_cuda_provider():
        raise UsageError(
            "The device cuda needs ONNX Runtime's GPU build, which is not installed. On a machine "
            "with an NVIDIA GPU, run `pip uninstall onnxruntime` and then "
            "`pip install 'onnxruntime-gpu[cuda,cudnn]'`. Or use --device cpu."
        )
    return chosen


def has_cuda_provider() -> bool:
    import onnxruntime

    return CUDA_PROVIDER in onnxruntime.get_available_providers()


def prefer_device(device: str | None) -> None:
    """For every model that this process loads from now on."""
    chosen = checked_device(device)
    if device is not None:
        os.environ[SETTING] = chosen
