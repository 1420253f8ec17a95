"""Models' folders: where the shipped ones are, what names one, and copying one whole."""

import hashlib
import json
import shutil
from pathlib import Path

from esglean.errors import ModelError
from esglean.models.card import CARD_FILE, WEIGHTS_FILE, Card, read_card
from esglean.storage import sha256_of

SHIPPED = Path(__file__).with_name("shipped")
MEMBERS_FOLDER = "members"


def encoder_key(folder: Path) -> str:
    """Names a base model by what decides its scores and vectors, wherever its folder is."""
    card = read_card(folder)
    calibration = card.calibration
    parts = [
        sha256_of(folder / WEIGHTS_FILE),
        card.base and card.base.sha256,
        [card.topics, card.kinds],
        [calibration.slopes, calibration.offsets, calibration.kind_temperature],
        *card.members.values(),
    ]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def member_folders(folder: Path, card: Card) -> dict[str, Path]:
    """A vote holds its members. A shipped one shares them with the other shipped models."""
    found = {}
    for name, key in card.members.items():
        places = folder / MEMBERS_FOLDER / name, SHIPPED / name
        place = next((one for one in places if (one / CARD_FILE).is_file()), None)
        if place is None or encoder_key(place) != key:
            raise ModelError(
                f"{folder}: its member {name} is missing, or is not the one that it was made with. "
                "Copy the whole folder again, or train it again."
            )
        found[name] = place
    return found


def copy_model(folder: Path, target: Path) -> None:
    """With its members, so that no upgrade changes the copy.

    Without permissions: an installed package may be read-only.
    """
    for file in (path for path in folder.rglob("*") if path.is_file()):
        (target / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target / file.relative_to(folder))
    for name, member in member_folders(folder, read_card(folder)).items():
        if not (target / MEMBERS_FOLDER / name).exists():
            copy_model(member, target / MEMBERS_FOLDER / name)
