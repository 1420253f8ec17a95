import json
import shutil
from datetime import date

import pytest

from esglean import Failure, ModelError, UsageError, Workspace
from tests.newsroom import write_news
from tests.workspace.dumps import rows_of

STORY = (
    "Alder Mills was fined 420,000 euros on Tuesday after its northern plant let dye run into the "
    "river. The court heard that a valve had not been inspected for two years. Anglers said that "
    "the water was still unfit for fish, and asked the regulator to look at the other plants too."
)
CHINESE = "天岳電子昨日遭環保局裁罰三百萬元，原因是廢水未經處理即排入河川，居民要求停工。"


def shown(workspace):
    return [
        (one.title, one.date, one.sources, one.companies, one.issues)
        for one in workspace.news.articles().articles
    ]


def test_a_file_gives_dated_labelled_articles_and_a_second_time_changes_nothing(workspace, add):
    rows = [
        {"Headline": "A fine", "Content": STORY, "Published At": "5 March 2024", "Outlet": "Post"},
        {"Headline": "Carbon costs more", "Link": "https://www.wire.example/a/1"},
        {"Published At": "2024-03-06"},
    ]
    first = add(rows)
    assert (first.new, first.empty, first.unmatched) == (2, 1, 1)
    assert first.warnings == ("There is no text on line 4, so no article was added for it.",)
    assert shown(workspace) == [
        ("A fine", date(2024, 3, 5), ("Post",), ("Alder Mills",), ("E05",)),
        ("Carbon costs more", None, ("wire.example",), (), ("E01",)),
    ]
    assert workspace.news.article(1).sentence("E05").startswith("Anglers said")
    before = rows_of(workspace.folder)
    assert add(rows, "renamed.csv").known == 2
    assert rows_of(workspace.folder) == before


@pytest.mark.parametrize("order", [1, -1])
def test_copies_are_merged_with_every_source_and_the_earliest_date(workspace, add, order):
    rows = [
        {"title": "Alder Mills fined", "date": "2024-03-07", "url": "https://a.example/1"},
        {"title": "Alder Mills fined over dye", "body": STORY, "date": "2024-03-06"}
        | {"url": "http://www.a.example/1/?utm_source=feed#top"},
        {"title": "Dye in the river: plant fined", "date": "2024-03-05", "source": "Post"}
        | {"body": f"LYON (Wire) - {STORY} Reporting by the night desk."},
    ]
    add(rows[::order])
    (article,) = workspace.news.articles().articles
    assert (article.date, article.sources) == (date(2024, 3, 5), ("Post", "a.example"))
    assert article.body.endswith("night desk.")
    assert [copy.text is None for copy in article.copies] == [True, False, False]


def test_a_copy_can_join_two_articles_and_their_decisions(workspace, add):
    add([{"title": "Mill fined", "url": "a.example/1"}, {"title": "A fine", "body": STORY}])
    workspace.news.decide(2, "E08", "accept")
    assert add([{"title": "A fine", "body": STORY, "url": "a.example/1"}], "b.csv").merged == 1
    assert [(one.id, one.issues) for one in workspace.news.articles().articles] == [
        (1, ("E05", "E08"))
    ]


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ({"body": CHINESE}, {"body": f"（中央社訊）{CHINESE}（編輯：本報）"}, 1),
        ({"title": "Mill fined - Post", "source": "Post"}, {"title": "MILL FINED"}, 1),
        ({"body": STORY}, {"body": STORY.replace("Alder Mills", "Birch Paper")}, 2),
        ({"body": STORY}, {"body": STORY.replace("420,000", "90,000")}, 2),
        ({"body": CHINESE}, {"body": CHINESE.replace("天岳", "海川")}, 2),
        (
            {"title": "Crews walk out", "body": STORY},
            {"title": "Bank boss quits", "body": STORY},
            2,
        ),
        ({"title": "Mill fined in 2023"}, {"title": "Mill fined in 2024"}, 2),
        ({"title": "Results", "date": "2023-03-01"}, {"title": "Results", "date": "2024-03-01"}, 2),
        ({"title": "A", "url": "https://a.example/"}, {"title": "B", "url": "a.example"}, 2),
        ({"title": "A", "url": "a.example/?id=1"}, {"title": "B", "url": "a.example/?id=2"}, 2),
    ],
)
def test_only_one_story_is_merged(workspace, add, one, other, count):
    assert add([{"title": "", **one}, other]).new == count


def test_the_address_of_a_list_merges_nothing(add):
    added = add([{"title": f"Story {n}", "url": "https://a.example/news"} for n in range(5)])
    assert added.new == 5
    assert "share a URL" in added.warnings[-1]


@pytest.mark.parametrize(("encoding", "delimiter"), [("big5", ";"), ("gb18030", "\t")])
def test_a_file_as_people_save_it(workspace, news_folder, tmp_path, encoding, delimiter):
    rows = [
        {"標題": "廢水遭罰", "內容": CHINESE, "日期": "113/03/05", "來源": "日報", "公司": "天岳"},
        {},
    ]
    path = write_news(tmp_path / "news.csv", rows, encoding, delimiter)
    path.write_bytes("本週新聞\r\n\r\n".encode(encoding) + path.read_bytes())
    workspace.news.add(path, model=news_folder)
    assert shown(workspace) == [("廢水遭罰", date(2024, 3, 5), ("日報",), ("天岳",), ())]


