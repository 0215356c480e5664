"""The course's own pages keep to their form."""

import html
import json
import re
import shutil
import subprocess
from collections import Counter

import pytest

from svmviz.hosts.course import APP_ROOT, course
from svmviz.io import lecture
from tests.engine.tab import Tab

LESSONS = [course().page(name) for name in course().order[1:]]
STEPS = pytest.mark.parametrize(
    "step", [pytest.param(step, id=f"{page.name} {step.name}") for page in LESSONS for step in page.steps]
)


def prose(step, is_mine=False):
    return lecture.to_html(lecture.shown(step.section.tokens, is_mine))


def words(text):
    """A formula counts as one."""
    return re.sub("<[^>]*>", " ", re.sub('<span class="math[^<]*</span>', "x", text)).split()


@STEPS
@pytest.mark.parametrize("is_mine", [False, True])
def test_a_step_has_100_to_250_words_and_a_line_for_the_presenter(step, is_mine):
    assert 100 <= len([word for word in words(prose(step, is_mine)) if re.search(r"\w", word)]) <= 250
    assert lecture.first_quote(lecture.shown(step.section.tokens, is_mine))
    assert "$" not in prose(step, is_mine) and ":::" not in prose(step, is_mine)


@STEPS
def test_beside_the_readers_scene_the_prose_names_no_point_of_the_example(step):
    assert not re.search(r"\b[Pp]oints? \d", " ".join(words(prose(step, is_mine=True))))


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_a_lesson_opens_with_a_question_and_ends_with_a_summary(page):
    assert "?" in prose(page.steps[0]).partition("</p>")[0]
    assert page.steps[-1].name == "summary"
    assert len({step.name for step in page.steps}) == len(page.steps)


def test_the_glossary_defines_each_term_once():
    terms = Counter(re.findall("<dt>(.*?)</dt>", Tab("kkt").send("dialog", "glossary").prose))
    assert len(terms) > 50 and [term for term, count in terms.items() if count > 1] == []


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="KaTeX needs node.")
def test_katex_reads_every_formula():
    pages = [
        lecture.to_html(lecture.definitions(step.section.tokens)) + prose(step) + prose(step, True)
        for page in LESSONS
        for step in page.steps
    ]
    formulas = {html.unescape(tex) for text in pages for tex in re.findall('class="math[^>]*>([^<]*)', text)}
    script = """
        import { readFileSync } from "node:fs";
        const source = readFileSync("svmviz/web/vendor/katex/katex.min.js").toString("base64");
        const { default: katex } = await import(`data:text/javascript;base64,${source}`);
        for (const tex of JSON.parse(readFileSync(0, "utf8")))
            katex.renderToString(tex, { displayMode: true, strict: false, macros: { "‖": "\\\\Vert " } });
    """
    command = ["node", "--input-type=module", "--eval", script]
    run = subprocess.run(command, input=json.dumps([*formulas]), text=True, cwd=APP_ROOT, capture_output=True)
    assert len(formulas) > 300 and run.returncode == 0, run.stderr[-600:]
