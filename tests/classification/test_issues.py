import csv
import json
import pickle
import tracemalloc
from collections import deque

import pytest
from openpyxl import load_workbook

from esglean import InputError, UsageError
from esglean.classification import classify
from esglean.taxonomy import ISSUES

ROWS = [
    {"title": "Mill in trouble", "body": "Carbon costs rose. Staff went on strike.", "Id": 7},
    {"title": "Shares close higher", "body": "", "Id": 8},
    {"title": "", "body": "-", "Id": 9},
]
EVIDENCE = {"S01": "Staff went on strike.", "E01": "Carbon costs rose."}
BODY = (
    "The mill will cut its carbon emissions by half within ten years, and it will say how in May."
)


@pytest.fixture
def issues(news_model):
    return lambda source, **options: classify("issues", source, model=news_model, **options)


def test_each_label_has_its_sentence_and_each_code_a_score(issues):
    result = issues(ROWS)
    assert [row.labels for row in result] == [["S01", "E01"], [], []]
    assert [row.evidence for row in result] == [EVIDENCE, {}, {}]
    assert result[0].scores == dict.fromkeys(ISSUES, 0.01) | {"E01": 0.7, "S01": 0.9}
    assert result[-1].scores == dict.fromkeys(ISSUES, 0.0)
    assert result.warnings == ("No text, and so no issue, on item 3.",)


def test_a_long_article_is_read_to_its_end(issues):
    (row,) = issues(["Shares rose again. " * 3000 + "Then came a strike."])
    assert row.evidence == {"S01": "Then came a strike."}


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
def test_json_tells_no_issue_from_no_text(issues, tmp_path, suffix):
    issues(ROWS).write(tmp_path / f"out.{suffix}")
    text = (tmp_path / f"out.{suffix}").read_text()
    rows = json.loads(text)["rows"] if suffix == "json" else [*map(json.loads, text.splitlines())]
    assert [(row["Id"], row["no_esg_issue"]) for row in rows] == [(7, False), (8, True), (9, None)]
    assert (rows[0]["evidence"], list(rows[1]["scores"])) == (EVIDENCE, list(ISSUES))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_spreadsheets_say_it_in_words(issues, tmp_path, suffix):
    issues(ROWS).write(path := tmp_path / f"out.{suffix}")
    if suffix == "csv":
        header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines(keepends=True))
    else:
        header, *rows = load_workbook(path)["issues"].values
    first, second, third = (dict(zip(header, row, strict=True)) for row in rows)
    assert (first["labels"], float(first["score_S01"])) == ("S01; E01", 0.9)
    assert first["evidence"] == "S01: Staff went on strike.\nE01: Carbon costs rose."
    assert (second["label_names"], third["label_names"] or "") == ("no ESG issue", "")


def test_the_command_shows_each_label_beside_its_sentence(command, news_model, save, monkeypatch):
    monkeypatch.setattr("esglean.classification.pipeline.load_classifier", {"news": news_model}.get)
    outcome = command("classify", "issues", save(json.dumps(ROWS), "news.json"))
    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert f'E01 {ISSUES["E01"].name} (0.70) "Carbon costs rose."' in lines
    assert {"1 Mill in trouble", "2 no ESG issue Shares close higher"} <= set(lines)
    assert outcome.code == 0


def test_the_users_own_evidence_is_kept(issues):
    (record,) = issues([{"title": "A strike", "Evidence": "mine"}]).records()
    assert (record["input_Evidence"], record["evidence"]) == ("mine", {"S01": "A strike"})


@pytest.mark.parametrize(
    ("content", "columns", "text", "is_guessed"),
    [
        ("text,title\nb,a", None, "a\nb", False),
        ("URL,news_title,news_content,ESG_label\nu,a,b,c", None, "a\nb", False),
        ("pk,News_Headline\n1,a", None, "a", False),
        ("Date;Titre;Corps\n1;a;b", None, "a\nb", False),
        ("日期,新聞標題,內文\n1,a,b", None, "a\nb", False),
        ("title,description,content\na,c,b", None, "a\nb", False),
        ("x,y,z\nb,c,a", ["z", "x"], "a\nb", False),
        ("story,headline\nb,a", ["story", "headline"], "a\nb", False),
        ('title,body\na,"<p>b &amp; c</p><p>d\x1b[0m</p>"', None, "a\nb & c\nd", False),
        ("title,by\nA mill shuts,The Vale Courier news desk", None, "A mill shuts", False),
        (f'title,story\nA mill shuts,"{BODY}"', None, f"A mill shuts\n{BODY}", True),
        (
            f'1,"{BODY}",A mill in the vale,https://a.example/b',
            None,
            f"A mill in the vale\n{BODY}",
            True,
        ),
        (
            "Mill is fined over spill,Courier\nBank names a new chair,Post",
            None,
            "Mill is fined over spill",
            True,
        ),
        ("Is coal dead?\nBank names a new chair", None, "Is coal dead?", False),
        ("綠電真的夠用嗎？\n銀行宣布不再融資燃煤電廠", None, "綠電真的夠用嗎？", False),
        (
            "id,What the paper said\n1,The mill on the river was fined again on Monday for a spill",
            None,
            "The mill on the river was fined again on Monday for a spill",
            True,
        ),
    ],
)
def test_title_and_body_are_found(issues, save, content, columns, text, is_guessed):
    result = issues(save(content), columns=columns)
    assert result[0].text == text
    assert any("by their look" in warning for warning in result.warnings) == is_guessed


