"""Worked solutions say true things, and compile."""

import json
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from svmviz import InputError, Scene, Solution, solve
from svmviz.io.worked import MAX_POINTS, worked
from svmviz.model.datasets import generate
from tests.model.models import every_model
from tests.pdflatex import AWKWARD_WORDS, pdflatex

CASES = {
    case["name"]: Scene.from_dict(case["scene"])
    for file in sorted((Path(__file__).parents[1] / "solver" / "cases").glob("*.json"))
    for case in json.loads(file.read_text(encoding="utf-8"))
}
MODELS = every_model(("linear", "poly", "laplace", "features"))


def markdown(name, **display):
    return worked(solve(CASES[name].with_display(**display)), "md")


def display(text, heading, index=0):
    """The lines of one display under a heading, with broken lines joined."""
    body = re.findall(r"begin\{aligned\}\n(.*?)\n\\end", text.split(f"## {heading}\n")[1], re.DOTALL)[index]
    return body.replace("\\\\\n& \\qquad {}", "").split(" \\\\\n")


def value(tex, **symbols):
    """A printed formula, evaluated as a reader would."""
    rules = [
        (r"\\text\{.*?\}|\\quad|&|\\[Bb]ig|\\textstyle", ""),
        (r"\{-\}", "-"),
        (r"\\beta\^\{\\top\}K\\beta|\\alpha\^\{\\top\}Q\\alpha", " square"),
        (r"\\sum_i \\alpha_i( y_i)?", "balance"),
        (r"\\times10", "*10"),
        (r"\\tfrac\{(\d+)\}\{(\d+)\}", r"(\1/\2)"),
        (r"\\sqrt\{(\d+)\}", r"sqrt(\1)"),
        (r"\\?([a-z]+)_\{?(\d+)\}?", r"\1[\2]"),
        (r"\|(.*?)\|", r"abs(\1)"),
        (r"e\^\{(.*?)\}", r"exp(\1)"),
        (r"\^\{(.*?)\}", r"^(\1)"),
        (r"\^", "**"),
        (r"\\,\\cdot|\\,", "*"),
        (r"\\", ""),
        (r"(?<=[\]\d)])(?=[a-z])", "*"),
    ]
    for pattern, replacement in rules:
        tex = re.sub(pattern, replacement, tex)
    return eval(tex.strip(), {"exp": np.exp, "sqrt": np.sqrt} | symbols)


def numbered(values):
    return dict(enumerate(map(float, values), 1))


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
def test_the_printed_problems_hold_at_the_optimum(name):
    solution = solve(scene := MODELS[name])
    model, result, text = scene.model, solution.to_dict(), worked(solution, "md")
    if solution.status == "infeasible":
        assert "There is no optimum" in text
        return
    optimum = pytest.approx(solution.primal, rel=1e-4, abs=1e-7)
    alpha = np.array(result["alpha"])
    beta = alpha * scene.y / (scene.n * model.lam if model.form == "lambda" else 1)
    w = result["w"] or []
    at = {"alpha": numbered(alpha), "beta": numbered(beta), "w": w[0] if len(w) == 1 else numbered(w)}
    at |= {
        "xi": numbered(result["slack"]),
        "b": result["b"],
        "rho": result["rho"],
        "balance": alpha @ scene.y,
    }

    objective, *constraints = display(text, "The primal")
    assert value(objective, square=beta @ model.kernel.gram(scene.X, scene.X) @ beta, **at) == optimum
    for line, case in zip(constraints, result["cases"]):
        sides = [value(side, **at) for side in re.split(r"\\[lg]eq", line)]
        assert min(np.diff(sides) if model.is_regression else -np.diff(sides)) > -1e-4
        assert case == "zero" or min(abs(np.diff(sides))) < 1e-4  # a support vector's constraint is tight

    square = value(re.split(r"&=|&\\approx", display(text, "The dual")[0])[1], **at)
    objective, *constraints = display(text, "The dual", 1)
    assert value(objective, square=square, **at) == optimum
    for line in constraints:
        if "for all" not in line:
            steps = np.diff([value(side, **at) for side in re.split(r"\\[lg]eq| = ", line)])
            assert r"\leq" in line or max(steps) < 1e-9
            assert r"\geq" in line or min(steps) > -1e-9

    for line in display(text, "Primal = dual")[1::2]:
        _, numbers, total = re.split(r"=|\\approx", line)
        assert value(numbers) == optimum and value(total) == optimum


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
    scene = MODELS["C-laplace-True-hinge"]
    estimated, unknown = worked(solve(scene, time_limit=0), "md"), worked(Solution(scene, "undecided"), "md")
    assert "could not" in estimated
    assert "could not decide" in unknown
    assert not re.search(r"P = D|is unique|unique optimum|no optimum", estimated + unknown)


def test_the_homework_sheet_does_not_depend_on_the_answer():
    scene = CASES["li_hang_example_7_1"]
    sheet = worked(solve(scene), "md", answers=False)
    assert sheet == worked(Solution(scene, "infeasible"), "md", answers=False)
    assert "## Tasks" in sheet
    assert sheet == worked(solve(scene.with_display(hide_answer=True)), "md")


def test_the_test_points_are_listed_and_judged():
    scene = Scene.from_arrays([0, 2], [-1, 1], test=([0.5, 1, 3], [-1, 1, -1]))
    text = worked(solve(scene), "md")
    assert "| $x_i$ | $0.5$ | $1$ | $3$ |" in text
    assert "2 of 3: points 2 and 3" in text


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


@pytest.mark.slow
def test_latex_compiles_without_overfull_lines(tmp_path):
    X, y = generate("overlapping", MAX_POINTS)
    scenes = [scene for scene in CASES.values() if scene.n <= 9] + list(MODELS.values())[::5]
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
    long_map = [" + ".join(f"sin({k}x1)/{k}" for k in range(1, 12)), *(f"x1^{k}x2" for k in range(9))]
    scenes += [
        Scene.from_arrays(
            X, y, 1 + np.arange(MAX_POINTS) / 7, loss="squared", offset="penalised", map=long_map
        ),
        Scene.from_arrays(*generate("wave", MAX_POINTS), epsilon=0.1, kernel="rbf"),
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


def test_the_bars_of_an_absolute_value_do_not_split_a_markdown_cell():
    text = worked(solve(Scene.from_arrays([0, 1, 2, 4], [1, 0, 3, 2], epsilon=0.5)), "md")
    rows = [line for line in text.split("## The KKT table")[1].splitlines() if line.startswith("|")]
    assert len(rows) == 6 and len({row.count("|") for row in rows}) == 1
