"""A lecturer's own file: served as a page, and written as a handout."""

import os
import subprocess

import pytest

from svmviz.hosts.cli import main
from svmviz.hosts.course import course
from svmviz.model import presets
from tests.engine.tab import Tab
from tests.pdflatex import pdflatex

PROSE = r"""Costs of $5 and $10 & 100% <script>alert(1)</script> \input{secret} ![x](http://127.0.0.1:9/x.png)
[a](javascript:alert(1)) with $w_{new} = \sum_i α_i y_i x_i$, **bold**, `a_b` and [a link](https://example.org/a_b).

> Drag a point.

$$\begin{aligned} f(x) &= ⟨w, x⟩ + b \\ &\le \tfrac12 \end{aligned}$$

1. one
2. two
   - nested

| case | $α$ |
|---|---|
| free | $0 < α < C$ |

### Aside

    code {x}
"""


def block(text):
    return f"\n```svm\n{text}\n```\n\n"


@pytest.fixture
def write(tmp_path):
    """Saves the lecture, each time with a later date, and gives its path."""
    path = tmp_path / "course" / "week5.md"
    path.parent.mkdir()

    def save(text, encoding="utf-8"):
        before = path.stat().st_mtime if path.exists() else 1e9
        path.write_bytes(text.encode(encoding))
        os.utime(path, (before + 1, before + 1))
        return path

    return save


def tab_on(path):
    return Tab("lecture", course=course(path))


def test_a_block_may_hold_a_scene_a_file_or_a_link(write):
    kkt = Tab("kkt").send("step", "hinge").send("C", 2).send("show", True, index="alphas")
    link = f"https://example.org/svm/kkt/?scene={kkt.reply['link']}"
    blocks = {"JSON": presets.XOR.to_json(), "File": "moons.json", "Table": "my points.csv", "Link": link}
    path = write(
        "# Week 5\n" + "".join(f"## {name}{block(text)}" for name, text in blocks.items()) + "## Link\n"
    )
    (path.parent / "moons.json").write_text(presets.MOONS.to_json())
    (path.parent / "my points.csv").write_text("x,y,label\n0,0,-1\n2,2,1\n4,1,1\n")

    tab = tab_on(path)
    assert tab.reply["title"] == "Week 5" and tab.scene == presets.XOR
    assert tab.send("step", "file").scene == presets.MOONS
    assert tab.send("step", "table").scene.points == ((0, 0), (2, 2), (4, 1))
    for name in ("link", "link-2"):  # a step with no block keeps the picture
        assert tab.send("step", name).reply["frame"]["stage"][0]["children"] and tab.scene == kkt.scene
        assert [plot["data"] for plot in tab.widgets("plot")] == [
            plot["data"] for plot in kkt.widgets("plot")
        ]


@pytest.mark.parametrize("page", ["playground", "gap", "lagrange"])
def test_add_to_my_lecture_gives_what_is_on_screen(page, write):
    source = Tab(page).send("step", "last").send("C", 3).send("dialog", "block")
    (code,) = source.widgets("code")
    tab = tab_on(write(f"# Mine\n{code['code']}"))
    assert [plot["data"] for plot in tab.widgets("plot")] == [plot["data"] for plot in source.widgets("plot")]


def test_saving_redraws_and_keeps_the_work_unless_the_picture_changed(write):
    path = write(f"# T\n## One{block(presets.XOR.to_json())}Old words.")
    tab, revision = tab_on(path).send("add", (0, 0.5, False)), course(path).revision
    write(f"# T\n## Zero\n## One{block(presets.XOR.to_json())}New words.")
    assert course(path).revision != revision
    assert "New words." in tab.settle().prose and tab.scene.n == 5

    write(f"# T\n## One{block('{')}")
    assert "week5.md, line 4" in tab.settle().errors[0]
    write(f"# T\n## One{block(presets.SEPARABLE.to_json())}")
    assert tab.settle().scene == presets.SEPARABLE


