import pickle

from hypothesis import given
from hypothesis import strategies as st

from esglean.report import Box, Cell, Report, ReportWarning, Table, Unit
from esglean.workers.messages import pack


def some(values):
    return st.lists(values, max_size=3).map(tuple)


boxes = some(st.builds(Box, st.integers(1, 9), st.tuples(*[st.floats(0, 900)] * 4)))
cells = some(st.builds(Cell, headers=some(st.text()), boxes=boxes))
units = st.builds(
    Unit, page=st.none() | st.integers(), boxes=boxes, cells=cells, numbers=cells, kind=st.text()
)
reports = st.builds(
    Report,
    units=some(units),
    tables=some(st.builds(Table)),
    warnings=some(st.builds(ReportWarning)),
)


@given(st.lists(reports, max_size=2))
def test_reports_arrive_as_they_were_sent(sent):
    assert pickle.loads(pack(sent)) == sent
