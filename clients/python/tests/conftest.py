import importlib
import os
import subprocess
import sys

import pytest

import rl2048

TINY = """workers: 1
network: {tuples: ["0123", "045"], radix: 12}
train: {episodes: 200}
validation: {games: 10}
"""


@pytest.fixture(scope="session")
def need():
    """Imports a library that is optional, except in CI."""
    return importlib.import_module if os.environ.get("CI") == "true" else pytest.importorskip


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    (folder / "tiny.yaml").write_text(TINY)
    return rl2048.train(folder / "tiny.yaml", out=folder / "run")


@pytest.fixture(scope="session")
def program():
    def call(*arguments, stdin=None):
        return subprocess.check_output([sys.executable, "-m", "rl2048", *map(str, arguments)], input=stdin, text=True)

    return call
