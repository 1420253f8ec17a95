"""What context and the CRF each add on people's labels: the roles of sentences in abstracts.

python -m benchmarks.csabstruct

The data is CSAbstruct (Cohan et al., 2019). The tagger, encoder and budget are the ablation's.
"""

import json

import numpy as np
import torch

from benchmarks import DATA
from benchmarks.ablation import small_tagger
from esglean.models.hub import base_folder
from esglean.progress import silent
from esglean.storage import cache_folder
from esglean.training.encoder.loop import fit
from esglean.training.encoder.tagger import Tagged, TaggerNetwork, TaggerTask

# Tag 0 is what the tagger sees beyond the ends of an abstract.
ROLES = ["none", "background", "objective", "method", "result", "other"]
ROWS = {
    "no context": {"context": 0, "crf": False},
    "context 1": {"context": 1, "crf": False},
    "context 1, CRF": {"context": 1, "crf": True},
}


def abstracts(split: str) -> list[Tagged]:
    with (DATA / "public" / "csabstruct" / f"{split}.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [(row["sentences"], [ROLES.index(role) for role in row["labels"]]) for row in rows]


def right_by_abstract(title: str, test: list[Tagged]) -> np.ndarray:
    settings = small_tagger(min_words=0, max_words=10_000, **ROWS[title])
    torch.manual_seed(0)
    network = TaggerNetwork(base_folder(settings.base, settings.revision), settings, len(ROLES))
    task = TaggerTask(network, settings, abstracts("train"), [])
    checkpoint = cache_folder() / "checkpoints" / "csabstruct" / f"{title}.pt"
    fit(task, settings, 0, checkpoint, silent)
    checkpoint.unlink(missing_ok=True)
    pairs = zip(task.predict(test), test, strict=True)
    return np.array([np.equal(found, roles).sum() for found, (_, roles) in pairs])


def main() -> None:
    test = abstracts("test")
    lengths = np.array([len(roles) for _, roles in test])
    draws = np.random.default_rng(0).integers(len(test), size=(2000, len(test)))
    print(f"{lengths.sum()} sentences of {len(test)} abstracts; 95% intervals over abstracts")
    before = None
    for title in ROWS:
        right = right_by_abstract(title, test)
        line = f"{title:16}accuracy {right.sum() / lengths.sum():.3f}"
        if before is not None:
            gains = (right - before)[draws].sum(axis=1) / lengths[draws].sum(axis=1)
            low, high = np.percentile(gains, [2.5, 97.5])
            line += (
                f"  gain {(right - before).sum() / lengths.sum():+.3f} [{low:+.3f}, {high:+.3f}]"
            )
        print(line, flush=True)
        before = right


if __name__ == "__main__":
    main()
