"""Labelling any texts: a table or a list in, one row for each text out."""

from esglean.classification.pipeline import classify
from esglean.classification.results import Classification, ClassifiedText

__all__ = ["Classification", "ClassifiedText", "classify"]
