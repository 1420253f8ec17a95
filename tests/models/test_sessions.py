"""Which form of an encoder runs. No test has a GPU, so its provider is mocked."""

import json
import os

import numpy as np
import onnx
import onnxruntime
import pytest

import esglean
from esglean.models import sessions
from esglean.models.contents import CONTENTS_FILE, checksum
from esglean.models.devices import CUDA_PROVIDER
from tests.tiny import SENTENCES, write_recipe


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("int8")
    return esglean.train(write_recipe(place, "encoder", int8=True, epochs=2), place / "model")


@pytest.fixture
def cache(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("ESGLEAN_CACHE", str(tmp_path))
    return esglean.fetch_model(folder)


@pytest.fixture
def gpu_build(monkeypatch):
    providers = [CUDA_PROVIDER, "CPUExecutionProvider"]
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: providers)
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: print("Failed to load cuDNN"))

    def starts(works):
        def open_graph(file, provider="CPUExecutionProvider", words=None):
            session = real(file, words=words)
            session.get_providers = lambda: [provider] if works else providers[1:]
            return session

        monkeypatch.setattr(sessions, "open_graph", open_graph)

    real = sessions.open_graph
    return starts


def scores(folder, **options):
    return next(esglean.load_model(folder, **options).score([list(SENTENCES)])).topics


def put_integers(cache, graph):
    """As if it had been assembled so, or it would be mended."""
    (cache / "encoder-int8.onnx").write_bytes(graph)
    listed = json.loads((cache / CONTENTS_FILE).read_bytes())
    listed["encoder-int8.onnx"] = checksum(graph)
    (cache / CONTENTS_FILE).write_bytes(json.dumps(listed).encode())


def exact_scores(folder, cache):
    kept = (cache / "encoder-int8.onnx").read_bytes()
    put_integers(cache, (cache / "encoder.onnx").read_bytes())
    exact = scores(folder, device="cpu")
    put_integers(cache, kept)
    assert not np.array_equal(scores(folder, device="cpu"), exact)
    return exact


def test_integers_that_go_wrong_give_way_to_floats(folder, cache, caplog):
    exact = exact_scores(folder, cache)
    assert not caplog.records
    model = onnx.load(cache / "encoder-int8.onnx", load_external_data=False)
    scales = {node.input[2] for node in model.graph.node if "Quantize" in node.op_type}
    for tensor in model.graph.initializer:
        if tensor.name in scales:
            tensor.raw_data = (-9 * onnx.numpy_helper.to_array(tensor)).tobytes()
    put_integers(cache, model.SerializeToString())
    assert np.array_equal(scores(folder), exact)
    assert "wrong in 8-bit integers" in caplog.text


@pytest.mark.parametrize("device", ["auto", "cuda"])
def test_a_gpu_runs_the_floats(folder, cache, gpu_build, device, caplog, capsys):
    exact = exact_scores(folder, cache)
    gpu_build(works=True)
    assert np.array_equal(scores(folder, device=device), exact)
    assert not np.array_equal(scores(folder, device="cpu"), exact)
    assert not caplog.records
    assert "cuDNN" not in capsys.readouterr().out


def test_a_gpu_that_does_not_start_is_never_passed_over_in_silence(folder, gpu_build, caplog):
    on_cpu = scores(folder, device="cpu")
    gpu_build(works=False)
    assert np.array_equal(scores(folder), on_cpu)
    assert "The CPU is used instead" in caplog.text
    with pytest.raises(esglean.ModelError, match=r"cannot use the GPU .* --device cpu"):
        scores(folder, device="cuda")


@pytest.mark.parametrize(
    "arguments",
    [("analyse",), ("classify", "sdgs"), ("add", "--company", "A", "--year", "2024", "-w", "new")],
)
@pytest.mark.parametrize(("device", "cure"), [("cuda", "onnxruntime-gpu"), ("tpu", "auto, cpu or")])
def test_a_device_that_cannot_be_had_is_refused_first(
    command, tmp_path, monkeypatch, arguments, device, cure
):
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CPUExecutionProvider"])
    monkeypatch.chdir(tmp_path)
    outcome = command(*arguments, "missing.pdf", "--device", device)
    assert (outcome.code, os.listdir()) == (2, [])
    assert cure in outcome.err


def test_the_variable_sets_the_default_device(folder, monkeypatch):
    monkeypatch.setenv("ESGLEAN_DEVICE", "abacus")
    with pytest.raises(esglean.UsageError, match="'abacus' in ESGLEAN_DEVICE"):
        esglean.load_model(folder)
    assert scores(folder, device=" CPU ").any()


def test_scores_are_the_same_on_any_number_of_cores(default_model, fictional_report, monkeypatch):
    texts = [unit.text for unit in fictional_report.units]
    pages, results = [texts, texts[:7], texts[::-1]], []
    for cores in (1, 5):
        monkeypatch.setattr("esglean.models.runtime.available_cores", lambda count=cores: count)
        results.append([page.topics.tobytes() for page in default_model.score(pages)])
    assert results[0] == results[1]
    assert next(default_model.score([pages[1]])).topics.tobytes() == results[0][1]