def test_its_text_stays_text(write):
    tab = tab_on(write(f"# T\n## <b>One</b>\n{PROSE}"))
    assert "&lt;script&gt;" in tab.prose and "Costs of $5 and $10" in tab.prose
    assert not any(live in tab.prose for live in ("<script", "<img", 'href="javascript'))
    assert "β_{new}" in tab.send("notation", "beta").prose
    assert tab.send("presenter", True).prose.split() == [
        "<blockquote>",
        "<p>Drag",
        "a",
        "point.</p>",
        "</blockquote>",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (block("../secret.json"), "line 5: A lecture reads only files in its own folder"),
        (block("out.json"), "line 5: A lecture reads only files in its own folder"),
        (block("missing.json"), "line 5: Cannot read missing.json"),
        (block(""), "line 5: An svm block holds"),
        (block('{"version": 1}'), 'line 5: The scene has no "points"'),
        (block("/kkt?scene=1.abc"), "line 5: The link is damaged"),
        (block("a.json") + block("b.json"), "line 9: A step has one svm block"),
        ("\n# Again", "line 4: A lecture has one # title"),
    ],
)
def test_a_mistake_is_told_with_its_line(text, words, write, capsys):
    path = write(f"# T\n## One\n{text}")
    (secret := path.parent.parent / "secret.json").write_text(presets.XOR.to_json())
    (path.parent / "out.json").symlink_to(secret)
    with pytest.raises(SystemExit, match="2"):
        main(["lecture", str(path), "--no-browser"])
    assert f"week5.md, {words}" in capsys.readouterr().err


def test_a_file_from_windows_reads_alike_or_is_told(write):
    text = f"# Café\n## Één{block(presets.XOR.to_json())}{PROSE}"
    clean = tab_on(write(text)).reply
    assert tab_on(write(text.replace("\n", "\r\n"), "utf-8-sig")).reply == clean
    assert tab_on(write("# T\n## Café", "cp1252")).errors == ["week5.md, line 2: Save the file as UTF-8."]


@pytest.mark.slow
def test_the_handout_has_the_words_and_the_figures(write, tmp_path):
    link = f"/kkt?scene={Tab('kkt').send('step', 'step').reply['link']}"
    path = write(f"# Week 5\n## One{block(presets.XOR.to_json())}{PROSE}\n## Two{block(link)}More.")
    main(["lecture", str(path), "-o", str(tmp_path / "notes.md")])
    markdown = (tmp_path / "notes.md").read_text()
    assert all(
        f"![](notes-{k}.svg)" in markdown and (tmp_path / f"notes-{k}.svg").exists() for k in (1, 2, 3)
    )
    assert r"\<script\>" in markdown and "**bold**" in markdown

    main(["lecture", str(path), "-o", str(tmp_path / "notes.tex")])
    pdflatex((tmp_path / "notes.tex").read_text(), tmp_path)
    printed = subprocess.check_output(["pdftotext", tmp_path / "main.pdf", "-"], text=True)
    assert all(
        words in printed for words in ("Costs of $5 and $10 & 100%", "input{secret}", "nested", "More.")
    )


@pytest.mark.parametrize(
    "formula",
    [r"\input{secret}", r"\begin{input}x\end{input}", "^^5cinput", r"x}\]", r"\csname a\endcsname", "{x"],
)
def test_a_formula_that_is_a_program_is_refused(formula, write, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["lecture", str(write(f"# T\n## One\n\nSo ${formula}$.")), "-o", str(tmp_path / "out.tex")])
    assert "line 4" in capsys.readouterr().err and not (tmp_path / "out.tex").exists()


def test_the_handout_does_not_replace_the_lecture(write):
    path = write("# T\nWords.")
    with pytest.raises(SystemExit, match="2"):
        main(["lecture", str(path), "-o", str(path)])
    assert path.read_text() == "# T\nWords."
