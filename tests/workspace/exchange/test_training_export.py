import esglean


def test_whole_pages_on_which_only_the_decided_is_known(reviewed, exported, caplog):
    rows = exported(reviewed, "training")
    assert [(row["report"], row["page"]) for row in rows] == [
        *[("alder-2024", 1)] * 5,  # the second page has only a skip and an undone answer
        *[("société-2025", 1)] * 4,
    ]
    keys = ("topics", "not_topics", "kind", "initiative", "initiative_known", "sdgs")
    assert [[row[key] for key in keys] for row in rows[:5]] == [
        [[], [], None, None, False, []],
        [["water"], [], "action", "1", True, [6, 12]],
        [[], ["water"], None, "1", True, [6, 12]],
        [[], [], None, None, False, []],
        [["waste"], [], None, None, True, []],
    ]
    assert "1 decision on money, which labelled files cannot name" in caplog.text


def test_evaluate_and_train_take_it(workspace, find, tmp_path):
    answers = {"Fresh": "accept", "Revenue": "reject", "Our R&D": "accept", "Five": "reject"}
    flagged = [
        one for start, one in answers.items() if "water" in find(workspace, start).unit.topics
    ]
    assert sum(entry.finding_count for entry in workspace.reports()) > 2 * len(flagged)
    for start, answer in answers.items():
        workspace.decide(find(workspace, start).id, "water", answer)
    assert workspace.export(tmp_path / "labels.jsonl", what="training").count == 4
    result = esglean.evaluate(tmp_path / "labels.jsonl", model="lexical", languages="all")
    # The model flags other passages and topics too. None of that is known to be wrong.
    assert result.micro.precision.value == flagged.count("accept") / len(flagged)
    assert result.micro.recall.value == flagged.count("accept") / 2

    recipe = tmp_path / "own.toml"
    recipe.write_text('[data]\nlabelled = "labels.jsonl"\nlanguages = []\n[lexical]\n')
    assert esglean.load_model(esglean.train(recipe, tmp_path / "own")).card.topics == ["water"]
