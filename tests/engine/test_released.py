"""Every link that release 0.1 made opens at its step, whole, and shows its numbers."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from svmviz.hosts.course import course
from tests.engine.tab import Tab

RELEASED = json.loads((Path(__file__).parent / "released-1.json").read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "link", RELEASED, ids=lambda link: f"{link['path'].partition('?')[0]} {link['step']}"
)
def test_a_released_link(link):
    address, content = urlsplit(link["path"]), link["content"]
    page = course().page(address.path.strip("/") or course().home)
    tab = Tab(page.name).send("link", parse_qs(address.query)["scene"][0]).settle()
    assert not tab.errors

    controls = dict(content.get("controls", {}))
    number = controls.pop("step", 0)
    if link["step"]:
        (step,) = (step for step in page.steps if step.was == number)
        controls["step"] = step.name
    assert tab.state.get("controls", {}) == controls
    assert tab.state | {"controls": {}} == content | {"controls": {}}
    assert [value for value in link["shows"] if value not in tab.words] == []
