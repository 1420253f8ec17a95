"""Translating texts with a sequence-to-sequence model, for back-translation."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from esglean.errors import ModelError

_BATCH = 24
_LONGEST = 256


class Translator:
    def __init__(self, name: str | Path, prompt: str) -> None:
        """`prompt` goes before each text, for a model that must be told what to do."""
        self._prompt = prompt
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            model = AutoModelForSeq2SeqLM.from_pretrained(name, use_safetensors=True)
        except (OSError, ValueError) as error:
            raise ModelError(
                f"The translation model {name} cannot be loaded ({type(error).__name__}). Connect "
                "and try again, or name another sequence-to-sequence model or its folder."
            ) from error
        self._model = model.eval().to(self._device)

    def __call__(self, texts: Sequence[str]) -> list[str]:
        done = []
        for start in range(0, len(texts), _BATCH):
            prompts = [self._prompt + text for text in texts[start : start + _BATCH]]
            batch = self._tokenizer(
                prompts, return_tensors="pt", padding=True, truncation=True, max_length=_LONGEST
            ).to(self._device)
            longest = 2 * batch["input_ids"].shape[1]  # a small model can repeat itself for ever
            ids = self._model.generate(
                **batch, max_new_tokens=longest, do_sample=False, num_beams=1
            )
            done += self._tokenizer.batch_decode(ids, skip_special_tokens=True)
        return done
