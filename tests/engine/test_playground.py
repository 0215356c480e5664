"""The events that all pages share."""

import base64
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz import solve, solver
from svmviz.engine import solving
from svmviz.engine.protocol import Parts, Request
from svmviz.engine.respond import SHARED_HANDLERS, respond
from svmviz.hosts.course import course
from svmviz.model import presets
from svmviz.model.scene import Source
from tests.engine.tab import Tab


def upload(text):
    return {"name": "points.csv", "data": base64.b64encode(text.encode()).decode()}


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (presets.ZERO_ON_MARGIN, "Point 2 lies on the margin with $α = 0$"),
        (presets.BOUND_WITHOUT_SLACK, "Points 1 and 2 lie on the margin with $α = C$ and $ξ = 0$"),
        (presets.BOUND_WITHOUT_SLACK, "vertical"),
        (presets.ALPHA_NOT_UNIQUE, "$α$ is not unique"),
        (presets.B_INTERVAL, "any $b$ in [−1/2, 1/2]"),
        (presets.W_ZERO, "$w = 0$"),
        (presets.W_ZERO.with_model(form="nu"), "reduced hulls overlap"),
        (presets.two_classes([(1, 0), (2, 0)], [(-1, 0), (-3, 0)], nu=0.5), "$ρ$ in [1/2, 5/4]"),
        (presets.two_classes([(0, 0)], [(0, 0)], form="hard", kernel="rbf"), "both labels"),
        (presets.two_classes([(1, 1)], [(2, 2)], form="hard", offset=False), "through the origin"),
        (presets.THREE_CASES, "exactly 41/18"),
        (
            presets.two_classes(
                [(i, 0) for i in range(0, 10, 2)],
                [(i, 0) for i in range(1, 10, 2)],
                form="hard",
                kernel="rbf",
                gamma=0.01,
            ),
            "the solver is off",
        ),
    ],
)
def test_each_special_state_has_its_sentence(scene, words):
    assert words in Tab(scene=scene).words


def test_the_legend_counts_the_cases_under_the_forms_own_cap():
    tab = Tab().send("form", "nu")
    legend = [key["label"] for key in tab.widgets("plot")[0]["legend"]]
    assert legend[2] == f"$α = 1/n$ ({solve(tab.scene).cases.tolist().count('bound')})"


def test_hiding_the_answer_hides_it_everywhere():
    tab = Tab().send("show", True, index="alphas").send("hide", True)
    frame = str(tab.reply["frame"])
    assert not any(secret in frame for secret in ("#009E73", "#D55E00", "41/18", "2.27778", "1/9", "2/3"))


def test_the_notation_switch_reaches_the_formulas():
    words = Tab().send("notation", "beta").words
    assert r"\lVert β\rVert" in words and "$β₀$ = −1/3" in words and "$w$" not in words


def test_generators_keep_the_model():
    tab = (
        Tab().send("kernel", "rbf").send("generate", "circles", index="name").send("generate", 24, index="n")
    )
    assert tab.scene == presets.generated(Source("circles", 24)).with_model(kernel="rbf")


def test_wide_scales_get_the_offer_to_standardise():
    tab = Tab().send(
        "open", upload("age,income,label\n" + "".join(f"{20 + i},{9000 * i},{i % 2}\n" for i in range(9)))
    )
    assert "Standardise them?" in tab.words and tab.scene == presets.THREE_CASES
    scene = tab.send("choose", True, index="standardise").send("import").scene
    assert scene.X.std(axis=0) == pytest.approx([1, 1], rel=0.1)


def test_too_many_rows_get_the_offer_of_a_sample():
    tab = Tab().send("open", upload("".join(f"{i / 100},{i % 97}.5,{i % 2}\n" for i in range(10_500))))
    assert "limit of 10,000" in tab.words
    assert tab.send("choose", True, index="sample").send("import").scene.n == 10_000


def test_slow_work_is_declined_and_its_memory_can_cross_to_a_worker(monkeypatch):
    monkeypatch.setattr(solving, "SHARED_SECONDS", 60)  # so that size decides, and not this machine's speed
    flat = presets.two_classes(
        [(0, 0), (2, 0), (4, 0)], [(1, 0), (3, 0), (5, 0)], form="hard", kernel="rbf", gamma=1e-4
    )
    for scene in (presets.generated(Source("moons", 100)), flat):
        request = Request(0, "playground", Parts(scene.to_json()), mode="settle")
        assert (respond(course(), request, alone=False)[0] is None) == (scene.n == 100)
        reply, memory = respond(course(), request)
        assert respond(course(), request, pickle.loads(pickle.dumps(memory)), alone=False)[0] == reply


def test_tabs_share_a_small_scenes_answer_but_not_its_words_or_an_unproved_one(monkeypatch):
    scene, proofs = presets.generated(Source("moons", 11, seed=8642)), []

    def certify(asked, *arguments, **keywords):
        proofs.append(asked)
        is_first = [proved.problem for proved in proofs].count(asked.problem) == 1
        return (
            solver.Solution(asked, "undecided") if is_first else solver.certify(asked, *arguments, **keywords)
        )

    monkeypatch.setattr(solving, "certify", certify)
    Tab(scene=scene)
    first, second = (Tab(scene=scene.with_display(title=title)) for title in ("Mine", "Yours"))
    assert second.words == first.words.replace("Mine", "Yours") != first.words
    assert sum(proved.problem == scene.problem for proved in proofs) == 2


scalars = st.none() | st.booleans() | st.integers(-3, 40) | st.floats(-1e30, 1e30) | st.text(max_size=3)


@pytest.mark.parametrize("page", course().order)
@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(data=st.data())
def test_any_event_gives_a_frame_or_a_clear_message(page, data):
    steps, tab = course().page(page).steps, Tab(page)
    lesson = steps[0].lesson
    own = [*lesson.events, *lesson.options.__struct_fields__]
    keys = st.sampled_from([*SHARED_HANDLERS, "step", "example", "link", "take", *own * 4])
    tab.send("step", data.draw(st.sampled_from([step.name for step in steps])))
    for _ in range(3):
        tab.send(data.draw(keys), data.draw(scalars | st.lists(scalars, max_size=4)))
        assert "frame" in tab.reply and not any("did not work" in error for error in tab.errors)
