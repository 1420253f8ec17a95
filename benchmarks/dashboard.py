"""How long the dashboard of 500 companies takes to open, until a browser has drawn it.

python -m benchmarks.dashboard FOLDER [COMPANIES]

FOLDER needs 3 GB. The library is generated there once: three years of each company, with 2,500
units a report on average. Decisions add up from run to run. Chromium must be on the PATH.
"""

import random
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, sync_playwright

import esglean
from benchmarks.workspace.latency import served
from benchmarks.workspace.peers import build

ROUNDS = 7
DECISIONS = 2000
_PATIENCE_MS = 300_000
_DRAWN = "body[data-drawn]"
# Milliseconds from the start of the navigation to the frame after the page said that it is drawn.
_WHEN_DRAWN = f"""window.whenDrawn = new Promise(done => {{
    const look = () => document.querySelector("{_DRAWN}")
        ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
}})"""


def signed_in(browser: Browser, address: str) -> Page:
    """With an empty cache of its own, on the app's first page."""
    page = browser.new_context(viewport={"width": 1440, "height": 900}).new_page()
    page.add_init_script(_WHEN_DRAWN)
    page.set_default_timeout(_PATIENCE_MS)
    page.goto(address)
    return page


def opened(page: Page) -> float:
    answer = page.goto(urljoin(page.url, "/compare"), wait_until="commit")
    if not answer.ok:
        raise SystemExit(f"/compare: {answer.status}")
    page.wait_for_selector(_DRAWN, state="attached")
    return page.evaluate("window.whenDrawn")


def decide(workspace: esglean.Workspace, choose: random.Random, count: int = 1) -> None:
    reports = [one.id for one in workspace.summaries.counts().reports]
    found = workspace.summaries.excerpts(choose.sample(reports, min(count, len(reports))), limit=3)
    pairs = [(one.id, topic) for (_, topic), its in found.items() for one in its]
    for passage, topic in choose.sample(pairs, min(count, len(pairs))):
        workspace.decide(passage, topic, choose.choice(["accept", "reject"]))


def correct(workspace: esglean.Workspace, choose: random.Random) -> None:
    one = choose.choice(workspace.summaries.counts().reports)
    workspace.figures.decide(one.company, one.year, "scope1", value=choose.randrange(10**6))


def show(name: str, measure: Callable[[], float]) -> None:
    times = [measure() for _ in range(ROUNDS)]
    print(f"{name}: median {statistics.median(times):.0f}, worst {max(times):.0f} ms", flush=True)


def main() -> None:
    folder, companies = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 500
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise SystemExit("Chromium is not on the PATH.")
    build(folder, companies)
    choose = random.Random()
    with esglean.Workspace(folder) as workspace, sync_playwright() as playwright:
        if (lacking := DECISIONS - sum(1 for _ in workspace.decisions())) > 0:
            decide(workspace, choose, lacking)
        reports = workspace.summaries.counts().reports
        units, names = sum(one.unit_count for one in reports), {one.company for one in reports}
        print(f"{len(names):,} companies, {len(reports):,} reports, {units:,} units")
        browser = playwright.chromium.launch(executable_path=chromium)

        def first() -> float:
            with served(folder) as address, (page := signed_in(browser, address)).context:
                return opened(page)

        def engine() -> float:
            start = time.perf_counter()
            esglean.compare(workspace)
            return 1000 * (time.perf_counter() - start)

        show("esglean.compare alone", engine)
        show("First, in a fresh server and browser", first)
        with served(folder) as address:
            opened(page := signed_in(browser, address))
            show("Again", lambda: opened(page))
            show("After a decision on a passage", lambda: decide(workspace, choose) or opened(page))
            show("After a figure is typed", lambda: correct(workspace, choose) or opened(page))


if __name__ == "__main__":
    main()
