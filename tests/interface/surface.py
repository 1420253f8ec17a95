"""All that programs may rely on, as lists in released/. This records what has been added to it.

python -m tests.interface.surface

It never takes anything out, so a break cannot be recorded away.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.interface import commands, outputs, python, routes
from tests.interface.study import furnished

RELEASED = Path(__file__).with_name("released")
PARTS = {"python": python, "commands": commands, "routes": routes, "outputs": outputs}


def released(part):
    """Each line is a name, a colon, and the words that it has promised."""
    lines = (RELEASED / f"{part}.txt").read_text(encoding="utf-8").splitlines()
    return {name: set(words.split()) for name, words in (line.split(" : ") for line in lines)}


def present(part, folder):
    found = {}
    for name, words in PARTS[part].promises(folder):
        found.setdefault(name, set()).update(word.replace(" ", "") for word in words or ["-"])
    return found


def lacking(wanted, had):
    """A name with no words has the word "-", which stays true when it gains some."""
    gaps = {name: sorted(words - had.get(name, set()) - {"-"}) for name, words in wanted.items()}
    return {name: words for name, words in gaps.items() if words or name not in had}


def record(part, folder):
    path, whole = RELEASED / f"{part}.txt", present(part, folder)
    for name, words in released(part).items() if path.exists() else ():
        whole[name] = whole.get(name, set()) | words
    lines = (f"{name} : {' '.join(sorted(words))}\n" for name, words in sorted(whole.items()))
    path.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, furnished(Path(scratch)) as study:
        for one in PARTS:
            record(one, study)
