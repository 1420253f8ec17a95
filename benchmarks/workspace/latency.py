"""How long the app takes to answer with 1,000 reports of 3,000 units, and how long it retrains.

python -m benchmarks.workspace.latency FOLDER [REPORTS]

FOLDER needs 6 GB. The library is generated there once; decisions add up from run to run.
Times are those of whole HTTP requests to `esglean serve`, on one kept connection.
"""

import http.client
import json
import multiprocessing
import os
import random
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np

import esglean
from benchmarks import DATA
from benchmarks.workspace.library import YEARS, Generator, build
from esglean.workspace.words import words_of

ROUNDS = 300
DECISIONS = 2000
_COMMAND = [sys.executable, "-m", "esglean"]
_USUAL_QUERIES = [
    *("emissions", "water", "energy", "employees", "board", "risk", "sustainability", "2023"),
    *("climate change", "scope 3", "net zero", '"human rights"', "health and safety", "排放"),
    *("supply chain", "renewable electricity", "émissions", "CO2", "recycl*", "the"),
]


class Analyst:
    """Asks as the pages do. Half the searches are common ESG words; half are words of a passage."""

    def __init__(self, address: str, generator: Generator, reports: int) -> None:
        parts = urlsplit(address)
        self._connection = http.client.HTTPConnection(parts.netloc)
        self._token = parts.query.removeprefix("token=")
        self._units, self._reports, self._choose = generator.units, reports, random.Random(0)

    def round(self) -> dict[str, float]:
        choose, times = self._choose, {}
        topic = choose.choice(list(esglean.TOPICS))
        company = f"Company {choose.randrange(self._reports // YEARS)}"
        filters = [{}, {}, {"topic": topic}, {"kind": "action"}, {"company": company}]
        filters += [{"year": 2023}, {"topic": topic, "kind": "figure", "year": 2024}]
        times["search"], _ = self._ask("/search", {"q": self._query()} | choose.choice(filters))
        scopes = [{"topic": topic}] * 3 + [{}, {"company": company}, {"report": 1}]
        scopes += [{"topic": topic, "company": company}, {"topic": topic, "year": 2022}]
        order = {"order": choose.choice(["confident", "confident", "uncertain", "nearby"])}
        times["queue"], answer = self._ask("/api/queue", choose.choice(scopes) | order)
        item = json.loads(answer)["items"][0]
        verdict = "accept" if choose.random() < item["score"] else "reject"
        decision = {"passage": item["passage"]["id"], "topic": item["topic"], "answer": verdict}
        times["decision"], _ = self._ask("/api/decisions", body=decision)
        return times

    def _query(self) -> str:
        if self._choose.random() < 0.5:
            return self._choose.choice(_USUAL_QUERIES)
        words = words_of(self._choose.choice(self._units).text) or ["water"]
        start = self._choose.randrange(len(words))
        return " ".join(words[start : start + self._choose.randint(1, 3)])

    def _ask(self, path: str, query: dict | None = None, body: dict | None = None):
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        method, content = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        start = time.perf_counter()
        self._connection.request(method, f"{path}?{urlencode(query or {})}", content, headers)
        response = self._connection.getresponse()
        answer = response.read()
        if response.status != 200:
            raise SystemExit(f"{path} {query}: {response.status} {answer[:300]!r}")
        return 1000 * (time.perf_counter() - start), answer


@contextmanager
def served(folder: Path) -> Iterator[str]:
    arguments = [*_COMMAND, "serve", "-w", folder, "--no-browser", "--port", "0"]
    environment = os.environ | {"ESGLEAN_TOKEN": secrets.token_hex(16)}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def adding_pdfs(folder: Path) -> Iterator[None]:
    """Reading and the encoder take both cores."""
    files = sorted((DATA / "reports").glob("*.pdf"))
    arguments = [*_COMMAND, "add", *files, "--company", "Extra", "--year", "2024", "-w", folder]
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as adding:
        time.sleep(5)
        yield
        if adding.poll() is not None:
            raise SystemExit("The import ended before the measurement did. Add more files.")
        adding.terminate()


@contextmanager
def adding_units(folder: Path, generator: Generator, reports: int) -> Iterator[None]:
    """The worst case for the database: a writer that never waits for a reader or a model."""
    extra = multiprocessing.Process(target=generator.add, args=(folder, range(reports, 10**6)))
    extra.start()
    time.sleep(2)
    try:
        yield
    finally:
        extra.kill()
        extra.join()


def trim(folder: Path, reports: int) -> None:
    with esglean.Workspace(folder) as workspace:
        for entry in workspace.reports():
            if not entry.name.endswith(".txt") or int(Path(entry.name).stem) >= reports:
                workspace.remove(entry.id)
        workspace.update()


def review(workspace: esglean.Workspace, reports: int) -> None:
    """A reviewer who rejects what has no number in it, company by company."""
    choose = random.Random(1)
    while sum(one.accepted + one.rejected for one in workspace.tally().values()) < DECISIONS:
        for _ in range(10):
            company = f"Company {choose.randrange(reports // YEARS)}"
            topic = choose.choice(list(esglean.TOPICS)[:5])
            for item in workspace.queue(topic, company=company, order="uncertain", limit=10):
                has_number = any(map(str.isdigit, item.passage.unit.text))
                workspace.decide(item.passage.id, topic, "accept" if has_number else "reject")


def time_retraining(workspace: esglean.Workspace) -> None:
    start, fitted = time.perf_counter(), []

    def note_stage(stage: str, done: int, total: int) -> None:
        if stage == "Scoring the library" and not fitted:
            fitted.append(time.perf_counter() - start)

    model = workspace.retrain(progress=note_stage)
    whole = time.perf_counter() - start
    learning = fitted[0] if fitted else whole
    print(f"Retraining on {model.training['decisions']:,} decisions: {learning:.1f} s")
    print(f"Then rescoring the library: {whole - learning:.1f} s. {model.outcome}")
    if model.active:
        start = time.perf_counter()
        workspace.rollback()
        print(f"Going back: {time.perf_counter() - start:.1f} s")


def main() -> None:
    folder, reports = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1000
    generator = build(folder, reports)
    trim(folder, reports)
    with esglean.Workspace(folder) as workspace:
        entries = workspace.reports()
        print(f"{len(entries):,} reports, {sum(one.unit_count for one in entries):,} units")
        review(workspace, reports)
        time_retraining(workspace)
    settings = {
        "idle": nullcontext(),
        "adding PDFs": adding_pdfs(folder),
        "adding units": adding_units(folder, generator, reports),
    }
    for name, load in settings.items():
        with served(folder) as address, load:
            analyst = Analyst(address, generator, reports)
            rounds = [analyst.round() for _ in range(ROUNDS)]
        for request in rounds[0]:
            median, slow, worst = np.percentile([one[request] for one in rounds], [50, 95, 100])
            print(f"{name}, {request}: median {median:.0f}, p95 {slow:.0f}, worst {worst:.0f} ms")
        trim(folder, reports)


if __name__ == "__main__":
    main()
