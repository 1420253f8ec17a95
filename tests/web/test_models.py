import lxml.html

from esglean import TopicDefinition


def shown(client):
    return lxml.html.fromstring(client.get("/models").text)


def decide(workspace, **scope):
    for hit in workspace.search("water", **scope).hits:
        workspace.decide(hit.passage.id, "water", "accept")


def test_it_says_what_retraining_still_needs(client, workspace):
    def state():
        page = shown(client)
        return len(page.find_class("met")), "disabled" in page.get_element_by_id("retrain").attrib

    assert state() == (0, True)
    decide(workspace, company="Alder Paper")
    assert state() == (1, False)
    decide(workspace, company="Birch Freight")
    assert state() == (2, False)
    decide(workspace, company="Cedar Brewing")
    assert workspace.retrain().active
    assert state() == (2, True)
    workspace.undo()
    assert state() == (3, False)
    assert "1 decision made or taken back since model 2" in shown(client).text_content()


def test_old_and_new_scores_stand_side_by_side(client, workspace):
    decide(workspace)
    model = workspace.retrain()
    old, new = (f"{model.training[side]['log_loss']:.3f}" for side in ("old", "new"))
    page = shown(client)
    cells = page.xpath("//tr[contains(th, 'log loss')]/td")
    assert [cell.text_content() for cell in cells] == [old, new, "better"]
    assert page.find_class("path")[0].text == str(model.folder)


def test_an_unchecked_model_is_offered_but_not_in_use(client, workspace):
    decide(workspace, company="Birch Freight")
    workspace.retrain()
    page = shown(client)
    assert [badge.text for badge in page.find_class("badge")] == ["Unchecked", "In use"]
    assert page.xpath("//@data-use") == ["2"]


def test_own_topics_are_said_to_learn_by_themselves(client, workspace):
    workspace.add_topics([TopicDefinition(name="Mills", description="Our mills and plants.")])
    decide(workspace)
    for item in workspace.queue("mills", limit=3):
        workspace.decide(item.passage.id, "mills", "accept")
    page = shown(client)
    assert "by themselves: Mills from 3 decisions." in page.get_element_by_id("own-topics").text
    assert "Mills learns by itself" in page.get_element_by_id("evidence").text_content()
    assert workspace.readiness().decisions == workspace.search("water").total
