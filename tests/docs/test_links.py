"""The manual's links, its index, and the figures that one page repeats from another."""

import re
from dataclasses import fields
from functools import cache
from urllib.parse import unquote

import pytest

from esglean.training.recipe import METHODS
from esglean.training.settings import Data
from tests.docs.pages import PAGES, ROOT, Page

_FIGURE = re.compile(r"(?<![\d.,])\d+(?:[.,]\d+)*%?(?![.,]?\d)")


@cache
def page_at(path):
    return Page(path)


def targets(page):
    """The file, the anchor and the words of each link within the repository."""
    for address, words in page.links:
        if not re.match(r"[a-z]+:", address):
            file, _, anchor = unquote(address).partition("#")
            yield (page.path.parent / file).resolve() if file else page.path, anchor, words


def broken_links(page):
    return [
        f"{path.name}#{anchor}"
        for path, anchor, _ in targets(page)
        if not path.exists() or (anchor and anchor not in page_at(path).sections)
    ]


def figures_not_at_their_source(page):
    """A link whose words start with a number repeats a figure. Its section must hold that."""
    return [
        f"{figure} is not in {path.name}#{anchor}"
        for path, anchor, words in targets(page)
        if path.suffix == ".md" and re.match(r"[-+−]?\d+[.%]", words)
        for figure in _FIGURE.findall(words)
        if figure not in _FIGURE.findall(page_at(path).sections.get(anchor, ""))
    ]


def benchmarks_in(page):
    return set(re.findall(r"python -m (benchmarks[\w.]*\w)", page.text))


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    assert broken_links(PAGES[name]) == []


def test_every_page_is_in_the_index():
    listed = {path for path, _, _ in targets(PAGES["docs/README.md"])}
    pages = {page.path.resolve() for page in PAGES.values() if page.path.name != "README.md"}
    manual = {path for path in pages if path.parent.name == "docs" or path.stem == "CONTRIBUTING"}
    assert manual - listed == set()


def test_the_pages_that_the_code_names_exist():
    files = [
        path
        for folder, pattern in (("src", "*.py"), ("src", "*.toml"), ("benchmarks", "*.py"))
        for path in (ROOT / folder).rglob(pattern)
    ]
    named = {
        name for path in files for name in re.findall(r"docs/[\w-]+\.md", path.read_text("utf-8"))
    }
    assert "docs/figures.md" in named
    assert named - PAGES.keys() == set()


@pytest.mark.parametrize("name", ["docs/papers.md", "docs/limits.md", "docs/guide.md"])
def test_a_repeated_figure_is_in_the_section_that_it_links_to(name):
    assert figures_not_at_their_source(PAGES[name]) == []


def test_each_of_our_figures_beside_a_paper_s_is_a_link():
    rows = [line.split(" | ") for line in PAGES["docs/papers.md"].text.splitlines()]
    ours = [row[-1] for row in rows if len(row) == 5]
    assert len(ours) > 30
    unlinked = [re.sub(r"\[[-+−]?\d[^\]]*\]\([^)]*\)", "", cell) for cell in ours]
    assert [cell for cell in unlinked if re.search(r"\d\.\d|\d%", cell)] == []


def test_each_switch_beside_a_paper_s_method_is_a_setting():
    settings = {one.name for section in (Data, *METHODS.values()) for one in fields(section)}
    switches = {span.split()[0] for span in PAGES["docs/papers.md"].code_spans if " = " in span}
    assert "focal_gamma" in switches
    assert switches - settings == set()


def test_the_benchmarks_page_leads_to_every_benchmark():
    documented = set().union(*map(benchmarks_in, PAGES.values()))
    index = PAGES["docs/benchmarks.md"].sections["every-figure"]
    assert "benchmarks.accuracy" in documented
    assert documented - set(re.findall(r"benchmarks[\w.]*\w", index)) == set()


def test_a_broken_link_or_a_stale_figure_is_noticed(tmp_path):
    (tmp_path / "b.md").write_text("# B\n\n## F1, `here`\n\n0.825\n\n## Other\n\n0.5\n")
    (tmp_path / "a.md").write_text(
        "[0.825](b.md#f1-here) [0.82](b.md#f1-here) [0.5](b.md#f1-here) [no](b.md#gone) ![](c.png)"
    )
    page = Page(tmp_path / "a.md")
    assert broken_links(page) == ["b.md#gone", "c.png#"]
    assert [one.split()[0] for one in figures_not_at_their_source(page)] == ["0.82", "0.5"]
