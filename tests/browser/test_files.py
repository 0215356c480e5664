"""Files into the app and figures out of it."""

import json

import pytest

from svmviz.model import presets
from svmviz.model.scene import Source
from tests.browser.driver import KEEP_SOCKETS

pytestmark = pytest.mark.slow

FLOWERS = "length;<b>width</b> $w$;height;kind\n" + "".join(
    f"{i},5;{i * i % 7},25;{i % 4},5;{['<i>a', 'b', 'c'][i % 3]}\n" for i in range(12)
)


def upload(app, path):
    app.page.get_by_role("button", name="Data").click()
    with app.page.expect_file_chooser() as chooser:
        app.page.get_by_role("button", name="Open a file…").click()
    chooser.value.set_files(path)
    app.page.wait_for_timeout(300)  # the browser reads the file before it tells the server
    return app.settle()


def download(app, menu, button, folder):
    app.page.get_by_role("button", name=menu).click()
    with app.page.expect_download() as started:
        app.page.get_by_role("button", name=button, exact=True).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_downloaded_figure_reopens_its_scene(app, tmp_path):
    drawn = app.open(scene=presets.MOONS).click((0, 1.8)).drawn_cases()
    scene = app.scene
    for menu, button in (("Export", "SVG"), ("Export", "PNG"), ("Data", "Save the scene")):
        path = download(app, menu, button, tmp_path)
        assert app.press("Clear").text("point-count") == "0"
        assert upload(app, path).drawn_cases() == drawn
        assert (app.scene.points, app.scene.model) == (scene.points, scene.model)


def test_the_plot_copies_to_the_clipboard(new_app, server):
    app = new_app(server.url, permissions=["clipboard-read", "clipboard-write"])
    app.open().press("Export").press("Copy the picture")
    app.page.get_by_text("Picture copied").wait_for()
    assert app.page.evaluate("navigator.clipboard.read().then(items => items[0].types)") == ["image/png"]


def test_choosing_from_a_table_keeps_its_names_as_text_and_can_be_undone(app, tmp_path):
    (path := tmp_path / "flowers.csv").write_text(FLOWERS)
    upload(app.open(), path)
    assert app.text("point-count") == "12"
    app.page.get_by_label("Class −1").first.select_option("rest")
    app.page.get_by_label("Up").first.select_option("<b>width</b> $w$")
    app.settle().press("Import")
    assert app.scene.points[:2] == ((0.5, 0.25), (1.5, 1.25)) and app.scene.labels.count(1) == 4
    assert app.page.locator(".ytitle").text_content() == "<b>width</b> $w$"
    assert "<i>a" in app.page.locator(".legend").inner_text()
    assert app.press("Undo").scene == presets.THREE_CASES


def test_the_import_dialog_keeps_its_choices_and_the_keys(app, tmp_path):
    (path := tmp_path / "flowers.csv").write_text(FLOWERS)
    app.page.add_init_script(KEEP_SOCKETS)
    upload(app.open().click((-1, 1)), path).page.get_by_label("Up").first.select_option("height")
    app.settle().page.keyboard.press("Control+z")
    app.page.evaluate("window.live.close()")
    app.page.get_by_text("Offline").wait_for()
    assert app.settle().text("point-count") == "13"
    app.page.reload()
    assert app.settle().page.get_by_role("dialog").get_by_label("Up").first.input_value() == "height"
    assert app.press("Import").scene.points[1] == (1.5, 1.5)


def test_a_bad_or_huge_file_leaves_the_scene(app, tmp_path):
    app.open()
    for content, cause in ((json.dumps({"version": 1}), 'no "points"'), ("1,2,1\n" * 10**6, "limit of 5 MB")):
        (path := tmp_path / "bad.txt").write_text(content)
        upload(app, path).page.get_by_text(cause).wait_for()
        assert app.scene == presets.THREE_CASES


def test_escape_closes_the_menu_after_a_paste_and_its_button_stays_in_reach(app):
    app.open().press("Data").page.get_by_role("textbox", name="Or paste").fill(presets.XOR.to_json())
    app.page.keyboard.press("Tab")
    app.page.keyboard.press("Escape")
    assert app.settle().scene == presets.XOR and not app.page.locator(".popup").count()
    assert not app.press("Data").press("Data").page.locator(".popup").count()


def test_a_scene_too_large_for_a_link_says_so_and_survives_a_reload(app, tmp_path):
    (path := tmp_path / "large.json").write_text(presets.generated(Source("moons", 3000)).to_json())
    upload(app.open(), path).press("Copy link")
    assert "too large for a link" in app.page.get_by_role("alert").inner_text()
    assert app.page.get_by_role("alert").get_by_role("button", name="Save the scene").is_visible()
    app.page.reload()
    assert app.settle().text("point-count") == "3000"