def test_a_table_without_prose_is_refused_before_any_scoring(issues, save, news_model):
    with pytest.raises(InputError, match='It has: "id", "site"'):
        issues(save("id,site\n1,Lyon"))
    with pytest.raises(InputError, match="line 5001: not a whole JSON object"):
        issues(save('{"text": "a"}\n' * 5000 + '{"text": "b', "news.jsonl"))
    assert news_model.seen == []


@pytest.mark.parametrize("encoding", ["cp950", "gb18030", "utf-16"])
@pytest.mark.parametrize(
    "content",
    ["標題\n台泥減碳", "id,title\n1,碳費明年上路", "匯出\n\n日期;標題\n;\n2024/3/5;碳權交易"],
)
def test_chinese_encodings_give_what_utf8_gives(issues, save, content, encoding):
    clean = list(issues(path := save(content)))
    path.write_bytes(content.encode(encoding))
    assert list(issues(path)) == clean
    assert clean[0].labels == ["E01"]


def test_a_model_of_the_other_kind_is_refused(model, news_model):
    with pytest.raises(UsageError, match=r"does not give issues\. Use 'news'"):
        classify("issues", ["a"], model=model)
    with pytest.raises(UsageError, match="does not give goals"):
        classify("sdgs", ["a"], model=news_model)


def test_a_result_on_disk_acts_as_a_list_and_outlives_its_file(issues, save):
    path = save("title\n" + "".join(f"Strike {number}\n" for number in range(2500)))
    result = issues(path)
    path.unlink()
    assert (len(result), result[-1].text, result[1200].line) == (2500, "Strike 2499", 1202)
    assert [row.text for row in result[1:3]] == ["Strike 1", "Strike 2"]
    assert list(result) == list(result)
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(IndexError):
        result[2500]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "json", "txt"])
def test_memory_does_not_grow_with_the_file(issues, news_model, save, tmp_path, suffix):
    news_model.seen = deque(maxlen=1)
    text = "The carbon is in the air " + "x" * 20_000

    def peak(count):
        row = json.dumps({"text": text})
        content = {
            "csv": "id,text\n" + f"1,{text}\n" * count,
            "jsonl": f"{row}\n" * count,
            "json": f"[{','.join([row] * count)}]",
            "txt": f"{text}\n" * count,
        }
        path = save(content[suffix], f"news.{suffix}")
        tracemalloc.start()
        try:
            issues(path).write(tmp_path / "out.jsonl")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = peak(110)
    assert peak(330) < few + 2**20  # the further rows hold four times that


def test_an_empty_cell_gives_way_to_the_next_column_of_its_kind(issues):
    rows = [
        {"title": "A mill", "description": "A strike.", "content": "Carbon fell."},
        {"title": "A bank", "description": "A strike.", "content": None},
        {"headline": "Carbon rose", "description": {"not": "text"}},
    ]
    result = issues(rows)
    assert [row.text for row in result] == [
        "A mill\nCarbon fell.",
        "A bank\nA strike.",
        "Carbon rose",
    ]
    assert result.warnings == (
        '"title" is empty on item 3, so "headline" was read.',
        '"content" is empty on item 2, so "description" was read.',
    )
    assert [row.text for row in issues(rows, columns="content")] == ["Carbon fell.", "", ""]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("B&amp;Q&#8217;s &#x201C;strike&rdquo;", "B&Q’s “strike”"),
        ('<a href="https://a.example/?b">A <b>strike</b></a>\nIt ends.', "A strike\nIt ends."),
        ('<img src="a.jpg"/> A strike', "A strike"),
        ("<b>Alder</b> <ALD.L> fell <5%", "Alder <ALD.L> fell <5%"),
        ("R&D; &notable; a?b=1&region=2", "R&D; &notable; a?b=1&region=2"),
    ],
)
def test_links_bold_words_and_entities_are_read_as_text(issues, cell, text):
    (row,) = issues([{"title": cell}])
    assert row.text == text
    assert row.fields == {"title": cell}
