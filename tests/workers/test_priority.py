import subprocess
import sys


def test_giving_way_twice_lowers_the_priority_once():
    code = (
        "import os; from esglean.workers.priority import give_way; before = os.nice(0); "
        "give_way(); give_way(); print(os.nice(0) == max(before, 5))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"