def test_a_folder_of_feeds_and_json_with_one_bad_file(workspace, news_folder, tmp_path):
    (folder := tmp_path / "clippings").mkdir()
    (folder / "a.rss").write_text(
        "<rss><channel><title>Post</title><item><title>Alder Mills strike</title>"
        "<pubDate>Tue, 05 Mar 2024 09:30:00 GMT</pubDate></item></channel></rss>"
    )
    row = {"title": "Carbon", "publishedAt": "2024-03-04T10:00:00Z", "source": {"name": "Wire"}}
    (folder / "b.json").write_text(json.dumps([row]))
    write_news(
        folder / "c.csv",
        [{"title": "Fine", "date": "2024-01-01"}, {"title": "Water", "date": "1/2/24"}],
    )
    *_, failure = workspace.news.add(folder, model=news_folder)
    assert isinstance(failure, Failure)
    assert "c.csv: line 3" in failure.message
    assert shown(workspace) == [
        ("Alder Mills strike", date(2024, 3, 5), ("Post",), ("Alder Mills",), ("S01",)),
        ("Carbon", date(2024, 3, 4), ("Wire",), (), ("E01",)),
    ]


def test_articles_outlive_a_missing_model_and_a_deleted_cache(workspace, add, monkeypatch):
    def offline(_):
        raise ModelError("No network.")

    with monkeypatch.context() as patch:
        patch.setattr("esglean.workspace.news.tagging.load_classifier", offline)
        with pytest.raises(ModelError):
            add(["Water is short"])
    for _ in range(2):
        assert not workspace.is_up_to_date()
        assert "Not labelled yet: 1 article" in workspace.news.articles().remark
        workspace.update()
        assert workspace.is_up_to_date()
        assert workspace.news.article(1).issues == ("E05",)
        shutil.rmtree(workspace.folder / "cache")


def test_filters(workspace, add):
    add(
        [
            {"title": "Alder Mills strike", "date": "2024-12-31"},
            {"title": "Carbon at Société Céleste", "date": "2025-02-28"},
            {"title": "用水量 water", "date": "2025-03-01"},
        ]
    )

    def ids(**filters):
        return [one.id for one in workspace.news.articles(**filters).articles]

    assert ids(since="2025", until="2025-02") == ids(words='societe "CARBON*') == [2]
    assert ids(issues="e05,S01") == [3, 1]
    assert ids(issues="Stress hydrique") == ids(words="用水") == ids(unmatched=True) == [3]
    assert ids(company="alder mills ltd") == ids(limit=1, offset=2) == [1]
    assert "fewer filters" in workspace.news.articles(words="zebra").remark
    for wrong, message in (
        ({"issues": "watr stress"}, "Did you mean 'E05"),
        ({"company": "Alder Mils"}, "Did you mean 'Alder Mills'"),
        ({"since": "1/2/2024"}, "not clear"),
    ):
        with pytest.raises(UsageError, match=message):
            ids(**wrong)


def test_the_commands(command, news_folder, tmp_path):
    rows = [{"title": "=No water at Birch", "When": "05/03/2024"}, {"title": "Other", "When": ""}]
    path, folder = write_news(tmp_path / "news.csv", rows), tmp_path / "new"
    adding = "add", "--news", path, "-w", folder, "--model", news_folder
    assert (
        command(*adding, "--field", "day=When").code == command(*adding, "--year", 2024).code == 2
    )
    assert not folder.exists()
    refused = command(*adding, "--field", "date=When")
    assert (refused.code, "--dates day-first" in refused.err) == (1, True)
    added = command(*adding, "--field", "date=When", "--dates", "day-first")
    assert added.code == 0
    assert "no company was found for 2 articles" in added.err
    assert "Birch has 1 article" in command("news", "alias", "Birch", "--new", "-w", folder).err
    listed = command("news", "list", "--company", "Birch", "--format", "csv", "-w", folder)
    assert listed.out.splitlines()[1].startswith("1,2024-03-05,Birch,'=No water at Birch,E05,")
    assert "No ESG issue" in command("news", "list", "-w", folder).out
    assert "No reports" in command("news", "coverage", "Birch", "-w", folder).out
    assert "no company" in command("news", "link", 1, "Birch", "--remove", "-w", folder).err
    companies = json.loads(command("news", "companies", "--format", "json", "-w", folder).out)
    assert [(one["name"], one["article_count"]) for one in companies["companies"]] == [("Birch", 0)]
    assert "Removed 2 articles" in command("news", "remove", "--file", path, "-w", folder).err
    with Workspace(folder) as workspace:
        assert "has no news" in workspace.news.articles(words="water").remark


def test_a_services_export_is_read_as_classify_reads_it(workspace, news_folder, tmp_path):
    items = [
        {"title": "<b>Alder</b>&nbsp;Mills fined", "description": "Bad water.", "content": None},
        {"title": None},
        {"title": "A strike", "content": "It goes on.", "date": "yesterday"},
    ]
    (path := tmp_path / "service.json").write_text(json.dumps({"articles": items}))
    (added,) = workspace.news.add(path, model=news_folder)
    first = workspace.news.article(1)
    assert (first.text, first.companies) == ("Alder Mills fined\nBad water.", ("Alder Mills",))
    for number, warning in enumerate(added.warnings, start=1):  # it is all on one line
        assert f"on item {number}" in warning
    assert len(added.warnings) == 3
    path.write_text(json.dumps([*items, {"title": "Later", "date": "05/03/2024"}]))
    assert 'item 4: the date "05/03/2024"' in workspace.news.add(path)[0].message


def test_a_comma_that_may_part_companies_gets_a_warning(add):
    names = ["Birch Freight, Inc.", "Alder Mills, Birch Freight", "Cedar Co., Ltd.", "天岳，赤楊"]
    added = add([{"title": f"On {name}", "company": name, "date": "2024-03-05"} for name in names])
    (warning,) = added.warnings
    assert '"Alder Mills, Birch Freight", was taken for one company, on lines 3, 5.' in warning
