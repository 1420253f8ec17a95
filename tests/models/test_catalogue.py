import json
import os
import shutil
import subprocess
import sys

import pytest

import esglean
from esglean.models.hub import BASE_FILES, base_folder


def run(*arguments, **environment):
    command = [sys.executable, "-m", "esglean", *map(str, arguments)]
    return subprocess.Popen(
        command, env=os.environ | environment, stdout=-1, stderr=-1, encoding="utf-8"
    )


@pytest.fixture
def offline(tmp_path):
    folders = {"HF_HUB_CACHE": tmp_path / "hub", "ESGLEAN_CACHE": tmp_path / "cache"}
    return {"HF_HUB_OFFLINE": "1"} | {name: str(path) for name, path in folders.items()}


def test_without_a_network_the_message_names_the_cures(fictional_pdf, offline):
    process = run("analyse", fictional_pdf, "--format", "json", **offline)
    out, err = process.communicate()
    assert (process.returncode, out) == (1, "")
    assert "esglean models fetch --to" in err
    assert "--model lexical" in err
    assert "Traceback" not in err


def test_a_fetched_folder_works_on_a_machine_without_a_network(fictional_pdf, offline):
    esglean.fetch_model(to=offline["ESGLEAN_CACHE"])
    assert "Freshwater withdrawal" in run("analyse", fictional_pdf, **offline).communicate()[0]


def test_two_processes_may_fill_an_empty_cache_at_once(fictional_pdf, default_model, tmp_path):
    arguments = ("analyse", fictional_pdf, "--format", "csv")
    first, second = (run(*arguments, ESGLEAN_CACHE=str(tmp_path)) for _ in range(2))
    output = first.communicate()[0]
    assert "Freshwater" in output
    assert second.communicate()[0] == output
    assert sorted(path.name for path in tmp_path.glob("*/*/*")) == [
        *("contents.json", "encoder-int8.onnx", "encoder.onnx", "page.onnx"),
        *("probe.safetensors", "tokenizer.json", "words.bin", "words.json"),
    ]


def test_a_cached_base_costs_no_request(default_model, monkeypatch, tmp_path):
    monkeypatch.setattr("esglean.models.download.download", None)
    assert (esglean.fetch_model(to=tmp_path) / "encoder.onnx").exists()


def test_a_named_base_is_used_only_if_it_is_the_right_one(default_model, tmp_path):
    base = esglean.describe_model("english").card.base
    for name in BASE_FILES:
        shutil.copyfile(base_folder(base.name, base.revision) / name, tmp_path / name)
    assert esglean.fetch_model(to=tmp_path / "good", base=tmp_path).exists()
    (tmp_path / "model.safetensors").write_bytes(b"another model")
    with pytest.raises(esglean.ModelError, match="not the file that the english model was trained"):
        esglean.fetch_model(to=tmp_path / "bad", base=tmp_path)


def test_analysis_imports_no_pytorch(fictional_pdf, default_model):
    script = "import sys, esglean; esglean.analyse(sys.argv[1]); print('torch' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", script, fictional_pdf]).strip() == b"False"
    )


def test_scores_do_not_depend_on_the_cores(
    fictional_pdf, fictional_report, default_model, monkeypatch
):
    monkeypatch.setenv("ESGLEAN_CORES", "1")
    assert esglean.analyse(fictional_pdf, model=default_model) == fictional_report


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("card.json", json.dumps({"format": 99}), "Upgrade esglean"),
        ("card.json", "{", "the card is damaged"),
        ("weights.safetensors", "cut off", "the model is damaged"),
    ],
)
def test_a_damaged_or_later_model_is_refused(tmp_path, name, content, cause):
    folder = shutil.copytree(esglean.describe_model("lexical").folder, tmp_path / "model")
    (folder / name).write_text(content)
    with pytest.raises(esglean.ModelError, match=cause):
        esglean.load_model(folder)


def test_the_shipped_models_are_small_and_pinned():
    models = esglean.list_models()
    files = [path for model in models for path in model.folder.rglob("*")]
    assert sum(path.stat().st_size for path in files) < 25e6
    assert {len(model.card.base.revision) for model in models if model.card.base} == {40}
    assert all("model-labelled" in model.card.data["credit"] for model in models)
