"""A tiny base encoder and tiny labelled data, for tests that train."""

import json
import random

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModelForMaskedLM

SENTENCES = {
    "we saved water": {"topics": ["water"], "kind": "action", "sdgs": [6]},
    "injuries fell sharply": {"topics": ["safety"], "kind": "figure"},
    "revenue rose again": {"topics": []},
    "sales rose sharply": {"topics": []},
}


def write_tokenizer(path):
    words = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", *sorted(set(" ".join(SENTENCES).split()))]
    vocabulary = {word: index for index, word in enumerate([*words, "[MASK]"])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.add_special_tokens([*words[:4], "[MASK]"])
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    tokenizer.save(str(path))
    return path


def write_base(folder, architecture="bert", layers=1):
    """Saved with its language-model head, as published encoders are, so its names have a prefix."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": layers, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        architecture, vocab_size=20, intermediate_size=32, pad_token_id=1, **sizes
    )
    AutoModelForMaskedLM.from_config(config).save_pretrained(folder)
    write_tokenizer(folder / "tokenizer.json")


def write_labelled(path):
    choose = random.Random(0)
    rows = [
        {"report": f"firm{firm}-{year}", "page": page, "text": text, **SENTENCES[text]}
        | {"initiative": f"{page}.{place}" if "water" in text else None}
        for firm in range(5)
        for year in (2020, 2021)
        for page in range(1, 5)
        for place, text in enumerate(choose.choices(list(SENTENCES), k=choose.randint(2, 7)))
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def write_recipe(folder, method, name="tiny", data="", seed=0, **settings):
    write_labelled(folder / "labelled.jsonl")
    if method == "encoder":
        small = {"window_tokens": 16, "adapter_rank": 4, "context_size": 4, "batch_pages": 4}
        rates = {"epochs": 10, "learning_rate": 0.02, "head_learning_rate": 0.05}
        settings = {"base": "./base"} | small | rates | settings
    if method == "tagger":
        rates = {"epochs": 6, "learning_rate": 0.01, "head_learning_rate": 0.03, "patience": 0}
        settings = {"base": "./base", "window_tokens": 32, "min_words": 1} | rates | settings
    if method in ("encoder", "tagger") and not (folder / "base").exists():
        write_base(folder / "base")
    lines = "\n".join(f"{key} = {json.dumps(value)}" for key, value in settings.items())
    path = folder / f"{name}.toml"
    path.write_text(
        f'seed = {seed}\n[data]\nlabelled = "labelled.jsonl"\n{data}\n[{method}]\n{lines}\n'
    )
    return path
