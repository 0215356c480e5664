"""The example notebook, with its two widgets, in a real JupyterLab."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT
from tests.hosts.notebook.lab import Widget, jupyterlab, open_notebook

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "docs" / "example.ipynb"
# Asked again after each gesture.
PROBE = """import json
print(json.dumps({"X": linear.scene.X.tolist(), "cases": list(map(str, linear.solution.cases))}))"""


@pytest.fixture
def lab(tmp_path, browser):
    notebook = nbformat.read(EXAMPLE, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
    with jupyterlab(notebook, tmp_path) as url:
        yield url


def from_python(page):
    """The case of each point, by the kernel's `linear.scene` and `linear.solution`."""
    cell = page.locator(".jp-CodeCell").last
    prompt = cell.locator(".jp-InputPrompt")
    expect(prompt).not_to_contain_text("*", timeout=120_000)
    before = prompt.inner_text()
    cell.locator(".cm-content").press("Control+Enter")
    expect(prompt).to_have_text(f"[{int(before.strip('[]:')) + 1}]:", timeout=120_000)
    answer = json.loads(cell.locator(".jp-OutputArea-output").inner_text())
    return dict(zip(map(tuple, answer["X"]), answer["cases"]))


def test_two_widgets_and_python_follow_each_other(lab, new_app):
    page = new_app(lab, viewport={"width": 1400, "height": 900}).page
    open_notebook(page, lab)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    linear, curved = Widget(page, 0).settle(), Widget(page, 1).settle()

    expect(linear.root.get_by_role("textbox", name="exact C", exact=True)).to_have_value(
        "0.05"
    )  # set in Python
    expect(curved.root.get_by_role("textbox", name="exact C", exact=True)).to_have_value("10")
    before = linear.drawn_cases()
    assert before == from_python(page)

    linear.root.scroll_into_view_if_needed()
    start = next(place for place, case in before.items() if case == "zero")
    linear.drag(start, (0.05, 0.05))
    after = linear.drawn_cases()
    assert start not in after and len(after) == len(before)
    assert after == from_python(page)
    assert curved.settle().drawn_cases().keys() == after.keys()

    linear.root.scroll_into_view_if_needed()
    cells = page.locator(".jp-Cell").count()
    linear.click(start)
    assert len(linear.drawn_cases()) == len(before) + 1
    for key in ("a", "d", "d", "Control+z"):  # JupyterLab would add and delete cells
        page.keyboard.press(key)
    assert linear.settle().drawn_cases() == after
    assert page.locator(".jp-Cell").count() == cells
    linear.click(next(iter(after)), button="right")
    assert len(linear.drawn_cases()) == len(after) - 1
    assert page.locator(".lm-Menu:visible").count() == 0
