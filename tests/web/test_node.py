"""The front end's logic, run by Node's test runner with no browser."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda path: path.name)
def test_in_node(path):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need node on the PATH.")
    run = subprocess.run(["node", "--test", path], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout
