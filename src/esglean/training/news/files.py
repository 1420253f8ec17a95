"""The files of news that a recipe names."""

from pathlib import Path

from esglean.errors import InputError

_TABLES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl")


def news_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.glob("[!.~]*") if file.suffix.lower() in _TABLES)
    if not files:
        raise InputError(path, "there is no table in this folder. Name a file of news.")
    return files
