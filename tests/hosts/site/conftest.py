import os
import shutil
import sys

import pytest

from svmviz.hosts.course import course
from svmviz.hosts.site.building import assemble
from svmviz.hosts.site.engine import Engine
from svmviz.hosts.site.runtime import runtime
from tests.browser.driver import Server

LECTURE = """# Week 5 <b>

## Two points

The boundary lies halfway between them.

```svm
data/two.csv
```
"""


@pytest.fixture(scope="session")
def lecture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecture")
    (folder / "data").mkdir()
    (folder / "data" / "two.csv").write_text("x,y,label\n0,0,-1\n2,0,1\n")
    (folder / "exam.csv").write_text("the answers to the exam")
    (folder / "week5.md").write_text(LECTURE)
    return folder / "week5.md"


@pytest.fixture(scope="session")
def node():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need node and npm on the PATH.")
    return shutil.which("node")


@pytest.fixture(scope="session")
def engine(node, lecture, tmp_path_factory):
    """Built on the runtime in the user's cache, which the first run fetches."""
    return Engine.build(runtime(print), course(lecture), tmp_path_factory.mktemp("engine"))


@pytest.fixture(scope="session")
def site(engine, lecture, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "site"
    assemble(folder, engine, course(lecture))
    return folder


@pytest.fixture
def host(site, tmp_path):
    """A plain file server that has a copy of the site under a sub-path, which is its `folder` and `base`."""
    with Server(command=[sys.executable, "-m", "http.server", "-b", "127.0.0.1"], cwd=tmp_path) as server:
        server.folder, server.base = tmp_path / "my course" / "svm", f"{server.url}/my%20course/svm"
        shutil.copytree(site, server.folder)
        yield server
