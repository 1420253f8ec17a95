"""A recipe's [news] section. Each part of the method is off until it is set."""

from dataclasses import dataclass

from esglean.training.settings import Tuning, choice, number


@dataclass(frozen=True, kw_only=True)
class News(Tuning):
    validation: str = ""
    issue_names: str = ""
    more_labels_weight: float = number(1.0, 0.001, 1)
    head: str = choice("multiple", "single")
    head_penalty: float = number(0.3, 1e-6)
    lesser_issues: float = number(0.6, 0, 1)
    top_threshold: float = number(1.0, 0.01, 1)
    epochs: int = number(3, 0)  # 0 leaves the encoder as it is
    batch_texts: int = number(16, 2)
    head_learning_rate: float = number(3e-4, 1e-9)

    pretraining_epochs: int = number(0, 0)
    pretraining_rate: float = number(5e-4, 1e-9)

    eda_copies: int = number(0, 0, 20)
    substituted_copies: int = number(0, 0, 20)
    changed_share: float = number(0.1, 0.01, 0.5)
    masked_model: str = ""
    translate_out: str = ""
    translate_out_prompt: str = ""
    translate_back: str = ""
    translate_back_prompt: str = ""

    contrastive: str = choice("none", "scl", "jscl", "slcl")
    contrastive_weight: float = number(0.1, 0, 1)
    temperature: float = number(0.1, 1e-3)

    ensemble: int = number(1, 1, 20)
    partners: tuple[str, ...] = ()
    kernel_share: float = number(0.0, 0, 1)
    kernel_penalty: float = number(1.0, 0.01)
    kernel_vectors: bool = False
    max_terms: int = number(50_000, 1)

    self_training_share: float = number(0.0, 0, 1)
    description_weight: float = number(0.0, 0)
