"""Reliability curves of the default model's voters and of their vote, on the English test units.

python -m benchmarks.reliability docs/images/reliability.svg
"""

import sys

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from safetensors.numpy import load_file

import esglean
from benchmarks import DATA
from esglean.assessment import predict
from esglean.evaluation.metrics import calibration_error, reliability_curve
from esglean.labelled import read_labelled
from esglean.models.arithmetic import sigmoid
from esglean.models.card import WEIGHTS_FILE
from esglean.models.voting import along, logits_of

EDGES = np.array([0, 0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1])
LINES = {"Raw": ("#c77c11", "s--"), "Calibrated": ("#1f5fa8", "o-")}


def main() -> None:
    pages = read_labelled(DATA / "labelled" / "test.jsonl", ["en"])
    vote = esglean.describe_model()
    weights, panels = load_file(vote.folder / WEIGHTS_FILE), {}
    for name in vote.card.recipe["voters"]:
        model = esglean.load_model(name)
        scores, scaling = predict(model, pages).topic_scores, model.card.calibration
        raw = sigmoid((logits_of(scores) - scaling.offsets) / scaling.slopes)
        panels[name] = {"Raw": raw, "Calibrated": along(weights[f"curves.{name}"], scores)}
    voted = predict(esglean.load_model(), pages)
    panels["their vote"] = {"Calibrated": voted.topic_scores}

    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "reliability", "font.size": 9}):
        figure = Figure(figsize=(8.4, 3.2), layout="constrained")
        row = figure.subplots(1, len(panels), sharey=True)
        for axes, (name, lines) in zip(row, panels.items(), strict=True):
            axes.plot([0, 1], [0, 1], color="#b8bcc2", linewidth=1)
            for title, scores in lines.items():
                means, rates, _ = reliability_curve(voted.topics.ravel(), scores.ravel(), EDGES).T
                colour, style = LINES[title]
                axes.plot(means, rates, style, color=colour, markersize=3, label=title)
                print(f"{name}, {title}: {calibration_error(voted.topics, scores):.3f}")
            axes.set(title=name, xlabel="Score", xlim=(0, 1), ylim=(0, 1), aspect="equal")
            axes.spines[["top", "right"]].set_visible(False)
        row[0].set_ylabel("Share that has the topic")
        row[0].legend(frameon=False)
        figure.savefig(sys.argv[1], metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
