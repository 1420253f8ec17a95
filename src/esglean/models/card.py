"""A model's card: what it is, what it learnt from, and how its logits become decisions."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from esglean.errors import ModelError, UsageError
from esglean.models.arithmetic import bounded_logit, sigmoid, softmax
from esglean.models.modes import BALANCED, NAMED_MODES, Point, checked_mode, plain_point
from esglean.models.spans import USUAL_COST
from esglean.taxonomy import SDGS, TOPICS

CARD_FORMAT = 1
CARD_FILE = "card.json"
WEIGHTS_FILE = "weights.safetensors"
GRAPH_FILE = "graph.onnx"


@dataclass(frozen=True, kw_only=True)
class Base:
    """The published encoder that the model's weights adapt."""

    name: str
    revision: str
    licence: str
    sha256: dict[str, str]  # of each file that is used


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """Platt scaling for topics and initiatives, a temperature for kinds, and how spans are cut."""

    slopes: list[float]
    offsets: list[float]
    kind_temperature: float
    initiative_slope: float = 1.0
    initiative_offset: float = 0.0
    initiative_cost: float = USUAL_COST  # what a span must be worth to be kept

    def initiatives(self, chances: np.ndarray) -> np.ndarray:
        return sigmoid(bounded_logit(chances) * self.initiative_slope + self.initiative_offset)

    def topics(self, logits: np.ndarray) -> np.ndarray:
        return sigmoid(logits * np.array(self.slopes) + np.array(self.offsets))

    def kinds(self, logits: np.ndarray) -> np.ndarray:
        return softmax(logits.astype(np.float64) / self.kind_temperature)


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    type: str
    description: str
    languages: list[str]
    base: Base | None
    data: dict[str, Any]
    recipe: dict[str, Any]
    topics: list[str]
    kinds: list[str]
    calibration: Calibration
    thresholds: dict[str, float]
    finds_initiatives: bool = False
    goals: list[int] = field(default_factory=list)  # those that an initiative can get
    labels: list[str] = field(default_factory=list)  # of a classifier of whole texts
    members: dict[str, str] = field(default_factory=dict)  # of a vote: each one's name and key
    scores: dict[str, Any] = field(default_factory=dict)
    points: dict[str, Point] = field(default_factory=dict)  # by mode, with validation figures

    def covers(self, language: str) -> bool:
        covered = {code.split("-")[0] for code in self.languages}
        return not covered or language.split("-")[0] in covered

    def has_mode(self, mode: str) -> bool:
        return mode in self.points or mode == BALANCED or mode not in NAMED_MODES

    def point(self, mode: str | float) -> Point:
        """For a mode as people type it."""
        if not self.has_mode(mode := checked_mode(mode)):
            raise UsageError(
                f"The card of the model '{self.name}' has no point for the mode '{mode}'. Give "
                "--mode a threshold, such as 0.05, or use a model whose `esglean tradeoff` lists "
                "it. Training an older model again adds the points."
            )
        if mode == BALANCED:
            lowest = min(self.thresholds.values(), default=0.5)
            return self.points.get(mode) or Point(mode=mode, threshold=lowest, beta=1)
        return self.points.get(mode) or plain_point(mode, float(mode))

    def flagged(self, scores: np.ndarray, mode: str = BALANCED) -> np.ndarray:
        if (point := self.point(mode)).mode != BALANCED:
            return point.flagged(scores)
        return np.asarray(scores >= [self.thresholds[topic] for topic in self.topics])


def read_card(folder: Path) -> Card:
    path = folder / CARD_FILE
    try:
        fields = json.loads(path.read_text(encoding="utf-8-sig"))
        if (version := fields.pop("format")) > CARD_FORMAT:
            raise ModelError(f"{path}: format {version} is from a later esglean. Upgrade esglean.")
        fields["base"] = fields["base"] and Base(**fields["base"])
        fields["calibration"] = Calibration(**fields["calibration"])
        fields["points"] = {mode: Point(**one) for mode, one in fields.get("points", {}).items()}
        if fields["type"] == "encoder":  # its card may be from before these were stated
            fields = {"finds_initiatives": True, "goals": list(SDGS)} | fields
        card = Card(**fields)
    except FileNotFoundError:
        raise ModelError(
            f"{folder}: there is no {CARD_FILE}. Name a folder that `esglean train` wrote."
        ) from None
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(
            f"{path}: the card is damaged ({error!r}). Copy or train the model again."
        ) from error
    if unusable := [one for one in card.topics if one not in TOPICS or one not in card.thresholds]:
        raise ModelError(
            f"{path}: '{unusable[0]}' is not a known topic with a threshold. "
            "Copy or train the model again."
        )
    return card


def write_card(card: Card, folder: Path) -> None:
    text = json.dumps({"format": CARD_FORMAT} | asdict(card), indent=1, ensure_ascii=False)
    (folder / CARD_FILE).write_text(text + "\n", encoding="utf-8")
