"""What kinds, initiatives and goals add to the time of scoring, against topics alone.

python -m benchmarks.heads

Reading is left out, so the share of a whole analysis is smaller still.
"""

import time
from collections.abc import Iterable
from statistics import median

import esglean
from benchmarks import DATA
from esglean.labelled import read_labelled

ROUNDS = 7


def seconds(results: Iterable[object]) -> float:
    started = time.perf_counter()
    list(results)
    return time.perf_counter() - started


def main() -> None:
    labelled = read_labelled(DATA / "labelled" / "test.jsonl", ["en"])[::2]
    pages = [[unit.text for unit in page] for page in labelled]
    whole, bare = esglean.load_model("english"), esglean.load_model("english")
    weights = bare._runtime.heads
    for name in [name for name in weights if not name.startswith(("context.", "heads.topics."))]:
        del weights[name]
    topics = bare.card.calibration.topics
    rounds = [
        (
            seconds(topics(logits["topics"]) for logits in bare.logits(pages)),
            seconds(whole.score(pages)),
        )
        for _ in range(ROUNDS)
    ]
    added = sorted(after / before - 1 for before, after in rounds)
    print(f"{len(pages)} pages, topics alone: {median(before for before, _ in rounds):.2f} s")
    print(
        f"all heads: {median(added):+.1%} ({added[0]:+.1%} to {added[-1]:+.1%} in {ROUNDS} rounds)"
    )


if __name__ == "__main__":
    main()
