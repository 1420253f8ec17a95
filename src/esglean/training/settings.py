"""The sections of a recipe, with each setting's default and range."""

from dataclasses import dataclass, field
from typing import Any


def number(default: float, low: float, high: float = float("inf")) -> Any:
    return field(default=default, metadata={"range": (low, high)})


def choice(default: str, *others: str) -> Any:
    return field(default=default, metadata={"choices": (default, *others)})


@dataclass(frozen=True, kw_only=True)
class Data:
    labelled: str
    unlabelled: str = ""
    more_labels: tuple[str, ...] = ()
    sentences: str = ""
    sentence_labels: str = ""
    sentence_language: str = ""
    credit: str = ""
    languages: tuple[str, ...] = ("en",)
    without_topics: tuple[str, ...] = ()
    also_validate_on: tuple[str, ...] = ()
    validation_share: float = number(0.15, 0.01, 0.9)
    training_share: float = number(1.0, 0.001, 1)
    prune: bool = False


@dataclass(frozen=True, kw_only=True)
class Search:
    """Its other keys are settings of the method, each with a list of values to try."""

    trials: int = number(10, 1, 1000)
    beta: int = number(8, 1, 10)  # whose best trial becomes the model


@dataclass(frozen=True, kw_only=True)
class Lexical:
    max_terms: int = number(50_000, 1)
    inverse_penalty: float = number(10.0, 1e-6)
    neighbour_weight: float = number(0.3, 0)
    page_weight: float = number(0.5, 0)


@dataclass(frozen=True, kw_only=True)
class Vote:
    voters: tuple[str, ...]
    fallback: tuple[str, ...] = ()
    scale: str = choice("probability", "logit")
    alignment_rank: int = number(128, 1)


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """What the training loop needs, whatever the network."""

    base: str
    revision: str = "main"
    licence: str = ""
    window_tokens: int = number(256, 16)
    adapter_rank: int = number(32, 0)
    frozen_layers: int = number(0, 0)
    bfloat16: bool = False
    int8: bool = False
    epochs: int = number(3, 1)
    max_steps: int = number(0, 0)
    learning_rate: float = number(1e-3, 1e-9)
    head_learning_rate: float = number(2e-3, 1e-9)
    warm_up_share: float = number(0.06, 0, 1)
    weight_decay: float = number(0.01, 0)
    patience: int = number(0, 0)
    max_drop: float = number(1.0, 0, 1)
    dropout: float = number(0.1, 0, 0.9)


@dataclass(frozen=True, kw_only=True)
class Encoder(Tuning):
    start_from: str = ""
    epochs: int = number(3, 0)
    context_size: int = number(128, 0)
    link_size: int = number(0, 0)
    batch_pages: int = number(8, 1)
    single_share: float = number(0.15, 0, 1)
    splice_share: float = number(0.0, 0, 1)
    table_share: float = number(0.0, 0, 1)
    plain_share: float = number(1.0, 0.01, 1)
    empty_share: float = number(1.0, 0.01, 1)
    described_topics: bool = False
    focal_gamma: float = number(0.0, 0, 10)
    pooling: str = choice("mean", "dmd", "wavelet")
    teacher: str = ""
    teacher_share: float = number(0.5, 0, 1)
    minority_repeats: int = number(1, 1, 20)
    kind_weight: float = number(0.5, 0)
    tag_weight: float = number(0.5, 0)
    token_dropout: float = number(0.0, 0, 0.9)
    merge_tokens: bool = False
    minor_words: tuple[str, ...] = ()
    skim_below: float = number(0.0, 0, 0.35)
    imitation_share: float = number(0.0, 0, 1)


@dataclass(frozen=True, kw_only=True)
class Tagger(Tuning):
    """The defaults are the final system of Hirlea et al. (2022)."""

    tags: str = choice("iobes", "binary")
    context: int = number(1, 0, 2)
    crf: bool = True
    span_rule: bool = True
    min_words: int = number(5, 0)
    max_words: int = number(100, 1)
    batch_sentences: int = number(16, 1)
    window_tokens: int = number(512, 16)
    adapter_rank: int = number(0, 0)
    epochs: int = number(10, 1)
    learning_rate: float = number(1e-5, 1e-9)
    head_learning_rate: float = number(1e-5, 1e-9)
    weight_decay: float = number(0.0, 0)
    patience: int = number(5, 0)
    max_drop: float = number(0.03, 0, 1)
