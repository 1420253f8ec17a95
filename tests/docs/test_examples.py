"""Every example in the manual runs, or is checked by a rule. `-rP` prints the counts."""

import shlex

import pytest

from tests.docs.checking import has_its_options, rule_for
from tests.docs.furniture import Store
from tests.docs.pages import PAGES, Page
from tests.docs.running import BrokenExample, Reader, commands_in, confined


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with confined():
        yield Store(tmp_path_factory.mktemp("furniture"))


@pytest.fixture
def follow(store, tmp_path, monkeypatch):
    def follow(page):
        store.furnish(page, tmp_path)
        monkeypatch.chdir(tmp_path)
        return Reader(page).follow()

    return follow


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.blocks])
def test_the_examples_run(name, follow):
    for outcome, count in follow(PAGES[name]).items():
        print(count, outcome)


def check_in_prose(span):
    if span.startswith("esglean "):
        has_its_options(shlex.split(span))
    elif span.startswith(("python -m ", "pip install ", "make ")):
        for _, words in commands_in(span):
            if rule := rule_for(words):
                rule.check(words)


@pytest.mark.parametrize("name", PAGES)
def test_the_commands_in_prose_exist(name):
    for span in PAGES[name].code_spans:
        try:
            check_in_prose(span)
        except AssertionError as error:
            pytest.fail(f"{name}: `{span}`: {error}")


@pytest.mark.parametrize(
    ("language", "example", "complaint"),
    [
        ("sh", "esglean analyse report.pdf --topics water", "exit code 2"),
        ("sh", "esglean list -w nowhere", "exit code"),
        ("sh", "esglean batch reports -o out --scheduler a --wiat 1", "No such option"),
        ("sh", "esglean train recipes/nothing.toml", "nothing.toml"),
        ("sh", "python -m benchmarks.nothing", "no module"),
        ("sh", "python -m benchmarks.ocr --scaned", "refuses"),
        ("sh", "python -m benchmarks.goals --all", "no options"),
        ("sh", "make nothing", "Makefile lacks"),
        ("sh", "pip install '.[nothing]'", "unknown extras"),
        ("sh", "unheard-of --now", "no rule"),
        ("bash", "esglean models", "marked sh"),
        ("python", "esglean.TOPICS", "NameError"),
        ("python", "for one in []:\n    one.anything", "nothing to loop over"),
        ("toml", "[lexical]\nmax_term = 1\n[data]", "no setting"),
        ("toml", 'format = 1\n[[topic]]\nname = "Nameless"', "description"),
        ("json", '{"text": "We dug wells.", "topics": ["wells"]}', "wells"),
    ],
)
def test_a_broken_example_fails(language, example, complaint, follow, tmp_path):
    (tmp_path / "page.md").write_text(f"# A page\n\n```{language}\n{example}\n```\n")
    with pytest.raises(BrokenExample, match=rf"(?s)page\.md:4: .*{complaint}"):
        follow(Page(tmp_path / "page.md"))


def test_an_app_that_does_not_answer_fails(follow, tmp_path, monkeypatch):
    monkeypatch.setattr("esglean.web.server.Site.address", property(lambda s: f"{s.url}/?token=no"))
    (tmp_path / "page.md").write_text("```sh\nesglean serve -w new --port 0\n```\n")
    with pytest.raises(BrokenExample, match="HTTPError"):
        follow(Page(tmp_path / "page.md"))


@pytest.mark.parametrize("span", ["esglean analyze", "esglean news list --from", "make nothing"])
def test_a_wrong_command_in_prose_fails(span):
    with pytest.raises(AssertionError):
        check_in_prose(span)
