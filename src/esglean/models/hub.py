"""Finding a base encoder's files: in a folder, in the hub's cache, or by download."""

from pathlib import Path

from esglean.errors import ModelError

CONFIG_FILE = "config.json"
TOKENIZER_FILE = "tokenizer.json"
BASE_WEIGHTS_FILE = "model.safetensors"
BASE_FILES = (CONFIG_FILE, TOKENIZER_FILE, BASE_WEIGHTS_FILE)
TABLE_TENSOR = "encoder.embeddings.word_embeddings.weight"


def base_folder(name: str | Path, revision: str) -> Path:
    """A folder with `BASE_FILES`. Files that are already cached cost no request."""
    folder = Path(name)
    if isinstance(name, str) and not folder.is_absolute():
        paths = [_download(name, revision, file) for file in BASE_FILES]
        return paths[0].parent
    if missing := [file for file in BASE_FILES if not (folder / file).is_file()]:
        raise ModelError(
            f"{folder}: the encoder's {', '.join(missing)} is not there. "
            f"Name a folder that holds {', '.join(BASE_FILES)}."
        )
    return folder


def _download(name: str, revision: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, file, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(hf_hub_download(name, file, revision=revision))
    # The hub's client raises its HTTP library's errors too, and that library varies by version.
    except Exception as error:
        raise ModelError(
            f"The encoder {name} is not on this machine, and could not be downloaded from "
            f"huggingface.co ({type(error).__name__}). Connect and try again (behind a proxy, set "
            "HTTPS_PROXY and SSL_CERT_FILE); or run `esglean models fetch --to FOLDER` on another "
            "machine, bring the folder and set ESGLEAN_CACHE to it; or use `--model lexical`, "
            "which needs no download."
        ) from error
