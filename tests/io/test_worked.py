"""Worked solutions say true things, and compile."""

import json
import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from svmviz import InputError, Scene, Solution, solve
from svmviz.io.worked import MAX_POINTS, worked
from svmviz.model.datasets import generate
from tests.pdflatex import AWKWARD_WORDS, pdflatex

CASES = {
    case["name"]: Scene.from_dict(case["scene"])
    for file in sorted((Path(__file__).parents[1] / "solver" / "cases").glob("*.json"))
    for case in json.loads(file.read_text(encoding="utf-8"))
}
MODELS = list(product(["hard", "C", "lambda", "nu"], ["linear", "poly", "rbf", "laplace"], [True, False]))


def markdown(name, **display):
    return worked(solve(CASES[name].with_display(**display)), "md")


def small(form, kernel, offset):
    points = [[1, 2], [2, 0.5], [-1, -1], [0, -2], [0.5, 0.5]]
    return Scene.from_arrays(
        points, [1, 1, -1, -1, 1], form=form, kernel=kernel, offset=offset, C=0.3, nu=0.6
    )


def display(text, heading, index=0):
    """The lines of one display under a heading, with broken lines joined."""
    body = re.findall(r"begin\{aligned\}\n(.*?)\n\\end", text.split(f"## {heading}\n")[1], re.DOTALL)[index]
    return body.replace("\\\\\n& \\qquad {}", "").split(" \\\\\n")


def value(tex, **symbols):
    """A printed sum, evaluated as a reader would."""
    rules = [
        (r"\\text\{.*?\}|\\quad|&", ""),
        (r"\{-\}", "-"),
        (r"\\tfrac\{(\d+)\}\{(\d+)\}", r"(\1/\2)"),
        (r"\\?([a-z]+)_\{?(\d+)\}?", r"\1[\2]"),
        (r"e\^\{(.*?)\}", r"exp(\1)"),
        (r"\^", "**"),
        (r"\\,\\cdot|\\,", "*"),
        (r"\\", ""),
        (r"(?<=[\]\d])(?=[a-z])", "*"),
    ]
    for pattern, replacement in rules:
        tex = re.sub(pattern, replacement, tex)
    return eval(tex.strip(), {"exp": np.exp} | symbols)


def numbered(values):
    return dict(enumerate(map(float, values), 1))


@pytest.mark.parametrize(("form", "kernel", "offset"), MODELS)
def test_the_printed_problems_hold_at_the_optimum(form, kernel, offset):
    solution = solve(scene := small(form, kernel, offset))
    o, text = solution.optimum, worked(solution, "md")
    alpha = o.alpha.astype(float)
    beta = alpha * scene.y / (scene.n * scene.model.lam if form == "lambda" else 1)
    at = {"alpha": numbered(alpha), "beta": numbered(beta), "w": numbered(beta @ scene.X)}
    at |= {"xi": numbered(o.slack), "b": float(o.b), "rho": float(o.level)}
    K = scene.model.kernel.gram(scene.X, scene.X)

    objective, *constraints = display(text, "The primal")
    objective = objective.replace(r"\beta^{\top}K\beta", "norm")
    assert value(objective, norm=beta @ K @ beta, **at) == pytest.approx(solution.primal)
    for line, margin in zip(constraints, o.margins, strict=False):
        left, right = (value(side, **at) for side in line.split(r"\geq"))
        assert left == pytest.approx(float(margin))
        assert left >= right - 1e-9

    square = value(display(text, "The dual")[0].split("&=")[1], **at)
    objective = display(text, "The dual", 1)[0].replace(r"\alpha^{\top}Q\alpha", "square")
    assert value(objective, square=square, **at) == pytest.approx(solution.dual)

    for line in display(text, "Primal = dual")[1::2]:
        _, numbers, result = re.split(r"=|\\approx", line)
        assert [value(numbers), value(result)] == pytest.approx([solution.primal] * 2, rel=1e-4)


def test_a_textbook_example_in_fractions():
    text = markdown("li_hang_example_7_1")
    assert r"\alpha_{1} = \tfrac{1}{4}, \quad \alpha_{2} = 0, \quad \alpha_{3} = \tfrac{1}{4}" in text
    assert r"w_1 = \tfrac{1}{2}, \quad w_2 = \tfrac{1}{2}" in text
    assert "$b = -2$, and it is unique" in text
    assert "| $x_{1}$ | $18$ | $21$ | $6$ |" in text


