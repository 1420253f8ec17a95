"""What kinds, initiatives and goals add to the time of scoring, against topics alone.

python -m benchmarks.heads

Reading is left out, so the share of a whole analysis is smaller still.
"""

import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import esglean
from benchmarks import DATA
from esglean.labelled import read_labelled
from esglean.models.graphs.page import page_model
from esglean.models.sessions import open_graph

ROUNDS = 7


def seconds(results: Iterable[object]) -> float:
    started = time.perf_counter()
    list(results)
    return time.perf_counter() - started


def main() -> None:
    labelled = read_labelled(DATA / "labelled" / "test.jsonl", ["en"])[::2]
    pages = [[unit.text for unit in page] for page in labelled]
    whole, bare = esglean.load_model("english"), esglean.load_model("english")
    runtime, kept = bare._runtime, ("context.", "heads.topics.")
    runtime.heads = {name: one for name, one in runtime.heads.items() if name.startswith(kept)}
    with TemporaryDirectory() as folder:
        (file := Path(folder, "page.onnx")).write_bytes(
            page_model(runtime.heads).SerializeToString()
        )
        runtime._page = open_graph(file)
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
