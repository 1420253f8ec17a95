"""What goes into the tables: where a file came from, its reports, and what analysed them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from esglean.models.card import Card, read_card
from esglean.models.folders import encoder_key
from esglean.models.protocol import PageScores
from esglean.models.retrained import BASE_FOLDER, RETRAINED
from esglean.reading.isolation import Languages
from esglean.report import Report
from esglean.taxonomy.metrics import Metrics


@dataclass(frozen=True)
class Origin:
    """`url` is an absolute path, or a URL without secrets. The rest is from the manifest."""

    url: str
    company: str | None = None
    year: int | None = None
    sector: str | None = None

    def key_of(self, part: str = "") -> str:
        """Of its report, or of the one called `part` in a file of several."""
        named = f"{self.url}\0{part}".encode(errors="surrogatepass")
        return hashlib.sha256(named).hexdigest()[:16]


@dataclass(frozen=True)
class Analysed:
    """What the reader gave, and what the analysis made of it.

    `year` is the report's year, if the search for figures was told it.
    """

    read: Report
    languages: Languages
    report: Report
    pages: Sequence[PageScores]
    year: int | None = None


@dataclass(frozen=True)
class Maker:
    """`encoder` names the base model, as a workspace does. `metrics` are those sought."""

    card: Card
    encoder: str
    metrics: Metrics

    @classmethod
    def of(cls, folder: Path, metrics: Metrics) -> Self:
        """It hashes the model's weights, so make it once."""
        return cls(read_card(folder), base_key(folder), metrics)


def base_key(folder: Path) -> str:
    """Retraining leaves it as it is."""
    return encoder_key(folder / BASE_FOLDER if read_card(folder).type == RETRAINED else folder)