@pytest.mark.parametrize(
    ("name", "statement"),
    [
        ("C_b_interval", r"any $b$ in $[-1, \tfrac{3}{5}]$ is optimal"),
        ("C_one_class", r"any $b$ in $[1, \infty)$ is optimal"),
        ("hard_six_ties", r"The optimal $\alpha$ is not unique"),
        ("nu_integer_count", "The margin level is not unique"),
        ("hard_zero_alpha_on_margin", r"although $\alpha = 0$: point 3"),
        ("hard_xor_infeasible", "$z_1 = 0$ and $z_2 = 0$ lies in the convex hulls of both"),
        ("nu_too_large", r"= \tfrac{1}{2}$, the dual is infeasible and the primal unbounded"),
        ("nu_xor", "The solution is trivial"),
        ("xor_quadratic", r"\langle w, \varphi(z)\rangle &= z_1z_2"),
    ],
)
def test_special_scenes_say_so(name, statement):
    assert statement in markdown(name)


def test_a_free_alpha_is_not_rounded_up_to_C():
    rows = [line.split(" | ") for line in markdown("C_rbf_almost_identity").splitlines() if "< C" in line]
    assert rows
    assert all(row[4].startswith(r"$\approx ") for row in rows)
    assert any(0.9999 < Fraction(row[4][9:-1]) < 1 for row in rows)


def test_what_is_not_proved_is_not_claimed():
    scene = small("C", "rbf", True)
    estimated, unknown = worked(solve(scene, time_limit=0), "md"), worked(Solution(scene, "undecided"), "md")
    assert "could not" in estimated
    assert "could not decide" in unknown
    assert not re.search(r"P = D|is unique|unique optimum|no optimum", estimated + unknown)


def test_the_homework_sheet_does_not_depend_on_the_answer():
    scene = CASES["li_hang_example_7_1"]
    sheet = worked(solve(scene), "md", answers=False)
    assert sheet == worked(Solution(scene, "infeasible"), "md", answers=False)
    assert "## Tasks" in sheet


def test_statistics_notation_leaves_users_words_alone():
    text = markdown("xor_quadratic", notation="beta", title="w and b")
    assert text.startswith("# w and b\n")
    assert r"\theta^{\top}K\theta" in text
    assert r"$\beta_{0} = 0$" in text


def test_users_words_stay_text_in_markdown():
    title = markdown("C_b_interval", title="<b>*a*</b>\n$x$ [y](z) 中文").splitlines()[0]
    assert title == r"# \<b\>\*a\*\</b\> \$x\$ \[y\](z) 中文"


@pytest.mark.parametrize("n", [0, MAX_POINTS + 1])
def test_the_limit_on_points(n):
    with pytest.raises(InputError, match=f"from 1 to {MAX_POINTS} points"):
        worked(Solution(Scene(((0, 0),) * n, (1,) * n), "undecided"), "tex")


def test_latex_compiles_without_overfull_lines(tmp_path):
    X, y = generate("overlapping", MAX_POINTS)
    scenes = [scene for scene in CASES.values() if scene.n <= 9] + [small(*model) for model in MODELS[::3]]
    scenes += [
        Scene.from_arrays(X * scale, y, kernel=kernel, degree=4, gamma=1 / 3, **form).with_display(
            notation="beta"
        )
        for kernel, scale, form in (
            ("linear", 1e-7 / 3, {"C": 1e12 / 7}),
            ("poly", 1 / 7, {"lam": 1 / 3}),
            ("rbf", 1.1, {"nu": 2 / 3}),
            ("linear", 1, {}),
        )
    ]
    scenes += [scenes[0].with_display(title=w, axes=[w, w], classes=[w, w]) for w in AWKWARD_WORDS]
    documents = [worked(solve(scene), "tex") for scene in scenes]
    documents += [worked(Solution(scene, "undecided"), "tex", answers=False) for scene in scenes[-8:]]
    # One run for all: they have the same preamble.
    parts = [re.split(r"\\(?:begin|end)\{document\}", document) for document in documents]
    assert len({preamble for preamble, _, _ in parts}) == 1
    body = "\\clearpage".join(body for _, body, _ in parts)
    log = pdflatex(rf"{parts[0][0]}\begin{{document}}{body}\end{{document}}", tmp_path)
    assert not re.findall("Overfull.*", log)
