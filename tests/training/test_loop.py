import pytest
import torch

from esglean.progress import silent
from esglean.training.encoder import loop
from esglean.training.settings import Tagger


class Counting(torch.nn.Module):
    """A task and its network. Each epoch moves one weight, and the scores are given."""

    metric, device = "score", "cpu"

    def __init__(self, scores):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(1))
        self.scores, self.seen, self.steps = scores, [], 0

    @property
    def network(self):
        return self

    def trained_weights(self):
        return {"weight": self.weight}

    def plan(self, random):
        return [None] * 2

    def losses(self, batch, random):
        self.steps += 1
        yield self.weight.sum()

    def validate(self):
        self.seen.append(self.weight.item())
        return self.scores[len(self.seen) - 1]


@pytest.mark.parametrize(
    ("scores", "epochs", "best"),
    [
        ([0.5, 0.6, 0.56, 0.9], 3, 1),
        ([0.5, 0.6, 0.58, 0.59, 0.6, 0.58, 0.58, 0.9], 7, 1),
        ([epoch / 20 for epoch in range(12)], 10, 9),
    ],
)
def test_the_papers_early_stopping_keeps_the_best_epoch(tmp_path, scores, epochs, best):
    task = Counting(scores)
    loop.fit(task, Tagger(base=""), 0, tmp_path / "checkpoint", silent)
    assert len(set(task.seen)) == epochs
    assert task.weight.item() == task.seen[best]


def test_a_resumed_run_remembers_its_best_epoch(tmp_path, monkeypatch):
    def stop(stage, done, total):
        if done == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    stopped, resumed = Counting([0.6, 0.59]), Counting([0.5])
    with pytest.raises(KeyboardInterrupt):
        loop.fit(stopped, Tagger(base=""), 0, tmp_path / "checkpoint", stop)
    loop.fit(resumed, Tagger(base=""), 0, tmp_path / "checkpoint", silent)
    assert (resumed.steps, resumed.weight.item()) == (1, stopped.seen[0])


def test_a_run_ends_at_its_most_steps(tmp_path):
    task = Counting([0.1, 0.2, 0.3])
    loop.fit(task, Tagger(base="", max_steps=5), 0, tmp_path / "checkpoint", silent)
    assert task.steps == 5


def test_the_rate_rises_over_the_warm_up_and_then_falls_in_a_line():
    shares = [loop.rate_share(step, 100, 0.06) for step in (0, 2, 5, 6, 53, 99)]
    assert shares == pytest.approx([1 / 6, 0.5, 1, 1, 0.5, 1 / 94])
    assert loop.rate_share(0, 1, 0) == 1
