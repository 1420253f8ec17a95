import json
import time

import pytest

from esglean import InputError
from esglean.profiles.financials.reading import read_financials
from esglean.tables import Row, read_table
from esglean.workspace.listed_files import find_listed
from esglean.workspace.manifest import read_manifest


@pytest.fixture
def file(tmp_path):
    """The test fails if it takes as long as the square of its input would."""

    def write(text, name="a.csv"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    start = time.process_time()
    yield write
    assert time.process_time() - start < 8


def test_a_quote_left_open_on_every_line_swallows_none(file):
    table = read_table(file("text,size\n" + 'A 12","B\n' * 20_000 + "Last,C\n"))
    assert (len(table), table[-1].line, table[-1].fields["text"]) == (20_001, 20_002, "Last")


def test_keys_are_counted_before_they_are_named(file):
    keys = (f"{number:b}k".translate({48: " ", 49: "\t"}) for number in range(30_000))
    with pytest.raises(InputError, match="2,000 columns"):
        read_table(file(json.dumps({"text": "a"} | dict.fromkeys(keys)), "a.json"))


def test_a_fault_in_indented_json_is_named_by_its_own_line(file):
    text = json.dumps({"articles": [{"text": "a"}, {"text": "b"}]}, indent=1).replace("},", "}")
    with pytest.raises(InputError, match=r"on line 6 \(Expecting ',' delimiter\)"):
        read_table(file(text, "a.json"))


def test_a_heading_of_any_length_is_read(file):
    heading = "Revenue " + "(" * 300_000
    ((_, details),) = read_manifest(file(f"file,company,year,{heading}\na.pdf,A,2023,5\n"))
    assert details.company == "A"
    table = read_financials(file(f"company,year,{heading}\nA,2023,5\n"))
    assert [list(column.values) for column in table.columns] == [[5]]


def test_thousands_of_listed_files_may_have_one_name(file, tmp_path):
    files = [tmp_path / f"{number}/report.pdf" for number in range(1500)]
    listed = [f"elsewhere/{number}/Report.pdf" for number in range(1500)]
    assert list(find_listed(listed, tmp_path, files).values()) == [[one] for one in files]


def test_a_message_keeps_its_cure_whatever_cell_it_quotes(tmp_path):
    problem = Row(tmp_path, 1, {}).error(f'"a" is \ud800{"x" * 9000}. Use a number.').problem
    assert len(problem.encode()) < 1000
    assert problem.startswith('line 1: "a" is')
    assert problem.endswith("Use a number.")


def test_a_page_may_be_not_applicable(tmp_path):
    assert Row(tmp_path, 1, {"page": "N/A"}).page() is None
