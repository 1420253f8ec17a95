"""The models that a workspace has had, each kept whole in its own folder, and the one in use.

Reports and news have a model each. Their versions are numbered together.
"""

import hashlib
import json
import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from esglean.errors import UsageError, WorkspaceError
from esglean.models.card import Card, read_card
from esglean.models.catalogue import ModelName, describe_model, list_models
from esglean.models.folders import copy_model
from esglean.models.retrained import BASE_FOLDER, encoder_key
from esglean.storage import move, scratch_folder, sha256_of, sync, sync_tree
from esglean.taxonomy import ISSUES
from esglean.workspace.database import Db, Store, timestamp
from esglean.workspace.records import Activation, ModelVersion, Subject

_USES = "activations JOIN models ON version = model"
_ACTIVE = (
    f"(SELECT model FROM activations WHERE id IN (SELECT max(id) FROM {_USES} GROUP BY subject))"
)
_VERSIONS = f"SELECT *, version IN {_ACTIVE} AS active FROM models"


def key_of(folder: Path) -> str:
    """A hash of a model's own files."""
    files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    hashes = "".join(map(sha256_of, files))
    return hashlib.sha256(hashes.encode()).hexdigest()[:16]


def base_folder(model: ModelVersion) -> Path:
    """The folder of the model that gives the vectors: itself, unless it is retrained."""
    folder = kept_folder(model)
    return folder / BASE_FOLDER if card_of(model).type == "retrained" else folder


def kept_folder(model: ModelVersion) -> Path:
    if model.folder is None:
        raise UsageError(f"Model {model.version} was worse, so it was not kept. Choose another.")
    return model.folder


def card_of(model: ModelVersion) -> Card:
    return _card(kept_folder(model), model.key)


def versions(store: Store, db: Db, subject: Subject | None = None) -> list[ModelVersion]:
    query = f"{_VERSIONS} WHERE subject = coalesce(?, subject) ORDER BY version"
    return [_version(store, row) for row in db.execute(query, (subject,))]


def model_in_use(store: Store, db: Db, subject: Subject) -> ModelVersion | None:
    query = f"{_VERSIONS} WHERE version IN {_ACTIVE} AND subject = ?"
    row = db.execute(query, (subject,)).fetchone()
    return _version(store, row) if row else None


def present_model(store: Store, subject: Subject = "reports") -> ModelVersion:
    with store.reading() as db:
        return active_model(store, db, subject)


def active_model(store: Store, db: Db, subject: Subject = "reports") -> ModelVersion:
    if model := model_in_use(store, db, subject):
        return model
    if subject == "news":
        raise UsageError(f"{store.folder}: it has no news yet. `esglean add --news` adds some.")
    raise WorkspaceError(f"{store.folder}: it has no model yet. Open it again.")


def subject_of(card: Card) -> Subject:
    is_for_news = card.labels and set(card.labels) <= ISSUES.keys()
    return "news" if is_for_news else "reports"


def find_version(store: Store, version: int) -> ModelVersion:
    with store.reading() as db:
        known = {one.version: one for one in versions(store, db)}
    if version not in known:
        numbers = ", ".join(str(number) for number, one in known.items() if one.folder)
        raise UsageError(f"There is no model {version}. This workspace keeps: {numbers}.")
    return known[version]


def activations(db: Db, subject: Subject = "reports") -> list[Activation]:
    rows = db.execute(
        f"SELECT version, made_at, activations.reviewer, reason FROM {_USES} "
        "WHERE subject = ? ORDER BY id",
        (subject,),
    )
    return [Activation(**row) for row in rows]


def previous_model(store: Store, subject: Subject = "reports") -> ModelVersion | None:
    """The one that was in use when the present one was first put to use."""
    with store.reading() as db:
        used = [one.version for one in activations(db, subject)]
    first = used.index(used[-1])
    return find_version(store, used[first - 1]) if first else None


def adopt_model(
    store: Store, model: ModelName, reviewer: str | None = None, subject: Subject = "reports"
) -> ModelVersion:
    """The version of a shipped model or of a folder, recorded now if it is new here."""
    installed = describe_model(model)
    if subject == "news" and subject_of(installed.card) != subject:
        raise UsageError(
            f"The model '{installed.card.name}' gives no news issues. Use news, or a folder of "
            "that kind."
        )
    if subject == "reports" and not installed.card.topics:
        raise UsageError(
            f"The model '{installed.card.name}' gives no topics, so a workspace cannot use it. "
            "Use default, accurate or lexical."
        )
    is_shipped = installed.folder in [one.folder for one in list_models()]
    origin, outcome = ("shipped", "Ships with esglean.") if is_shipped else ("folder", "Copied in.")
    return record_model(store, installed.folder, origin, outcome, reviewer=reviewer)


def record_model(
    store: Store,
    folder: Path,
    origin: str,
    outcome: str,
    *,
    reviewer: str | None = None,
    training: Mapping[str, Any] | None = None,
    keep: bool = True,
) -> ModelVersion:
    """Add the model in `folder` to the history, with a copy if `keep`. It is not put to use."""
    card, key = read_card(folder), key_of(folder) if keep else ""
    encoder = encoder_key(folder / BASE_FOLDER if card.type == "retrained" else folder)
    row = card.name, key, encoder, origin, timestamp(), reviewer, outcome
    with draft_folder(store) as scratch:
        copy = scratch / "model"
        if keep:
            copy_model(folder, copy)
            sync_tree(copy)  # before the row that vouches for it
        with store.writing() as db:
            same = db.execute("SELECT version FROM models WHERE key = ?", (key,)).fetchone()
            if not same or origin == "retrained":
                same = db.execute(
                    "INSERT INTO models VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING version",
                    (*row, json.dumps(training or {}), subject_of(card)),
                ).fetchall()[0]
                if keep:
                    target = store.folder / "models" / str(same[0])
                    shutil.rmtree(target, ignore_errors=True)  # left by a killed process
                    move(copy, target)
                    sync(target.parent)
    return find_version(store, same[0])


@contextmanager
def draft_folder(store: Store) -> Iterator[Path]:
    """For a model in the making."""
    with store.explained():
        (store.folder / "models").mkdir(exist_ok=True)
        with scratch_folder(store.folder / "models") as scratch:
            yield scratch


def activate(store: Store, model: ModelVersion, reviewer: str | None, reason: str) -> None:
    """Only notes it. `upkeep.switch_to` scores the library first."""
    with store.writing() as db:
        db.execute(
            f"INSERT INTO activations SELECT NULL, ?1, ?2, ?3, ?4 WHERE ?1 NOT IN {_ACTIVE}",
            (model.version, timestamp(), reviewer, reason),
        )


@lru_cache(maxsize=16)
def _card(folder: Path, key: str) -> Card:
    return read_card(folder)


def _version(store: Store, row: sqlite3.Row) -> ModelVersion:
    folder = store.folder / "models" / str(row["version"]) if row["key"] else None
    read = {"training": json.loads(row["training"]), "active": bool(row["active"])}
    return ModelVersion(**(dict(row) | read), folder=folder)
