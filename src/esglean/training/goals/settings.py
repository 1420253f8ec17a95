"""A recipe's [goals] section."""

from dataclasses import dataclass

from esglean.training.settings import number


@dataclass(frozen=True, kw_only=True)
class Goals:
    base: str
    revision: str = "main"
    licence: str = ""
    written: str
    relabelled: str = ""
    sentences: str = ""
    abstracts: str = ""
    exclude: tuple[str, ...] = ()
    abstract_texts: int = number(2500, 0)
    unrelated_texts: int = number(2500, 0)
    window_tokens: int = number(160, 16)
    vector_scale: float = number(0.7, 0)
    term_scale: float = number(0.5, 0)
    nearness_weight: float = number(5.0, 0)
    gate_weight: float = number(0.5, 0)
    sentence_penalty: float = number(0.75, 0)
