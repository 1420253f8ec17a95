"""Install esglean as a user would, in a new environment, and use it from another folder.

python -m tests.installs [--source wheel|sdist|git] [--extra NAME] [--python PATH] [--report FILE]
"""

import argparse
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from examples.fictional_report import write_report
from tests.installs import uses
from tests.installs.environment import Environment

ROOT = Path(__file__).parents[2]
MOST_MEGABYTES = 600


def built(folder):
    """The wheel is made from the sdist, so a file that either leaves out is missed."""
    subprocess.run([sys.executable, "-m", "build", "-qq", "-o", folder, ROOT], check=True)
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    source = ROOT / "src"
    files = (one for one in (source / "esglean").rglob("*") if one.is_file())
    wanted = {one.relative_to(source).as_posix() for one in files if one.suffix != ".pyc"}
    with ZipFile(wheel) as archive, tarfile.open(sdist) as tar:
        held, packed = archive.namelist(), tar.getnames()
    assert {name for name in held if name.startswith("esglean/")} == wanted
    assert "esglean/py.typed" in held
    assert {"LICENSE", "NOTICE"} <= {name.rpartition("/licenses/")[2] for name in held}
    assert not [name for name in packed if "/labels/" in name]
    return {"wheel": wheel.as_uri(), "sdist": sdist.as_uri()}


def check(source, extra, python, report, folder):
    address = f"git+{ROOT.as_uri()}" if source == "git" else built(folder / "dist")[source]
    installed = Environment(folder, python)
    if extra == "train":  # first and by version, so that pip takes a CPU build if one is on offer
        installed.install("torch==2.13.0")
    installed.install(f"esglean[{extra}] @ {address}" if extra else address)
    size = installed.megabytes()
    if report:
        shutil.copy(report, installed.desk / "report.pdf")
    else:
        write_report(installed.desk / "report.pdf")
    uses.analyse_to_a_workbook(installed)
    uses.serve_the_app(installed)
    if extra:
        uses.OF_EXTRAS[extra](installed, has_it=True)
    else:
        assert size < MOST_MEGABYTES, f"The base install takes {size} MB."
        assert installed.run("python", "-c", "import torch", check=False).returncode
        for use in uses.OF_EXTRAS.values():
            use(installed, has_it=False)
    version = installed.run("python", "--version").stdout.strip()
    print(f"{source}, {extra or 'no extra'}, {version}: {size} MB, and it works.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--source", choices=["wheel", "sdist", "git"], default="wheel")
    parser.add_argument("--extra", choices=list(uses.OF_EXTRAS))
    parser.add_argument("--python", default=sys.executable, help="the Python to install it for")
    parser.add_argument(
        "--report", type=Path, help="a PDF with key figures; default: a fictional one"
    )
    with TemporaryDirectory() as scratch:
        check(**vars(parser.parse_args()), folder=Path(scratch))
