"""Masked language models: further pre-training, and substituting words that fit their context."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import AutoModelForMaskedLM
from transformers.modeling_outputs import BaseModelOutputWithPoolingAndCrossAttentions

from esglean.errors import ModelError
from esglean.models.hub import TOKENIZER_FILE
from esglean.training.encoder.news.frozen import Ids
from esglean.training.encoder.news.network import NewsNetwork
from esglean.training.encoder.news.task import batches_by_length

_MASKED_SHARE = 0.15
_BATCH = 32
_CANDIDATES = 5
_LONGEST = 256


class _Given(nn.Module):
    def forward(self, *_: Any, inputs_embeds: Tensor, **__: Any) -> Any:
        return BaseModelOutputWithPoolingAndCrossAttentions(inputs_embeds)


class MaskedModel:
    """A published model, in two parts, so that only masked places pay for its large head."""

    def __init__(self, folder: Path, name: str, cure: str) -> None:
        model, found = AutoModelForMaskedLM.from_pretrained(
            folder, dtype=torch.float32, output_loading_info=True
        )
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(min(_LONGEST, model.config.max_position_embeddings - 2))
        masks = [self.tokenizer.token_to_id(mask) for mask in ("[MASK]", "<mask>")]
        if found["missing_keys"] or masks == [None, None]:
            raise ModelError(f"{name} has no masked-language head. {cure}")
        self.mask: int = next(mask for mask in masks if mask is not None)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._head = model.eval().requires_grad_(False).to(self.device)
        self.encoder = model.base_model
        setattr(model, model.base_model_prefix, _Given())

    def guesses(self, states: Tensor) -> Tensor:
        return self._head(inputs_embeds=states[None]).logits[0]  # type: ignore[no-any-return]

    def substituted(self, text: str, share: float, random: np.random.Generator) -> str:
        """Contextual augmentation (Kobayashi, 2018): masked words give way to likely others."""
        encoded = self.tokenizer.encode(text)
        words, spans = encoded.word_ids, encoded.offsets
        whole = [
            place
            for place, word in enumerate(words)
            if word is not None and words.count(word) == 1 and text[slice(*spans[place])].isalpha()
        ]
        if not whole:
            return text
        places = sorted(random.permutation(whole)[: max(round(share * len(whole)), 1)].tolist())
        ids = torch.tensor(encoded.ids, device=self.device)
        ids[places] = self.mask
        with torch.no_grad():
            logits = self.guesses(self.encoder(input_ids=ids[None]).last_hidden_state[0, places])
        for place, row in reversed(list(zip(places, logits, strict=True))):
            start, end = spans[place]
            text = text[:start] + self._other(text[start:end], row, random) + text[end:]
        return text

    def _other(self, word: str, logits: Tensor, random: np.random.Generator) -> str:
        values, ids = logits.topk(min(4 * _CANDIDATES, len(logits)))
        others = [
            (guess, value)
            for value, token in zip(values.tolist(), ids.tolist(), strict=True)
            if (guess := self.tokenizer.decode([token]).strip()).isalpha()
            and guess.lower() != word.lower()
        ][:_CANDIDATES]
        if not others:
            return word
        chances = np.exp([value - others[0][1] for _, value in others])
        return str(others[random.choice(len(others), p=chances / chances.sum())][0])


class MaskedTask:
    """BERT's objective on the domain's texts. It trains the layers that fine-tuning will."""

    metric = ""

    def __init__(self, network: NewsNetwork, model: MaskedModel, texts: Sequence[str]) -> None:
        self.network, self._model = network, model
        self._windows = [ids for ids in map(network.opening, texts) if len(ids) > 2]

    def plan(self, random: np.random.Generator) -> list[np.ndarray]:
        return batches_by_length([len(ids) for ids in self._windows], _BATCH, random)

    def losses(self, batch: np.ndarray, random: np.random.Generator) -> Iterator[Tensor]:
        windows = [self._windows[place] for place in batch]
        size = self._model.tokenizer.get_vocab_size()
        hidden = [hide_tokens(ids, self._model.mask, size, random) for ids in windows]
        states = self.network.token_vectors(*self.network.padded([ids for ids, _ in hidden]))
        chosen = [(row, place) for row, (_, places) in enumerate(hidden) for place in places]
        guesses = self._model.guesses(states[tuple(torch.tensor(chosen).T)])
        answers = [windows[row][place] for row, place in chosen]
        yield cross_entropy(guesses, torch.tensor(answers, device=guesses.device))

    def validate(self) -> None:
        return None


def hide_tokens(
    ids: Ids, mask: int, vocabulary: int, random: np.random.Generator
) -> tuple[list[int], list[int]]:
    """The spoilt ids, and the places to guess: 80% masked, 10% random, 10% left as they are."""
    inner = len(ids) - 2
    places = (1 + random.permutation(inner)[: max(round(_MASKED_SHARE * inner), 1)]).tolist()
    spoilt = list(ids)
    for place in places:
        if (draw := random.random()) < 0.9:
            spoilt[place] = mask if draw < 0.8 else int(random.integers(vocabulary))
    return spoilt, places
