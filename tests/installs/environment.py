"""A new virtual environment, and an empty desk to work at that knows nothing of the checkout."""

import os
import subprocess


class Environment:
    def __init__(self, folder, python):
        self.folder, self.desk = folder / "environment", folder / "a desk"
        self.desk.mkdir()
        subprocess.run([python, "-m", "venv", self.folder], check=True)
        self._programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("ESGLEAN_", "PYTHON"))}
        self._variables = kept | {"ESGLEAN_CACHE": str(folder / "cache")}

    def install(self, requirement):
        self.run("python", "-m", "pip", "install", "--disable-pip-version-check", requirement)

    def megabytes(self):
        """As `du -sm` counts them, in whole blocks."""
        facts = [one.lstat() for one in self.folder.rglob("*")]
        return sum(getattr(one, "st_blocks", one.st_size / 512) for one in facts) * 512 // 2**20

    def start(self, program, *arguments):
        return subprocess.Popen(
            [self._programs / program, *arguments],
            cwd=self.desk,
            env=self._variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *command, check=True):
        process = self.start(*command)
        out, err = process.communicate()
        assert not (check and process.returncode), f"{command} failed:\n{out}\n{err}"
        return subprocess.CompletedProcess(command, process.returncode, out, err)
