"""The routes behind the Review and Report pages."""

import pytest

from esglean.web.leases import LEASE_SECONDS, Leases


@pytest.fixture
def passage(workspace):
    return workspace.queue("water")[0].passage


def test_two_reviewers_get_different_passages_until_a_lease_ends(workspace):
    now = [0.0]
    leases, queue = Leases(lambda: now[0]), workspace.queue("water")

    def handed(reviewer):
        return leases.hand_out(reviewer, "water", 2, lambda count: queue[:count])

    assert handed("first") == (queue[:2], 0)
    assert handed("second") == (queue[2:4], 2)
    assert handed("first")[0] == queue[:2]
    now[0] += LEASE_SECONDS + 1
    assert handed("second") == (queue[:2], 0)


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/review?topic=watr", 400, "water"),
        ("/review?topic=water&order=best", 400, "confident, uncertain"),
        ("/review?company=Nobody", 400, "Nobody"),
        ("/reports/99", 404, "99"),
        ("/api/reports/1/sheet?page=3", 400, "has 2 pages"),
        ("/api/reports/1/pages/3/picture", 400, "has 2 pages"),
        (f"/reports/{10**30}", 404, "no report"),
        (f"/api/passages/{10**30}", 400, "no passage"),
        (f"/api/reports/1/sheet?page={10**30}", 400, "too large"),
    ],
)
def test_a_wrong_address_is_explained(client, address, status, message):
    response = client.get(address)
    assert response.status_code == status
    assert message in response.text


def test_a_faulty_decision_is_refused_and_not_logged(client, workspace, passage):
    faults = [
        {},
        {"topic": "water", "kind": "action"},
        {"topic": "no-such-topic"},
        {"topic": "water", "document": "0" * 64},
        {"kind": "action", "answer": "reject"},
        {"last": passage.id - 1},
        {"last": 10**30},
        {"last": passage.id, "sdgs": [18]},
    ]
    for fault in faults:
        response = client.post("/api/decisions", json={"passage": passage.id} | fault)
        assert response.status_code == 400, fault
    assert not list(workspace.decisions())


def test_the_start_page_and_the_tally_follow_the_decisions(client, workspace, passage):
    before = client.get("/api/tally?topic=water").json()
    workspace.decide(passage.id, "water", "accept")
    after = client.get("/api/tally?topic=water").json()
    assert (before["accepted"], after["accepted"]) == (0, 1)
    assert after["flagged"] == before["flagged"] - 1
    assert after["low"] <= after["remaining"] < before["remaining"]
    assert 'href="/review?topic=water"' in client.get("/review").text
