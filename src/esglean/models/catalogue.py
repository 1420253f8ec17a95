"""Finding, loading and fetching models."""

from dataclasses import dataclass, replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import cast

from safetensors import SafetensorError

from esglean.errors import ModelError, UsageError
from esglean.models.assembly import assemble, assembled_folder, is_assembled
from esglean.models.card import CARD_FILE, Card, read_card
from esglean.models.devices import checked_device
from esglean.models.folders import SHIPPED, member_folders
from esglean.models.protocol import Classifier, Model, NewsClassifier
from esglean.models.retrained import BASE_FOLDER, RETRAINED
from esglean.storage import user_path

DEFAULT_MODEL = "default"
# Each type's class, in the module of the type's name. Its libraries load only when it is used.
_TYPES = {
    "lexical": "LexicalModel",
    "encoder": "EncoderModel",
    "tagger": "TaggerModel",
    "classifier": "TextClassifier",
    "news": "NewsModel",
    "vote": "VoteModel",
    RETRAINED: "RetrainedModel",
}
_OF_TEXTS = ("classifier", "news")

ModelName = str | PathLike[str] | None
ModelChoice = ModelName | Model


@dataclass(frozen=True)
class InstalledModel:
    """`ready` means that it runs without a download."""

    card: Card
    folder: Path
    ready: bool
    cache: Path | None


def list_models() -> list[InstalledModel]:
    """The models that ship with esglean.

    >>> [model.card.name for model in esglean.list_models()]
    ['accurate', 'default', 'english', ...]
    """
    return [describe_model(name) for name in _shipped_names()]


def describe_model(model: ModelName = None) -> InstalledModel:
    """The card and the state of a shipped model, by name, or of a trained one, by folder.

    >>> esglean.describe_model("english").card.base.name
    'sentence-transformers/all-MiniLM-L6-v2'
    """
    folder = _folder_of(model)
    card = read_card(folder)
    if card.type == RETRAINED:
        return replace(_base_of(folder), card=card, folder=folder)
    try:
        if card.members:
            voters = _voters(folder, card)
            caches = [one.cache for one in voters if one.cache]
            return InstalledModel(
                card, folder, all(one.ready for one in voters), next(iter(caches), None)
            )
        cache = assembled_folder(folder, card) if card.base else None
    except OSError as error:
        raise _damaged(folder, error) from error
    return InstalledModel(card, folder, cache is None or is_assembled(cache), cache)


def load_model(model: ModelName = None, *, device: str | None = None) -> Model:
    """Load a model once, to pass it to many calls. It fetches its base encoder if it must.

    `device` is auto, cpu or cuda. The default is the variable ESGLEAN_DEVICE, or else auto.

    >>> model = esglean.load_model("lexical")
    >>> esglean.analyse("report.pdf", model=model).model
    'lexical'
    """
    installed = describe_model(model)
    return open_model(installed.folder, installed.card, checked_device(device))


def resolve_model(model: ModelChoice, device: str | None = None) -> Model:
    is_named = model is None or isinstance(model, str | PathLike)
    return load_model(cast(ModelName, model), device=device) if is_named else cast(Model, model)


def fetch_model(
    model: ModelName = None,
    *,
    to: str | PathLike[str] | None = None,
    base: str | PathLike[str] | None = None,
) -> Path | None:
    """Get a model ready to run without a network. Returns its cached encoder, if it has one.

    `to` is a folder to fill in place of the cache. `base` is a folder with the base encoder's
    files, to use in place of a download. A vote's fallbacks are fetched by their own names.

    >>> esglean.fetch_model("english").is_dir()
    True
    """
    installed = describe_model(model)
    if installed.cache is None:
        return None
    if installed.card.type == RETRAINED:
        installed = _base_of(installed.folder)
    if installed.card.members:
        first, *others = (
            one.folder for one in _voters(installed.folder, installed.card) if one.cache
        )
        for other in others:
            fetch_model(other, to=to)
        return fetch_model(first, to=to, base=base)
    cache, source = (None if path is None else user_path(path) for path in (to, base))
    return assemble(installed.folder, installed.card, cache, source)


def load_classifier(model: ModelName | Classifier | NewsClassifier) -> Classifier | NewsClassifier:
    """A model of whole texts, by name or folder. Its card's type tells which of the two it is."""
    if not (model is None or isinstance(model, str | PathLike)):
        return model
    installed = describe_model(model)
    if installed.card.type not in _OF_TEXTS:
        raise UsageError(
            f"The model '{installed.card.name}' analyses reports, and cannot classify texts. "
            "Leave out --model, or name a classifier such as goals or news."
        )
    return cast(Classifier | NewsClassifier, _open(installed.folder, installed.card))


def open_model(folder: Path, card: Card, device: str | None = None) -> Model:
    if card.type in _OF_TEXTS:
        raise UsageError(
            f"The model '{card.name}' classifies texts, and cannot analyse reports. "
            "Use it with `esglean classify`."
        )
    return cast(Model, _open(folder, card, device))


def _open(folder: Path, card: Card, device: str | None = None) -> object:
    if card.type not in _TYPES:
        raise ModelError(f"{folder}: models of type '{card.type}' are unknown. Upgrade esglean.")
    try:
        shape = getattr(import_module(f"esglean.models.{card.type}"), _TYPES[card.type])
    except ImportError as error:
        raise ModelError(
            f"The {card.name} model needs a library that does not load ({error}). Install esglean "
            "again. On Windows, ONNX Runtime also needs Microsoft's Visual C++ Redistributable."
        ) from error
    try:
        return shape(folder, card, device)
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise _damaged(folder, error) from error


def _base_of(folder: Path) -> InstalledModel:
    if not (folder / BASE_FOLDER / CARD_FILE).is_file():
        raise ModelError(
            f"{folder}: the retrained model lacks its {BASE_FOLDER} folder. Copy the whole folder."
        )
    return describe_model(folder / BASE_FOLDER)


def _voters(folder: Path, card: Card) -> list[InstalledModel]:
    folders = member_folders(folder, card)
    return [describe_model(folders[name]) for name in card.recipe["voters"]]


def _damaged(folder: Path, error: Exception) -> ModelError:
    return ModelError(f"{folder}: the model is damaged ({error}). Copy or train it again.")


def _shipped_names() -> list[str]:
    return sorted(card.parent.name for card in SHIPPED.glob(f"*/{CARD_FILE}"))


def _folder_of(model: ModelName) -> Path:
    name = DEFAULT_MODEL if model is None else model
    if name in _shipped_names():
        return SHIPPED / str(name)
    folder = user_path(name or "")
    if not folder.is_dir():
        raise UsageError(
            f"Unknown model '{name}'. Use default, accurate or lexical for reports, "
            "goals or news for texts, or a folder that `esglean train` wrote."
        )
    return folder
