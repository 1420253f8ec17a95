"""Whether the reports, or the reviewers' answers, have moved away from what the model knows."""

from esglean.workspace.drift.measuring import measure_drift
from esglean.workspace.drift.records import Drift, TopicDrift

__all__ = ["Drift", "TopicDrift", "measure_drift"]
