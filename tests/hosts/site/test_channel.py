import subprocess
from pathlib import Path

import pytest


@pytest.mark.slow
def test_in_node(node):
    run = subprocess.run([node, "--test", Path(__file__).with_name("channel.test.mjs")], capture_output=True)
    assert run.returncode == 0, run.stdout.decode()
