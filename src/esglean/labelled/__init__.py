"""Labelled units, as training and evaluation read them."""

from esglean.labelled.reader import labelled_files, read_labelled
from esglean.labelled.units import LabelledPage, LabelledUnit, company_of, labelled_spans

__all__ = [
    "LabelledPage",
    "LabelledUnit",
    "company_of",
    "labelled_files",
    "labelled_spans",
    "read_labelled",
]
