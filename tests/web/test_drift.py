import pytest
from lxml import html

from esglean.web import drift_charts
from esglean.workspace.drift.records import Period
from tests.drifted import answer, build_drifted


@pytest.fixture(scope="module")
def built_workspace(tmp_path_factory):
    return build_drifted(tmp_path_factory.mktemp("drifted"))


def test_the_worst_topic_is_open_with_its_charts_and_words(client, workspace):
    answer(workspace, "water", "accept", 3)
    answer(workspace, "water", "reject", 1)
    page = html.fromstring(client.get("/drift").text)
    (opened,) = page.xpath("//details[@open]")
    assert opened.get("id") == "topic-water"
    assert opened.xpath("summary//*[contains(@class, 'badge')]/text()") == ["shifted"]
    assert opened.xpath(".//circle/@cy") == [str(drift_charts.height_of(0.75))]
    assert len(opened.xpath(".//path[@class='new']")) == 9
    assert opened.xpath(".//a[.='desalination']/@href") == ["/search?q=desalination"]
    assert page.xpath("//*[@style] | //style | //script[not(@src)]") == []


def test_a_mistyped_date_is_explained_beside_the_form(client):
    response = client.get("/drift", params={"since": '"><b>spring'})
    page = html.fromstring(response.text)
    assert response.status_code == 400
    assert page.xpath("//input[@name='since']/@value") == ['"><b>spring']
    assert '<b>spring" is no year or date' in page.xpath("//main//*[@role='alert']/text()")[0]


def test_time_runs_evenly_and_labels_do_not_collide():
    shares = {"decisions": 1, "accepted": 1, "predicted": 0, "low": 0, "high": 1}
    periods = [Period(start=f"2025-03-{day:02}", **shares) for day in (1, 2, 21)]
    first, second, last = drift_charts.marks(periods, "day")
    assert (second.x - first.x) * 20 == pytest.approx(last.x - first.x, abs=2)
    assert (first.label, second.label, last.label) == ("1 Mar", "", "21 Mar")
    assert (first.accepted, first.predicted) == (drift_charts.TOP, drift_charts.BOTTOM)
